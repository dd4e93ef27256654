#include "app/cli/Console.h"

#include "core/base/Text.h"

#include <format>
#include <ostream>

namespace lockstep {

Console::Console(std::ostream& results, std::ostream& messages, bool isTerminal)
    : m_results(results), m_messages(messages), m_isTerminal(isTerminal)
{
}

std::ostream& Console::results()
{
    clearProgress();
    return m_results;
}

void Console::say(const std::string& message)
{
    clearProgress();
    m_messages << "lockstep: " << printable(message) << '\n' << std::flush;
}

Progress Console::progress()
{
    return {[this](const std::string& stage, double fraction) {
        const double now = m_clock.seconds();
        const std::string left = m_timeLeft.after(stage, fraction, now);
        const bool isNew = stage != m_stage;
        if (!isNew && now - m_shownAt < (m_isTerminal ? 0.1 : 10))
            return;
        clearProgress();
        m_stage = stage;
        m_shownAt = now;
        m_messages << stage << "…";
        if (m_isTerminal || !isNew)
            m_messages << std::format(" {:.0f}%{}", 100 * fraction, left.empty() ? "" : ", " + left);
        m_messages << (m_isTerminal ? "" : "\n") << std::flush;
    }};
}

void Console::clearProgress()
{
    if (m_isTerminal && !m_stage.empty())
        m_messages << "\r\x1b[K" << std::flush;
    m_stage.clear();
}

} // namespace lockstep
