#pragma once

#include <string>

namespace lockstep {

/// Estimates from the pace so far how long a stage of work will still take.
class TimeLeft {
public:
    /// "about 40 s left", or nothing while it is too early to tell. The time may count from any moment.
    std::string after(const std::string& stage, double fraction, double seconds);

private:
    std::string m_stage;
    double m_startSeconds = 0;
    double m_startFraction = 0;
    double m_lastFraction = 0;
};

} // namespace lockstep
