#include "core/wording/Summaries.h"

#include "core/base/Text.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/SharingWords.h"
#include "core/wording/SubjectWords.h"

namespace lockstep {
namespace {

/// Says what a group did to each of its products.
std::map<int, std::string> deedsByProduct(const FindingsIndex& findings, RingIndex place)
{
    const ReviewLog& log = findings.log();
    const Ring& group = place.in(findings.values());
    std::map<int, std::vector<int>> byProduct;
    for (const int review : group.reviews)
        byProduct[log.product[review]].push_back(review);
    std::map<int, std::string> deeds;
    for (const auto& [product, reviews] : byProduct) {
        std::string& deed = deeds[product] =
            say("{0} of {1} {2}.", nAccounts(countDistinct(log.reviewer, reviews)), mentionOf(place),
                deedOf(log, group, reviews, say("this product")));
        if (group.isTimed() || group.polarity == Polarity::Neutral)
            deed += " " + say("In all, the group wrote {0} in step, where {1}.",
                              nReviews(group.total(&Slot::hits)), byChance(group.total(&Slot::expected)));
        if (const std::string ties = briefTies(log, group, reviews); !ties.empty())
            deed += " " + ties;
    }
    return deeds;
}

std::string describeRingQueue(const Findings& findings)
{
    const std::string rings = nRings(countOf(findings.rings));
    const std::string explained = say("{0, plural, one {# explained pattern} other {# explained patterns}}",
                                      countOf(findings.explained));
    if (findings.explained.empty())
        return findings.rings.empty()
                   ? say("No rings were found: no group of accounts acts together more than chance allows.")
                   : say("{0}, numbered by the strength of the evidence", rings);
    return findings.rings.empty() ? say("No rings, but {0}", explained)
                                  : say("{0}, then {1}", rings, explained);
}

std::string judgedAbusive(Topic topic, const ReviewLog& log)
{
    if (topic == Topic::Review)
        return say("The review was judged abusive.");
    if (topic == Topic::Seller)
        return say("The {0} was judged abusive.", singularOf(log, Kind::Seller));
    return topic == Topic::Ring ? say("The group was judged abusive.")
                                : say("The account was judged abusive.");
}

} // namespace

std::string describeLog(const ReviewLog& log)
{
    return say(log.hasSellers ? translatable("{0} of {1} from {2}, by {3}")
                              : translatable("{0} of {1}, by {3}"),
               nReviews(log.size()), nProducts(countOf(log.productIds)),
               nEntities(log.count(Kind::Seller), log, Kind::Seller),
               nEntities(log.count(Kind::Reviewer), log, Kind::Reviewer));
}

std::string describeSideTable(const SideTable& table, const ReviewLog& log)
{
    constexpr std::array kinds{translatable("reviewers"), translatable("products"), translatable("sellers"),
                               translatable("reviews"), translatable("orders")};
    constexpr std::array uses{translatable("{0}"), translatable("{0} (their name)"),
                              translatable("{0} (their sign-up date)"), translatable("{0} (their brand)")};
    std::vector<std::string> columns;
    columns.reserve(table.columns.size());
    for (const SideColumn& column : table.columns)
        columns.push_back(say(column.trace != Trace::None ? translatable("{0} (a trace)")
                                                          : uses.at(static_cast<std::size_t>(column.meaning)),
                              inQuotes(column.name)));
    const std::span<const std::string> ids = log.idsAbout(table.about);
    return say(
        "{0} of the {1} {2}, with the columns {3}",
        std::ranges::count_if(ids, [&](const std::string& id) { return placeIn(table.ids, id).has_value(); }),
        std::ranges::count_if(ids, std::not_fn(&std::string::empty)),
        say(kinds.at(static_cast<std::size_t>(table.about))), allOf(columns));
}

std::string describeFindings(const FindingsIndex& findings)
{
    const auto flagged = [&](Kind kind) {
        return nEntities(findings.flaggedCount(kind), findings.log(), kind);
    };
    const int rings = countOf(findings.values().rings);
    const int explained = countOf(findings.values().explained);
    const std::string words = rings == 0 ? say("No rings found")
                                         : say("{0}; {1} and {2} flagged", nRings(rings),
                                               flagged(Kind::Seller), flagged(Kind::Reviewer));
    return explained == 0
               ? words
               : say("{0}; {1, plural, one {# pattern} other {# patterns}} explained", words, explained);
}

std::string describeVerdicts(const FindingsIndex& findings)
{
    std::map<Status, std::vector<std::string>> judged;
    for (const Topic topic : {Topic::Seller, Topic::Reviewer, Topic::Ring}) {
        std::map<Status, int> counts;
        for (const auto& verdict : findings.standingVerdicts().on(topic))
            ++counts[verdict.second.decision->status];
        for (const auto& [status, count] : counts)
            judged[status].push_back(topic == Topic::Ring
                                         ? nRings(count)
                                         : nEntities(count, findings.log(),
                                                     topic == Topic::Seller ? Kind::Seller : Kind::Reviewer));
    }
    Sentences sentences;
    sentences.reserve(judged.size());
    for (const auto& [status, parts] : judged)
        sentences.push_back(say("{0}: {1}.", nameOf(status), allOf(parts)));
    return sentences.empty() ? say("There are no verdicts yet.") : join(sentences, " ");
}

std::string describeChanges(const FindingsIndex& findings)
{
    if (!hasChanges(findings.dataset()))
        return {};
    const auto ringsThatAre = [&](Change change) {
        return std::ranges::count(findings.values().rings, change,
                                  [&](const Ring& ring) { return changeOf(findings.dataset(), ring); });
    };
    const auto sellers = std::ranges::count(findings.order(Kind::Seller), Change::New, [&](int seller) {
        return findings.change({Kind::Seller, seller});
    });
    return say("Since reviews were added: {0, plural, one {# new ring} other {# new rings}}, {1} that grew, "
               "and {2} newly flagged.",
               ringsThatAre(Change::New), ringsThatAre(Change::Grown),
               nEntities(sellers, findings.log(), Kind::Seller));
}

std::string describeRankChanges(const RankChanges& changes, const ReviewLog& log)
{
    Sentences sentences;
    for (const Kind kind : allKinds) {
        const int risen = changes.risen[kind];
        const int fallen = changes.fallen[kind];
        if (risen > 0 && fallen > 0)
            sentences.push_back(say("{0} rose and {1} fell.", nEntities(risen, log, kind), fallen));
        else if (risen > 0)
            sentences.push_back(say("{0} rose.", nEntities(risen, log, kind)));
        else if (fallen > 0)
            sentences.push_back(say("{0} fell.", nEntities(fallen, log, kind)));
        else
            sentences.push_back(say("No {0} moved.", singularOf(log, kind)));
    }
    return join(sentences, " ");
}

Sentences describeTakedowns(const FindingsIndex& findings, std::span<const Takedown> takedowns)
{
    std::map<const Ring*, std::map<int, std::string>> deeds;
    Sentences reasons;
    reasons.reserve(takedowns.size());
    for (const Takedown& takedown : takedowns) {
        Sentences parts;
        if (takedown.ring) {
            std::map<int, std::string>& ofGroup = deeds[&takedown.ring->in(findings.values())];
            if (ofGroup.empty())
                ofGroup = deedsByProduct(findings, *takedown.ring);
            parts.push_back(ofGroup.at(findings.log().product[takedown.review]));
        }
        if (takedown.confirmedBy)
            parts.push_back(judgedAbusive(*takedown.confirmedBy, findings.log()));
        else if (!takedown.ring)
            parts.push_back(say("The account was judged abusive before this review was added."));
        reasons.push_back(join(parts, " "));
    }
    return reasons;
}

std::string flagIsNoProof()
{
    return say("A flag is evidence, not proof.");
}

std::string outdatedFindings()
{
    return say("These findings are not final: the analysis was stopped, or labels came after it.");
}

std::string describeQueue(const Queue& queue)
{
    const FindingsIndex& findings = queue.findingsIndex();
    const Kind kind = queue.list() == QueueQuery::List::Reviewers ? Kind::Reviewer : Kind::Seller;
    const int size = queue.unfilteredSize();
    const bool areCases = queue.list() == QueueQuery::List::Cases;
    if (areCases && size == 0)
        return say("There are no cases yet. Start one with Case › New Case. Whatever is assigned, judged or "
                   "appealed is listed here too.");
    const std::string all =
        areCases                                  ? say("{0, plural, one {# case} other {# cases}}", size)
        : queue.list() == QueueQuery::List::Rings ? say("{0, plural, one {# group} other {# groups}}", size)
        : queue.list() == QueueQuery::List::Products ? nProducts(size)
                                                     : nEntities(size, findings.log(), kind);
    if (queue.size() < size)
        return queue.size() == 0 ? say("None of {0} passes the filters.", all)
                                 : say("{0} of {1} listed", queue.size(), all);
    if (areCases)
        return say("{0}, started, assigned or judged", all);
    if (queue.list() == QueueQuery::List::Rings)
        return describeRingQueue(findings.values());
    const std::optional<RankerQuality>& ranker = findings.values().rankings[kind].ranker;
    const std::string flagged =
        say("{0, plural, =0 {None} other {#}} of {1} flagged", queue.flaggedCount(), all);
    return queue.list() != QueueQuery::List::Products && ranker && ranker->isUsed()
               ? say("{0}; ranked by what the labels teach", flagged)
               : flagged;
}

std::string explainRankChanges(const RankChanges& changes)
{
    return changes.largest.empty() ? say("No verdict went against the ranking. One that it did not expect, "
                                         "such as a flagged seller who is cleared, changes those like it.")
                                   : say("These are the largest changes among those without a verdict. "
                                         "Choose one to see its case. No flag or verdict has changed.");
}

Sentences labelNotices(const Dataset& dataset)
{
    Sentences notices;
    for (const Kind kind : allKinds) {
        const std::vector<Label>& labels = dataset.labels[kind];
        if (labels.empty() || areEnoughToLearnFrom(labels))
            continue;
        const int abusive = countAbusive(labels);
        const std::string noun = singularOf(*dataset.log, kind);
        const std::string cause = hasBothClasses(labels)
                                      ? say("With {0} abusive and {1} honest, the {2} labels are too few to "
                                            "learn from and hold some out",
                                            abusive, countOf(labels) - abusive, noun)
                                      : say("The {0} labels are all of one class ({1})", noun,
                                            abusive > 0 ? say("abusive") : say("honest"));
        notices.push_back(say("{0}, so the findings rank the {1} without labels. Learning takes at least {2} "
                              "abusive and {2} honest.",
                              cause, pluralOf(*dataset.log, kind), fewestLabelsPerClass));
    }
    return notices;
}

} // namespace lockstep
