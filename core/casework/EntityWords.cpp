// The findings index's sentences.

#include "core/base/LikelihoodRatio.h"
#include "core/base/Text.h"
#include "core/casework/FindingsIndex.h"
#include "core/casework/RingWords.h"

#include <format>

namespace lockstep {
namespace {

constexpr float worthMentioning = 0.9F;

std::string percent(float share)
{
    return std::format("{}%", std::min(99, static_cast<int>(100 * share)));
}

std::string describeBurst(const ReviewLog& log, const Burst& burst)
{
    const bool oneOffsStandOut = binomialLogRatio(burst.oneOffs, burst.reviews, burst.expectedOneOffs) >= 5;
    return std::format("{} drew {} {}, against {} at its usual pace. ",
                       log.hasSellers ? "Its product " + log.productIds[burst.product] : "It",
                       counted(burst.reviews, "favourable review"),
                       periodInWords(burst.firstDay, burst.lastDay), roughly(burst.expected)) +
           (oneOffsStandOut
                ? std::format(
                      "{} came from accounts that wrote nothing else, where {}. Bought reviews look like "
                      "this, but so does a launch that brings new customers.",
                      withCommas(burst.oneOffs), byChance(burst.expectedOneOffs))
                : "A launch or a sale looks like this, and so do reviews bought from one-off accounts.");
}

} // namespace

std::vector<std::string> FindingsIndex::describe(const Ring& group) const
{
    return describeGroup(log(), group);
}

std::string FindingsIndex::describeRanker(Kind kind) const
{
    const std::optional<RankerQuality>& ranker = m_findings->rankings[kind].ranker;
    if (!ranker)
        return {};
    const std::string peers = log().noun(kind) + "s";
    if (ranker->isUsed())
        return std::format(
            "The {} are ranked by what their labels teach. That has an AUC of {:.3f} on labels it "
            "did not learn from, against {:.3f} without labels.",
            peers, ranker->auc, ranker->plainAuc);
    return std::format(
        "The {} are ranked without their labels. That has an AUC of {:.3f} on them, and learning "
        "from them does not clearly beat it ({:.3f}).",
        peers, ranker->plainAuc, ranker->auc);
}

std::string FindingsIndex::describeLeads(Entity entity) const
{
    const RankerQuality& ranker = m_findings->rankings[entity.kind].ranker.value();
    const int first = entity.index * RankerQuality::leadsPerEntity;
    std::vector<std::string> leads;
    for (int lead = first; lead < first + RankerQuality::leadsPerEntity && ranker.leads[lead] >= 0; ++lead) {
        const float rank = ranker.leadRanks[lead];
        leads.push_back(ranker.signalWords[ranker.leads[lead]]);
        if (std::abs(rank) >= 0.5F)
            leads.back() +=
                std::format(" ({} than for {})", rank > 0 ? "higher" : "lower", percent(std::abs(rank)));
    }
    const float taught = scoreBeforeVerdicts(entity);
    const std::string chance = std::format(
        "Going by the labels of other {}s, its chance of being abusive is {}", log().noun(entity.kind),
        taught < 1 ? "under 1%" : "about " + percent((taught + 0.5F) / 100));
    if (leads.empty())
        return chance + ".";
    return std::format("{}. That is {} most by {}.", chance,
                       ranker.leadPulls[first] > 0 ? "raised" : "lowered", listInWords(leads));
}

float FindingsIndex::scoreBeforeVerdicts(Entity entity) const
{
    const std::vector<float>& shifts = m_findings->rankings[entity.kind].feedback.shifts;
    return shifts.empty() ? score(entity) : Feedback::unshifted(score(entity), shifts[entity.index]);
}

std::string FindingsIndex::describeShift(Entity entity) const
{
    const Feedback& feedback = m_findings->rankings[entity.kind].feedback;
    const float change = score(entity) - scoreBeforeVerdicts(entity);
    if (std::abs(change) < 2)
        return {};
    return std::format("Learning from verdicts {} its score, mostly because of {}.",
                       change > 0 ? "raised" : "lowered", feedback.causeWords[feedback.causes[entity.index]]);
}

std::string FindingsIndex::describePart(Entity entity, const Involvement& part) const
{
    const Ring& ring = m_findings->rings[part.ring];
    const int products = countDistinct(log().product, part.reviews);
    if (entity.kind == Kind::Reviewer) {
        const Member& member = *std::ranges::find(ring.members, entity.index, &Member::reviewer);
        return std::format("With {} in ring {}, it {}; {}.",
                           counted(countOf(ring.members) - 1, "other account"), part.ring + 1,
                           deedOf(log(), ring, part.reviews, counted(products, "product")),
                           byChance(member.expected));
    }

    const int own = countDistinct(log().product, reviewsOf(entity));
    const std::string object = own == 1 ? (log().hasSellers ? "its product" : "it")
                                        : std::format("{} of its {} products", products, own);
    std::string words =
        std::format("{} of ring {} {}.", counted(countDistinct(log().reviewer, part.reviews), "account"),
                    part.ring + 1, deedOf(log(), ring, part.reviews, object));
    if (const int others = countOf(ring.distinct(log().seller)) - 1; others > 0)
        words += std::format(" The ring did the same to {}.",
                             counted(others, "other " + log().noun(Kind::Seller)));
    if (part.isTarget)
        return words + " That makes it a target, not a culprit.";
    return words + std::format(" The ring wrote {} of its {}.", withCommas(countOf(part.reviews)),
                               counted(countOf(reviewsOf(entity)), "review"));
}

void FindingsIndex::addWeakerReasons(Entity entity, std::vector<std::string>& sentences) const
{
    const std::string peers = log().noun(entity.kind) + "s";
    const auto& bursts = m_findings->bursts;
    const auto burst = std::ranges::lower_bound(bursts, entity.index, {}, &Burst::seller);
    if (entity.kind == Kind::Seller && !isFlagged(entity) && burst != bursts.end() &&
        burst->seller == entity.index)
        sentences.push_back(describeBurst(log(), *burst));

    const Ranking& ranking = m_findings->rankings[entity.kind];
    if (const std::optional<bool> abusive = labelOf(m_dataset->labels, entity))
        sentences.push_back(std::format("It is labelled {}.", *abusive ? "abusive" : "honest"));

    if (!ranking.unusualness.empty() && ranking.unusualness[entity.index] >= worthMentioning) {
        const int feature = ranking.oddFeature[entity.index];
        sentences.push_back(
            std::format("It is more unusual than {} of {}{}.", percent(ranking.unusualness[entity.index]),
                        peers, feature < 0 ? "" : ", and stands out for " + ranking.featureWords[feature]));
    }
}

std::string FindingsIndex::describeChange(Entity entity) const
{
    if (const auto reopened = m_reopened.find(entity.index);
        entity.kind == Kind::Seller && reopened != m_reopened.end())
        return std::format(
            "It was cleared on {}, and is open again because rings wrote {} that have been added since.",
            dateInWords(dayOf(reopened->second.cleared)), counted(reopened->second.reviews, "review"));
    return std::array{"", "It was not flagged before the newest reviews were added.",
                      "Some of these reviews are among those that were added last."}
        .at(static_cast<std::size_t>(change(entity)));
}

std::vector<std::string> FindingsIndex::reasons(Entity entity) const
{
    std::vector<std::string> sentences;
    if (isAllowed(entity))
        return {"It is on the allow-list, so it is kept out of every ring and is not scored."};
    for (const bool accuses : {true, false})
        for (const Involvement& part : involvements(entity))
            if (part.accuses() == accuses)
                sentences.push_back(describePart(entity, part) +
                                    (part.isCleared ? " That ring has been cleared." : ""));
    const bool isInRing = !sentences.empty();
    if (std::string news = describeChange(entity); !news.empty())
        sentences.push_back(std::move(news));
    if (const std::optional<RankerQuality>& ranker = m_findings->rankings[entity.kind].ranker;
        ranker && ranker->isUsed())
        sentences.insert(isFlagged(entity) ? sentences.end() : sentences.begin(), describeLeads(entity));
    addWeakerReasons(entity, sentences);
    if (std::string shift = describeShift(entity); !shift.empty())
        sentences.push_back(std::move(shift));
    if (sentences.empty())
        sentences.emplace_back("It is in no ring, and nothing else stands out.");
    else if (!isInRing)
        sentences.emplace_back("It is in no ring, so it is not flagged.");

    if (const Involvement* part = explainedPart(entity)) {
        const int index = part->ring;
        sentences.push_back(
            std::format("It has a part in explained pattern {} ({}), which is not held against it.",
                        index + 1, nameOf(m_findings->explained[index].explanation)));
    }
    return sentences;
}

} // namespace lockstep
