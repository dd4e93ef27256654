#include "core/evidence/GroupTest.h"

#include "core/evidence/Source.h"
#include "core/evidence/Weighing.h"
#include "core/evidence/taste/TasteDiscount.h"

namespace lockstep {
namespace {

TestedGroup examined(const Habits& habits, const Growth& growth, const Candidate& candidate)
{
    Ring group = groupOf(habits.activity(), candidate);
    for (const EvidenceSource* source : sourcesFor(habits.activity().log()))
        if (source->examine)
            append(group.clues, source->examine({group, candidate, habits, growth}));
    return {std::move(group), candidate};
}

TestedGroup weighed(TestedGroup tested, const ChanceTail& tail)
{
    tested.bestScore = weighClues(tested.group, tail);
    return tested;
}

} // namespace

TestedGroup testAsItIs(const Habits& habits, const ChanceTail& tail, const Growth& growth,
                       const Candidate& candidate)
{
    return weighed(examined(habits, growth, candidate), tail);
}

ExaminedGroup::ExaminedGroup(const Habits& habits, const Growth& growth, const Candidate& grown)
    : m_whole(examined(habits, growth, grown))
{
    if (grown.score < leastRingScore)
        return;
    const Candidate rest = withoutFans(habits, growth, grown);
    if (countOf(rest.members) >= fewestMembers &&
        (rest.members.size() != grown.members.size() || rest.windows.size() != grown.windows.size()))
        m_core = examined(habits, growth, rest);
}

TestedGroup ExaminedGroup::testedAgainst(const ChanceTail& tail) const
{
    TestedGroup whole = weighed(m_whole, tail);
    if (!m_core || whole.group.explanation == clues::testers)
        return whole;
    TestedGroup core = weighed(*m_core, tail);
    if (core.bestScore > whole.bestScore && (core.isRing() || core.group.explanation == clues::testers))
        return core;
    whole.bestScore = std::max(whole.bestScore, core.bestScore);
    return whole;
}

} // namespace lockstep
