#include "tests/bench/speed/Race.h"
#include "core/wording/Phrases.h"

#include <format>
#include <iostream>

namespace lockstep {
namespace {

double medianOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

std::string timeInWords(double seconds)
{
    const double number = seconds < 1 ? 1000 * seconds : seconds;
    return std::format("{:.{}f} {}", number, number < 100 ? 1 : 0, seconds < 1 ? "ms" : "s");
}

std::string ratioInWords(std::vector<double> above, std::span<const double> below, bool asPercent = false)
{
    std::ranges::transform(above, below, above.begin(), std::divides());
    const auto number = [&](double ratio) {
        return asPercent ? std::format("{:.0f}", 100 * ratio)
                         : std::format("{:.{}f}", ratio, ratio < 2 ? 2 : 1);
    };
    const auto [low, high] = std::ranges::minmax(above);
    return std::format("{}{} ({})", number(medianOf(above)), asPercent ? "%" : "×",
                       above.size() > 1 ? number(low) + " to " + number(high) : "one round");
}

} // namespace

Race::Race(int rounds, const Runner& lockstep, const Runner& other)
{
    for (int round = 0; round < rounds; ++round) {
        ours.push_back(lockstep());
        theirs.push_back(other());
    }
}

std::string Race::timesAsFast() const
{
    return ratioInWords(theirs, ours) + " as fast";
}

std::string Race::timesAsLong() const
{
    return ratioInWords(ours, theirs) + " as long";
}

std::string Race::shareOfTheirSpeed() const
{
    return ratioInWords(theirs, ours, true) + " of its speed";
}

RaceTable::RaceTable(const QString& only) : m_only(only, QRegularExpression::CaseInsensitiveOption)
{
    if (!m_only.isValid())
        throw InputError("The pattern is wrong: " + m_only.errorString().toStdString() + '.');
    std::cout << "| Work | Time | Beside | Time | Ratio | Quality of each |\n|---|---|---|---|---|---|\n";
}

void RaceTable::print(const std::string& work, const std::string& beside, const Race& race,
                      const std::string& ratio, const std::string& quality)
{
    std::cout << std::format("| {} | {} | {} | {} | {} | {} |\n", work, timeInWords(medianOf(race.ours)),
                             beside, timeInWords(medianOf(race.theirs)), ratio, quality);
}

} // namespace lockstep
