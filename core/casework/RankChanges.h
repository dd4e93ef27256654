#pragma once

#include "core/casework/FindingsIndex.h"

namespace lockstep {

/// How the scores of those without a verdict differ between two rankings of one log.
struct RankChanges {
    struct Move {
        Entity entity;
        float scoreBefore = 0;
        float scoreAfter = 0;
        int rankBefore = 0;
        int rankAfter = 0;
        std::string cause; ///< its key, if verdicts moved it
    };

    static constexpr float leastChange = 2;
    static constexpr int mostListed = 100;

    PerKind<int> risen;
    PerKind<int> fallen;
    std::vector<Move> largest; ///< of each kind, sellers first
};

RankChanges rankChangesBetween(const FindingsIndex& before, const FindingsIndex& after);

} // namespace lockstep
