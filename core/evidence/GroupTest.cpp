#include "core/evidence/GroupTest.h"

#include "core/evidence/Source.h"
#include "core/evidence/Weighing.h"
#include "core/evidence/taste/TasteDiscount.h"

namespace lockstep {

TestedGroup testAsItIs(const Habits& habits, const ChanceTail& tail, const Growth& growth,
                       const Candidate& candidate)
{
    Ring group = groupOf(habits.activity(), candidate);
    for (const EvidenceSource* source : sourcesFor(habits.activity().log()))
        if (source->examine)
            append(group.clues, source->examine({group, candidate, habits, growth}));
    const double score = weighClues(group, tail);
    return {std::move(group), candidate, score};
}

TestedGroup testGroup(const Habits& habits, const ChanceTail& tail, const Growth& growth,
                      const Candidate& grown)
{
    TestedGroup whole = testAsItIs(habits, tail, growth, grown);
    if (grown.score < leastRingScore || whole.group.explanation == clues::testers)
        return whole;
    const Candidate rest = withoutFans(habits, growth, grown);
    if (countOf(rest.members) < fewestMembers ||
        (rest.members.size() == grown.members.size() && rest.windows.size() == grown.windows.size()))
        return whole;
    TestedGroup core = testAsItIs(habits, tail, growth, rest);
    if (core.bestScore > whole.bestScore && (core.isRing() || core.group.explanation == clues::testers))
        return core;
    whole.bestScore = std::max(whole.bestScore, core.bestScore);
    return whole;
}

} // namespace lockstep
