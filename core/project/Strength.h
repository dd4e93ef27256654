// How strong a ring's evidence is, in the four steps that tables and reports use.
#pragma once

#include "core/project/Ring.h"

namespace lockstep {

enum class Strength { Weak, Moderate, Strong, VeryStrong };

/// A ring is very strong if chance would give fewer than this many like it.
inline constexpr double rarestByChance = 1e-6;

/// Goes by how many groups as strong chance would give in the ring's log. It is a step lower without dates.
inline Strength strengthOf(const Ring& ring, const ReviewLog& log)
{
    constexpr std::array mostFalse{0.05, 1e-3, rarestByChance};
    constexpr std::array leastScores{30, 100, 400}; // of a ring that project format 1 stored
    const auto step =
        ring.falseRings
            ? std::ranges::count_if(mostFalse, [&](double most) { return ring.falseRings < most; })
            : std::ranges::count_if(leastScores, [&](int least) { return ring.score >= least; });
    return static_cast<Strength>(step > 0 && ring.isTimed() && !log.hasDates() ? step - 1 : step);
}

/// The word in exported tables, which is never translated.
inline std::string keyOf(Strength strength)
{
    return std::array{"weak", "moderate", "strong", "very strong"}.at(static_cast<std::size_t>(strength));
}

} // namespace lockstep
