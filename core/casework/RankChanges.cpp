#include "core/casework/RankChanges.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {

RankChanges rankChangesBetween(const FindingsIndex& before, const FindingsIndex& after)
{
    RankChanges changes;
    for (const Kind kind : allKinds) {
        std::vector<float> sizes(after.log().count(kind));
        for (int index = 0; index < countOf(sizes); ++index) {
            const Entity entity{kind, index};
            const float change = after.score(entity) - before.score(entity);
            const Status status = after.status(entity);
            if (std::abs(change) >= RankChanges::leastChange &&
                (status == Status::Open || status == Status::NeedsMore)) {
                sizes[index] = std::abs(change);
                ++(change > 0 ? changes.risen : changes.fallen)[kind];
            }
        }
        const Feedback& feedback = after.values().rankings[kind].feedback;
        const std::vector<int> order = descendingOrder(sizes);
        for (const int index : std::span(order).first(
                 std::min(changes.risen[kind] + changes.fallen[kind], RankChanges::mostListed))) {
            const Entity entity{kind, index};
            RankChanges::Move move{entity, before.score(entity), after.score(entity), before.rank(entity),
                                   after.rank(entity)};
            // Otherwise it gave up what earlier verdicts had taught.
            if (!feedback.shifts.empty() &&
                (feedback.shifts[index] > 0) == (move.scoreAfter > move.scoreBefore))
                move.cause = feedback.causeKeys[feedback.causes[index]];
            changes.largest.push_back(std::move(move));
        }
    }
    return changes;
}

} // namespace lockstep
