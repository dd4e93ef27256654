#include "core/wording/Summaries.h"

#include "core/base/Text.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/RingWords.h"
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
    for (const auto& [product, reviews] : byProduct)
        deeds[product] = say("{0} of {1} {2}. In all, the group wrote {3} in step, where {4}.",
                             nAccounts(countDistinct(log.reviewer, reviews)), mentionOf(place),
                             deedOf(log, group, reviews, say("this product")),
                             nReviews(group.total(&Slot::hits)), byChance(group.total(&Slot::expected)));
    return deeds;
}

std::string judgedAbusive(Topic topic, const ReviewLog& log)
{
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
        for (const auto& verdict : findings.journal().verdicts(topic))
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

} // namespace lockstep
