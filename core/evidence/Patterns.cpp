#include "core/evidence/Patterns.h"

#include "core/base/LikelihoodRatio.h"
#include "core/evidence/Groups.h"
#include "core/evidence/Weighing.h"

namespace lockstep {

namespace {

/// Restates a clue for a ring that was found by its timing. That its accounts crowd on its sellers is then
/// known, and what is left to explain is that so many of them have one value. Strangers and fans have it no
/// more often than anyone else does.
Clue givenTheTiming(Clue clue, const Ring& ring, const Activity& activity)
{
    const ReviewLog& log = activity.log();
    const int accounts = countDistinct(log.reviewer, clue.reviews);
    const int inRing = countShared(distinctValues(log.reviewer, clue.reviews), ring.distinct(log.reviewer));
    const double share =
        (clue.count("other_accounts") + accounts - inRing + 1) / (activity.accountCount() + 1);
    const int others = countOf(ring.members) - 1;
    clue.weight = std::min(clue.weight, binomialLogRatio(inRing - 1, others, share * others));
    clue.answers = clues::sameWindow;
    return clue;
}

/// Gives the ring the group's charges. Those of a group that is no ring by itself count only on the ring's
/// reviews.
void absorb(Ring& ring, const Ring& group, const Activity& activity)
{
    std::vector<Clue> charges = filtered(group.clues, [](const Clue& clue) { return clue.weight > 0; });
    const bool isWithinTiming =
        ring.isTimed() && 2 * countShared(group.reviews, ring.reviews) >= countOf(group.reviews);
    for (Clue& clue : charges) {
        if (isWithinTiming && clue.key != clues::selfDealing)
            clue = givenTheTiming(std::move(clue), ring, activity);
        if (!group.isRing())
            std::erase_if(clue.reviews, [&](int review) { return !placeIn(ring.reviews, review); });
    }
    std::erase_if(charges, [](const Clue& clue) { return clue.reviews.empty() || clue.weight <= 0; });
    addClues(activity, ring, std::move(charges));
    append(ring.proposers, group.proposers);
    sortUnique(ring.proposers);
}

} // namespace

std::vector<Ring> proposedGroups(const Activity& activity, const Progress& progress)
{
    std::vector<Ring> groups;
    for (const EvidenceSource* source : sourcesFor(activity.log())) {
        if (!source->propose)
            continue;
        progress.checkpoint("Looking for other evidence", 0);
        std::ranges::move(source->propose(activity, progress), std::back_inserter(groups));
    }
    return groups;
}

void addProposed(Patterns& patterns, Ring group, const Activity& activity)
{
    const bool isNotable = patterns.tail.isBeyondChance(weighClues(group, patterns.tail));
    const auto holdsHalfOf = [](const Ring& one, const Ring& other) {
        return one.polarity == other.polarity && one.reviews.front() <= other.reviews.back() &&
               other.reviews.front() <= one.reviews.back() &&
               2 * countShared(one.reviews, other.reviews) >= countOf(other.reviews);
    };
    // A text that fans may have quoted adds to a ring all the same, since the ring is its second sign.
    const auto host = std::ranges::find_if(patterns.rings, [&](const Ring& ring) {
        return group.explanation != clues::mixedRatings &&
               (holdsHalfOf(ring, group) || (group.isRing() && holdsHalfOf(group, ring)));
    });
    if (host != patterns.rings.end()) {
        Ring ring = std::move(*host);
        patterns.rings.erase(host);
        absorb(ring, group, activity);
        weighClues(ring, patterns.tail);
        group = std::move(ring);
    }
    if (group.isRing()) {
        std::erase_if(patterns.explained, [&](const Ring& pattern) { return holdsHalfOf(group, pattern); });
        patterns.rings.insert(
            std::ranges::upper_bound(patterns.rings, group.score, std::greater(), &Ring::score), group);
    } else if (isNotable || !group.falseRings) {
        group.score = 0;
        patterns.explained.push_back(std::move(group));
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
