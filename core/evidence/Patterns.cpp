#include "core/evidence/Patterns.h"

#include "core/evidence/Weighing.h"

namespace lockstep {

void addProposed(Patterns& patterns, const EvidenceSource& source, const Activity& activity)
{
    if (!source.propose)
        return;
    for (Ring& group : source.propose(activity)) {
        weighClues(group, patterns.tail);
        if (!group.isRing()) {
            patterns.explained.push_back(std::move(group));
            continue;
        }
        int known = 0;
        for (const Ring& ring : patterns.rings)
            known += countShared(group.reviews, ring.reviews);
        if (2 * known < countOf(group.reviews))
            patterns.rings.insert(
                std::ranges::upper_bound(patterns.rings, group.score, std::greater(), &Ring::score), group);
    }
}

Patterns withRingsCompared(const ReviewLog& log, Patterns patterns, std::span<const Label> sellerLabels)
{
    for (const EvidenceSource* source : sourcesFor(log)) {
        if (!source->compare)
            continue;
        std::vector<Ring> cleared;
        for (auto& [index, clue] : source->compare(log, patterns.rings, sellerLabels)) {
            Ring& ring = patterns.rings[index];
            ring.explanation = clue.key;
            ring.clues.push_back(std::move(clue));
            cleared.push_back(ring);
        }
        std::erase_if(patterns.rings, std::not_fn(&Ring::isRing));
        patterns.explained.insert(patterns.explained.begin(), cleared.begin(), cleared.end());
    }
    return patterns;
}

} // namespace lockstep
