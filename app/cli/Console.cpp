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
        constexpr double secondsBetweenLines = 10;
        const double now = m_clock.seconds();
        const std::string left = m_timeLeft.after(stage, fraction, now);
        const std::string line =
            std::format("{}… {:.0f}%{}", stage, 100 * fraction, left.empty() ? "" : ", " + left);
        const bool isNew = m_shown != (m_isTerminal ? line : stage);
        if (!isNew && (m_isTerminal || now - m_shownAt < secondsBetweenLines))
            return;
        clearProgress();
        m_shown = m_isTerminal ? line : stage;
        m_shownAt = now;
        m_messages << (m_isTerminal ? line : isNew ? stage + "…\n" : line + '\n') << std::flush;
    }};
}

void Console::clearProgress()
{
    if (m_isTerminal && !m_shown.empty())
        m_messages << "\r\x1b[K" << std::flush;
    m_shown.clear();
}

} // namespace lockstep
