// The clue that accounts reviewed the same products in the same windows of days. Its weight is the score that
// growth gave them (see timing/Growth.h), which takes every account to be free of tastes and habits.
#include "core/evidence/Source.h"

namespace lockstep {
namespace {

std::vector<Clue> examineWindows(const Suspects& suspects)
{
    const Ring& group = suspects.group;
    return {{.key = clues::sameWindow,
             .weight = suspects.candidate.score,
             .counts = {{"by_group", group.total(&Slot::hits)},
                        {"reviews", group.total(&Slot::reviews)},
                        {"expected", group.total(&Slot::expected)}}}};
}

} // namespace

EvidenceSource declareSameWindow()
{
    return {.name = "same window", .examine = examineWindows};
}

} // namespace lockstep
