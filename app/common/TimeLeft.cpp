#include "app/common/TimeLeft.h"

#include <cmath>
#include <format>

namespace lockstep {

std::string TimeLeft::after(const std::string& stage, double fraction, double seconds)
{
    if (stage != m_stage || fraction < m_lastFraction) {
        m_stage = stage;
        m_startSeconds = seconds;
        m_startFraction = fraction;
    }
    m_lastFraction = fraction;
    const double taken = seconds - m_startSeconds;
    if (taken < 1 || fraction <= m_startFraction || fraction >= 1)
        return {};
    const double left = taken * (1 - fraction) / (fraction - m_startFraction);
    if (left <= 55) // in coarser steps the longer it is, so that it neither flickers nor feigns precision
        return std::format("about {:.0f} s left", left <= 10 ? std::ceil(left) : 5 * std::ceil(left / 5));
    return left < 90 * 60 ? std::format("about {:.0f} min left", left / 60)
                          : std::format("about {:.1f} h left", left / 3600);
}

} // namespace lockstep
