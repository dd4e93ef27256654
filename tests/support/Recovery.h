#pragma once

// How well reported rings match planted ones, by their reviewers.

#include "core/project/Ring.h"

#include <set>

namespace lockstep {

struct Match {
    int ring = -1;
    double f1 = 0;

    bool isRecovered() const { return f1 >= 0.8; }
};

/// The reported ring that is most like the planted one.
inline Match bestMatch(const ReviewLog& log, std::span<const Ring> reported,
                       const std::vector<std::string>& planted)
{
    const std::set<std::string> truth(planted.begin(), planted.end());
    Match best;
    for (int ring = 0; ring < countOf(reported); ++ring) {
        const auto shared = std::ranges::count_if(reported[ring].members, [&](const Member& member) {
            return truth.contains(log.reviewerIds[member.reviewer]);
        });
        const double f1 =
            2.0 * static_cast<double>(shared) / (countOf(truth) + countOf(reported[ring].members));
        if (f1 > best.f1)
            best = {ring, f1};
    }
    return best;
}

} // namespace lockstep
