#include "core/wording/EntityWords.h"

#include "core/base/LikelihoodRatio.h"
#include "core/base/Text.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/MarketWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/SharingWords.h"
#include "core/wording/SignalWords.h"
#include "core/wording/SubjectWords.h"
#include <cmath>

namespace lockstep {
namespace {

constexpr float worthMentioning = 0.9F;

std::string percentBelow100(float share)
{
    return say("{0}%", std::min(99, static_cast<int>(100 * share)));
}

std::string describeBurst(const ReviewLog& log, const Burst& burst)
{
    const bool oneOffsStandOut = binomialLogRatio(burst.oneOffs, burst.reviews, burst.expectedOneOffs) >= 5;
    return say(
        "{0} drew {1, plural, one {# favourable review} other {# favourable reviews}} {2}, against {3} at "
        "its usual pace. {4}",
        log.hasSellers ? say("Its product {0}", log.productName(burst.product)) : say("It"), burst.reviews,
        periodInWords(burst.firstDay, burst.lastDay), approximately(burst.expected),
        oneOffsStandOut
            ? say("{0} came from accounts that wrote nothing else, where {1}. Bought reviews look like this, "
                  "but so does a launch that brings new customers.",
                  burst.oneOffs, byChance(burst.expectedOneOffs))
            : say("A launch or a sale looks like this, and so do reviews bought from one-off accounts."));
}

std::string describeLeads(const FindingsIndex& findings, Entity entity, const RankerQuality& ranker)
{
    const int first = entity.index * RankerQuality::leadsPerEntity;
    std::vector<std::string> leads;
    for (int lead = first; lead < first + RankerQuality::leadsPerEntity && ranker.leads[lead] >= 0; ++lead) {
        const float rank = ranker.leadRanks[lead];
        const std::string signal =
            describeSignal(ranker.signalKeys[ranker.leads[lead]], findings.log(), entity.kind);
        leads.push_back(rank >= 0.5F    ? say("{0} (higher than for {1})", signal, percentBelow100(rank))
                        : rank <= -0.5F ? say("{0} (lower than for {1})", signal, percentBelow100(-rank))
                                        : signal);
    }
    const float taught = findings.scoreBeforeVerdicts(entity);
    std::string chance =
        say("Going by the labels of other {0}, its chance of being abusive is {1}.",
            pluralOf(findings.log(), entity.kind),
            taught < 1 ? say("under {0}%", 1) : say("about {0}", percentBelow100((taught + 0.5F) / 100)));
    if (leads.empty())
        return chance;
    return chance + " " +
           (ranker.leadPulls[first] > 0 ? say("That is raised most by {0}.", allOf(leads))
                                        : say("That is lowered most by {0}.", allOf(leads)));
}

std::string describeAccountsPart(const FindingsIndex& findings, Entity account, const Involvement& part)
{
    const ReviewLog& log = findings.log();
    const Ring& ring = findings.values().rings[part.ring];
    const Member& member = *std::ranges::find(ring.members, account.index, &Member::reviewer);
    const std::string deed =
        deedOf(log, ring, part.reviews, nProducts(countDistinct(log.product, part.reviews)));
    const std::string ties = briefTies(log, ring, part.reviews);
    const int others = countOf(ring.members) - 1;
    if (!ring.isTimed() || member.hits == 0)
        return (others == 0
                    ? say("As {0} by itself, it {1}.", mentionOf(RingIndex{part.ring}), deed)
                    : say("With {0, plural, one {# other account} other {# other accounts}} in {1}, it {2}.",
                          others, mentionOf(RingIndex{part.ring}), deed)) +
               " " + ties;
    return say("With {0, plural, one {# other account} other {# other accounts}} in {1}, it {2}; {3}.",
               others, mentionOf(RingIndex{part.ring}), deed, byChance(member.expected)) +
           (ties.empty() ? "" : " " + ties);
}

std::string describeSellersPart(const FindingsIndex& findings, Entity seller, const Involvement& part)
{
    const ReviewLog& log = findings.log();
    const Ring& ring = findings.values().rings[part.ring];
    const int own = countDistinct(log.product, findings.reviewsOf(seller));
    const std::string object =
        own > 1          ? say("{0} of its {1}", countDistinct(log.product, part.reviews), nProducts(own))
        : log.hasSellers ? say("its product")
                         : say("it");
    std::string words = say("{0} of {1} {2}.", nAccounts(countDistinct(log.reviewer, part.reviews)),
                            mentionOf(RingIndex{part.ring}), deedOf(log, ring, part.reviews, object));
    if (const std::string ties = briefTies(log, ring, part.reviews); !ties.empty())
        words += " " + ties;
    if (const int others = countOf(ring.distinct(log.seller)) - 1; others > 0)
        words += " " + say("The ring did the same to {0, plural, one {# other {1}} other {# other {2}}}.",
                           others, singularOf(log, Kind::Seller), pluralOf(log, Kind::Seller));
    if (part.isTarget)
        return words + " " + say("That makes it a target, not a culprit.");
    words += " " + say("The ring wrote {0} of its {1}.", countOf(part.reviews),
                       nReviews(countOf(findings.reviewsOf(seller))));
    return part.isBystander ? words + " " + whyBystander() : words;
}

void addChange(const FindingsIndex& findings, Entity entity, Sentences& sentences)
{
    if (const Reopening* reopening = findings.reopening(entity))
        sentences.push_back(describeReopening(*reopening));
    else if (const Change change = findings.change(entity); change == Change::New)
        sentences.push_back(say("It was not flagged before the newest reviews were added."));
    else if (change == Change::Grown)
        sentences.push_back(say("Some of these reviews are among those that were added last."));
}

void addWeakerReasons(const FindingsIndex& findings, Entity entity, Sentences& sentences)
{
    const ReviewLog& log = findings.log();
    if (entity.kind == Kind::Seller && !findings.isFlagged(entity)) {
        if (const Return* sign = entryOn(entity.index, findings.values().returns))
            sentences.insert(sentences.begin(), describeReturn(findings, *sign));
        if (const MarketSign* sign = entryOn(entity.index, findings.values().market);
            sign != nullptr && sign->evidence >= notableMarketSign)
            sentences.push_back(join(describeMarketSign(log, *sign), " "));
        if (const Burst* burst = entryOn(entity.index, findings.values().bursts))
            sentences.push_back(describeBurst(log, *burst));
    }
    for (const SellerTie& tie : log.sellerTies) {
        const KeptColumn& column = log.keptColumns[tie.column];
        const auto own = std::ranges::find(tie.reviews, entity.index,
                                           [&](int review) { return log.column(entity.kind)[review]; });
        if (own == tie.reviews.end())
            continue;
        sentences.insert(findings.isFlagged(entity) ? sentences.end() : sentences.begin(),
                         entity.kind == Kind::Seller
                             ? say("{0} praised it with its own {1}, {2}. A seller's own accounts look like "
                                   "this, and so do customers who use its counter.",
                                   nAccounts(countDistinct(log.reviewer, tie.reviews)), nounOf(column),
                                   inQuotes(column.valueOf(*own)))
                             : say("It praised {0} with that seller's own {1}, {2}.",
                                   log.nameOf({Kind::Seller, tie.seller}), nounOf(column),
                                   inQuotes(column.valueOf(*own))));
    }
    if (const std::optional<bool> abusive = labelOf(findings.dataset().labels, entity))
        sentences.push_back(*abusive ? say("The imported labels call it abusive.")
                                     : say("The imported labels call it honest."));

    const Ranking& ranking = findings.values().rankings[entity.kind];
    if (ranking.unusualness.empty() || ranking.unusualness[entity.index] < worthMentioning)
        return;
    const std::string share = percentBelow100(ranking.unusualness[entity.index]);
    const int feature = ranking.oddFeature[entity.index];
    sentences.push_back(feature < 0
                            ? say("It is more unusual than {0} of {1}.", share, pluralOf(log, entity.kind))
                            : say("It is more unusual than {0} of {1}, and stands out for {2}.", share,
                                  pluralOf(log, entity.kind),
                                  describeOddFeature(ranking.featureNames[feature], log)));
}

void addShift(const FindingsIndex& findings, Entity entity, Sentences& sentences)
{
    const Feedback& feedback = findings.values().rankings[entity.kind].feedback;
    const float change = findings.score(entity) - findings.scoreBeforeVerdicts(entity);
    if (std::abs(change) < 2)
        return;
    const std::string cause =
        describeSignal(feedback.causeKeys[feedback.causes[entity.index]], findings.log(), entity.kind);
    sentences.push_back(change > 0
                            ? say("Learning from verdicts raised its score, mostly because of {0}.", cause)
                            : say("Learning from verdicts lowered its score, mostly because of {0}.", cause));
}

} // namespace

Sentences reasonsFor(const FindingsIndex& findings, Entity entity)
{
    if (findings.isAllowed(entity))
        return {say("It is on the allow-list, so it is kept out of every ring and is not scored.")};

    Sentences sentences;
    const auto describePart = entity.kind == Kind::Reviewer ? describeAccountsPart : describeSellersPart;
    for (const bool accuses : {true, false})
        for (const Involvement& part : findings.involvements(entity))
            if (part.accuses() == accuses)
                sentences.push_back(describePart(findings, entity, part) +
                                    (part.isCleared ? " " + say("That ring has been cleared.") : ""));
    const bool isInRing = !sentences.empty();
    addChange(findings, entity, sentences);
    if (const std::optional<RankerQuality>& ranker = findings.values().rankings[entity.kind].ranker;
        ranker && ranker->isUsed())
        sentences.insert(findings.isFlagged(entity) ? sentences.end() : sentences.begin(),
                         describeLeads(findings, entity, *ranker));
    addWeakerReasons(findings, entity, sentences);
    addShift(findings, entity, sentences);

    if (sentences.empty())
        sentences.push_back(say("It is in no ring, and nothing else stands out."));
    else if (!isInRing)
        sentences.push_back(say("It is in no ring, so it is not flagged."));
    if (const Involvement* part = findings.explainedPart(entity))
        sentences.push_back(say("It has a part in explained {0} ({1}), which flags nobody.",
                                mentionOf(RingIndex{part->ring, true}),
                                explanationName(findings.values().explained[part->ring])));
    return sentences;
}

std::string whyBystander()
{
    return say("That is too little to be worth buying, so it is a bystander, not a culprit.");
}

std::string describeRanker(const FindingsIndex& findings, Kind kind)
{
    const std::optional<RankerQuality>& ranker = findings.values().rankings[kind].ranker;
    if (!ranker)
        return {};
    return say(ranker->isUsed()
                   ? translatable("The {0} are ranked by what their labels teach. That has an AUC of {1} on "
                                  "labels it did not learn from, against {2} without labels.")
                   : translatable("The {0} are ranked without their labels. That has an AUC of {2} on them, "
                                  "and learning from them does not clearly beat it ({1})."),
               pluralOf(findings.log(), kind), decimal(ranker->auc, 3), decimal(ranker->plainAuc, 3));
}

std::string rankInWords(const FindingsIndex& findings, Entity entity)
{
    return say("rank {0} of {1}", findings.rank(entity), findings.log().count(entity.kind));
}

std::string ringRole(const FindingsIndex& findings, Entity entity)
{
    const Involvement* part = findings.mainInvolvement(entity);
    if (part == nullptr)
        return {};
    const RingIndex ring{part->ring};
    if (part->isCleared)
        return say("Cleared {0}", mentionOf(ring));
    if (part->isBystander)
        return say("Bystander of {0}", mentionOf(ring));
    return part->isTarget ? say("Target of {0}", mentionOf(ring)) : nameOf(ring);
}

Sentences glanceAt(const Dataset& dataset, const FindingsIndex* findings, Entity entity)
{
    Sentences lines{startingSentence(singularOf(*dataset.log, entity.kind))};
    if (findings != nullptr) {
        lines = {say("{0} with {1}", lines.front(), nReviews(countOf(findings->reviewsOf(entity)))),
                 say("Score {0}, {1}", std::lround(findings->score(entity)), rankInWords(*findings, entity)),
                 ringRole(*findings, entity)};
        if (const Status status = findings->status(entity); status != Status::Open)
            lines.push_back(say("Verdict: {0}", mentionOf(status)));
    }
    if (const std::optional<bool> abusive = labelOf(dataset.labels, entity))
        lines.push_back(*abusive ? say("Labelled abusive") : say("Labelled honest"));
    if (dataset.log->nameOf(entity) != dataset.log->id(entity))
        lines.insert(lines.begin(), printable(dataset.log->id(entity)));
    std::erase(lines, "");
    return lines;
}

std::string rankWithScore(const FindingsIndex& findings, Entity entity)
{
    return say("{0}, score {1}", rankInWords(findings, entity), std::lround(findings.score(entity)));
}

std::string idWithScore(const FindingsIndex& findings, Entity entity)
{
    return say(findings.isFlagged(entity) ? translatable("{0}, score {1}")
                                          : translatable("{0}, score {1}, not flagged"),
               nameWithId(findings.log(), entity), decimal(findings.score(entity), 0));
}

} // namespace lockstep
