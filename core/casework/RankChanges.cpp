#include "core/casework/RankChanges.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {

RankChanges rankChangesBetween(const FindingsIndex& before, const FindingsIndex& after)
{
    RankChanges moves;
    for (const Kind kind : allKinds) {
        std::vector<float> sizes(after.log().count(kind));
        for (int index = 0; index < countOf(sizes); ++index) {
            const Entity entity{kind, index};
            const float change = after.score(entity) - before.score(entity);
            const Status status = after.status(entity);
            if (std::abs(change) >= RankChanges::leastChange &&
                (status == Status::Open || status == Status::NeedsMore)) {
                sizes[index] = std::abs(change);
                ++(change > 0 ? moves.risen : moves.fallen)[kind];
            }
        }
        const Feedback& feedback = after.findings().rankings[kind].feedback;
        const std::vector<int> order = descendingOrder(sizes);
        for (const int index : std::span(order).first(
                 std::min(moves.risen[kind] + moves.fallen[kind], RankChanges::mostListed))) {
            const Entity entity{kind, index};
            RankChanges::Move move{entity, before.score(entity), after.score(entity), before.rank(entity),
                                   after.rank(entity)};
            // Otherwise it gave up what earlier verdicts had taught.
            if (!feedback.shifts.empty() &&
                (feedback.shifts[index] > 0) == (move.scoreAfter > move.scoreBefore))
                move.cause = feedback.causeWords[feedback.causes[index]];
            moves.largest.push_back(std::move(move));
        }
    }
    return moves;
}

std::string describeRankChanges(const RankChanges& moves, const ReviewLog& log)
{
    std::vector<std::string> sentences;
    for (const Kind kind : allKinds) {
        const int risen = moves.risen[kind];
        const int fallen = moves.fallen[kind];
        if (risen > 0 && fallen > 0)
            sentences.push_back(
                std::format("{} rose and {} fell.", counted(risen, log.noun(kind)), withCommas(fallen)));
        else if (risen + fallen > 0)
            sentences.push_back(
                std::format("{} {}.", counted(risen + fallen, log.noun(kind)), risen > 0 ? "rose" : "fell"));
        else
            sentences.push_back(std::format("No {} moved.", log.noun(kind)));
    }
    return join(sentences, " ");
}

} // namespace lockstep
