// Two clues that explain acting in step away: that the group's products belong together (`shared-taste`), and
// that its timing is how other people come to them too (`regulars`). taste/TasteDiscount.h has the formulas.
#include "core/evidence/Source.h"
#include "core/evidence/taste/TasteDiscount.h"

namespace lockstep {
namespace {

/// A drip's slots hold much of a product's reviews, and without dates they hold all, so growth can make
/// members of everyone who would have shown a taste. People of one taste review much else, though, and each
/// of their reviews says little.
bool mayBeAnUnseenTaste(const Ring& group, double score, bool hasDates)
{
    const double hits = group.total(&Member::hits);
    const double focus = hits / group.total(&Member::reviews);
    if (focus >= 0.5)
        return !hasDates && score < 1.25 * hits;
    return focus < 0.25 || score < 2.5 * hits;
}

std::vector<Clue> examineTastes(const Suspects& suspects)
{
    auto [taste, regulars] = discountFor(suspects.habits, suspects.growth, suspects.candidate);
    const double score = std::max(0.0, suspects.candidate.score + taste.weight + regulars.weight);
    const bool hasDates = suspects.log().hasDates();
    taste.isDecisive =
        (!hasDates || suspects.candidate.isDrip()) && mayBeAnUnseenTaste(suspects.group, score, hasDates);
    return {std::move(taste), std::move(regulars)};
}

} // namespace

EvidenceSource declareSharedTaste()
{
    return {.name = "shared taste", .examine = examineTastes};
}

} // namespace lockstep
