#pragma once

#include "core/base/Calendar.h"

#include <span>
#include <string_view>

namespace lockstep {

/// Reads one column's dates: ISO 8601, dates with month names, day or month first, and numbers (epoch
/// seconds to nanoseconds, YYYYMMDD or spreadsheet days). A time without a zone is in UTC.
class DateReader {
public:
    /// Learns from the column's values what one value cannot tell: the numbers' unit, and whether the day or
    /// the month comes first. A `format` such as "%d/%m/%Y" settles the latter, by the order of its %d, %m
    /// and %Y; "%s" means epoch seconds. Throws AmbiguousInput where the order stays open.
    DateReader(std::span<const std::string_view> values, std::string_view format = {});

    /// Nothing if this is no date between 1970 and 2100.
    std::optional<Time> read(std::string_view text) const;

    /// Whether the text could be a date, in a column that has no name to go by.
    static bool looksLikeDate(std::string_view text);

    static bool looksLikeSpreadsheetDay(std::string_view text);

    /// The format that reads other dates as these are read, if one was given or these settled the order.
    const std::string& settledFormat() const { return m_format; }

    enum class Order { DayFirst, MonthFirst, YearFirst };

private:
    enum class Numbers { Epoch, Seconds, Compact, SpreadsheetDays };

    void learnNumbers(std::span<const std::string_view> values);
    void learnOrder(std::span<const std::string_view> values);
    std::optional<Time> fromNumber(double number) const;

    std::string m_format;
    Order m_order = Order::DayFirst;
    Numbers m_numbers = Numbers::Epoch;
};

} // namespace lockstep
