#include "views/scene/Ticks.h"

#include <QDate>
#include <QLocale>

#include <algorithm>
#include <array>
#include <cmath>

namespace lockstep {

std::vector<Tick> roundTicks(const Axis& axis, int most)
{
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
