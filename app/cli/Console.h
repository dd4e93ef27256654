#pragma once

#include "app/common/TimeLeft.h"
#include "core/base/Progress.h"
#include "core/base/Stopwatch.h"

#include <iosfwd>

namespace lockstep {

/// A command's two streams: results, and messages.
class Console {
public:
    /// On a terminal, progress is one line that rewrites itself. Elsewhere it is a line per stage, and
    /// another every ten seconds.
    Console(std::ostream& results, std::ostream& messages, bool isTerminal = false);

    std::ostream& results();
    void say(const std::string& message);
    /// Refers to this console, which must outlive it.
    Progress progress();

private:
    void clearProgress();

    std::ostream& m_results;
    std::ostream& m_messages;
    bool m_isTerminal;
    std::string m_stage;
    Stopwatch m_clock;
    double m_shownAt = 0;
    TimeLeft m_timeLeft;
};

} // namespace lockstep
