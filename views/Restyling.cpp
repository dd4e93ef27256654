#include "views/Restyling.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <QStringList>

#include <cmath>

namespace lockstep {

std::optional<Restyling::Range> Restyling::rangeIn(const QString& text)
{
    constexpr double largest = 1e30; // charts work in floats
    if (text.trimmed().isEmpty())
        return std::nullopt;
    const QStringList ends = text.split("..");
    const auto end = [&](int place) {
        return parseNumber(ends.value(place).trimmed().toStdString()).value_or(NAN);
    };
    const Range range(end(0), end(1));
    if (ends.size() == 2 && range.first > -largest && range.second < largest &&
        range.second - range.first > 1e-6 * std::abs(range.first) + 1 / largest)
        return range;
    throw InputError("A range is two numbers, the lower first, as in 0.5..1, and not " +
                     inQuotes(text.toStdString()) + ".");
}

} // namespace lockstep
