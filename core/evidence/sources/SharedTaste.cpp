// Two clues that explain acting in step away: that the group's products belong together (`shared-taste`), and
// that its timing is how other people come to them too (`regulars`). taste/TasteDiscount.h has the formulas.
#include "core/evidence/Source.h"
#include "core/evidence/taste/TasteDiscount.h"

namespace lockstep {
namespace {

constexpr double leastPerHit = 1.25; // nats

/// A drip's slots hold much of a product's reviews, and without dates they hold all, so growth can make
/// members of everyone who would have shown a taste. People of one taste review much else, though, and each
/// of their reviews says little.
bool mayBeAnUnseenTaste(const Ring& group, double score, bool hasDates)
{
    const double hits = group.total(&Member::hits);
    const double focus = hits / group.total(&Member::reviews);
    if (focus >= 0.5)
        return !hasDates && score < leastPerHit * hits;
    return focus < 0.25 || score < 2.5 * hits;
}

/// Products that came out just before the log ends have nearly all their customers inside the slots, so the
/// dates say nothing, and no outsider is left to go from one to another. Two such products, or more that
/// are that new and have little evidence in each review, are only what people buy together.
bool mayBeNewAndAlike(const Candidate& candidate, const Clue& regulars, double score, int lastDayOfLog)
{
    constexpr int recentDays = 180;
    bool isRecent = false;
    double hits = 0;
    double others = 0;
    for (const Candidate::Window& window : candidate.windows) {
        hits += window.slot.hits;
        others += window.slot.reviews - window.slot.hits;
        isRecent = isRecent || window.slot.lastDay + recentDays >= lastDayOfLog;
    }
    return others >= std::max(hits, 0.75 * regulars.count("by_others")) &&
           (candidate.windows.size() == 2 || (isRecent && score < leastPerHit * hits));
}

std::vector<Clue> examineTastes(const Suspects& suspects)
{
    auto [taste, regulars] = discountFor(suspects.habits, suspects.growth, suspects.candidate);
    const double score = std::max(0.0, suspects.candidate.score + taste.weight + regulars.weight);
    const bool hasDates = suspects.log().hasDates();
    taste.isDecisive =
        ((!hasDates || suspects.candidate.isDrip()) && mayBeAnUnseenTaste(suspects.group, score, hasDates)) ||
        (hasDates && mayBeNewAndAlike(suspects.candidate, regulars, score,
                                      suspects.log().day(suspects.log().size() - 1)));
    return {std::move(taste), std::move(regulars)};
}

} // namespace

EvidenceSource declareSharedTaste()
{
    return {.name = "shared taste", .examine = examineTastes};
}

} // namespace lockstep
