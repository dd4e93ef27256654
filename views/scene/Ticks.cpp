#include "views/scene/Ticks.h"

#include <QDate>
#include <QLocale>

#include <algorithm>
#include <array>
#include <cmath>

namespace lockstep {

namespace {

/// Powers of ten, with 2 and 5 between them or with some left out, as there is room.
std::vector<Tick> logarithmicTicks(const Axis& axis, int most)
{
    std::vector<Tick> ticks;
    for (int stride = 0; stride == 0 || std::ssize(ticks) > most; ++stride) {
        ticks.clear();
        for (auto power = static_cast<int>(std::floor(axis.low)); power <= axis.high; ++power)
            for (const double factor : {1, 2, 5})
                if (const double value = power + std::log10(factor);
                    value >= axis.low && value <= axis.high &&
                    (stride == 0 || (factor == 1 && power % stride == 0)))
                    ticks.push_back(
                        {value, QLocale(QLocale::English).toString(factor * std::pow(10, power), 'g', 6)});
        if (stride > 100)
            break;
    }
    if (ticks.size() > 1)
        return ticks;
    // Within a small part of a decade, round numbers do.
    ticks = roundTicks({.low = std::pow(10, axis.low), .high = std::pow(10, axis.high)}, most);
    for (Tick& tick : ticks)
        tick.value = std::log10(tick.value);
    return ticks;
}

} // namespace

std::vector<Tick> roundTicks(const Axis& axis, int most)
{
    if (axis.isLogarithmic)
        return logarithmicTicks(axis, most);
    const double finest = std::max((axis.high - axis.low) / (most - 0.01), axis.wholeNumbers ? 1.0 : 0.0);
    if (!std::isfinite(finest) || finest <= 0)
        return {};
    const double power = std::pow(10, std::floor(std::log10(finest)));
    double step = 10 * power;
    for (const double factor : {5, 2, 1})
        if (factor * power >= finest)
            step = factor * power;

    constexpr double slack = 1e-9;
    const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(step) + slack)));
    const bool isUnwieldy = decimals > 5 || step >= 1e7;
    const double first = std::ceil(axis.low / step - slack);
    std::vector<Tick> ticks;
    for (int i = 0; i < most && first + i <= axis.high / step + slack; ++i) {
        const double value = (first + i) * step; // adding i also turns −0 into 0
        QString label = isUnwieldy ? QString::number(value, 'g', 6)
                                   : QLocale(QLocale::English).toString(value, 'f', decimals);
        ticks.push_back({value, label.replace('-', u'−')});
    }
    return ticks;
}

std::vector<Tick> dateTicks(const Axis& axis, int most)
{
    struct Step {
        int days = 0;
        int months = 0;
    };
    constexpr std::array<Step, 13> steps{
        {{1}, {2}, {7}, {14}, {0, 1}, {0, 2}, {0, 3}, {0, 6}, {0, 12}, {0, 24}, {0, 60}, {0, 120}, {0, 600}}};
    const QDate dayZero(1970, 1, 1);
    std::vector<Tick> ticks;
    for (const auto [days, months] : steps) {
        ticks.clear();
        for (auto day = static_cast<int>(std::ceil(axis.low)); day <= axis.high && std::ssize(ticks) <= most;
             ++day) {
            const QDate date = dayZero.addDays(day);
            if (days > 0 ? date.toJulianDay() % days == 0
                         : date.day() == 1 && (12 * date.year() + date.month() - 1) % months == 0)
                ticks.push_back({1.0 * day, date.toString(days > 0      ? "d MMM yyyy"
                                                          : months < 12 ? "MMM yyyy"
                                                                        : "yyyy")});
        }
        if (std::ssize(ticks) <= most)
            break;
    }
    return ticks;
}

std::vector<Tick> upwardTicks(const Axis& axis, double length)
{
    constexpr double lineHeight = 13;
    const int wanted = std::clamp(static_cast<int>(length / 30) + 1, 4, 9);
    return roundTicks(axis, std::clamp(static_cast<int>(length / lineHeight), 1, wanted));
}

} // namespace lockstep
