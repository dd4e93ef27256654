#pragma once

#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/LocalDates.h"
#include "core/log/RoughDates.h"

namespace lockstep {

/// What a column of dates counts from.
struct DateOrigin {
    std::optional<Time> exported; ///< for "3 weeks ago"
    int dayOf1970 = spreadsheetDayOf1970;
};

/// Reads one column's dates: ISO 8601, dates with month names in any language, day or month first, months,
/// relative dates, and numbers (epoch seconds to nanoseconds, YYYYMMDDhhmmss and its shorter forms,
/// spreadsheet or Julian days). A time without a zone is in UTC.
class DateReader {
public:
    /// Learns from the column's values what one value cannot tell: the numbers' unit, the language, and
    /// whether the day or the month comes first. A `format` such as "%d/%m/%Y" settles the last, by the order
    /// of its %d, %m and %Y; "%s" means epoch seconds, and "pl" a language. Throws AmbiguousInput where the
    /// order stays open, or relative dates have no origin.
    DateReader(std::span<const std::string_view> values, std::string_view format = {},
               const DateOrigin& origin = {});

    struct Date {
        Time time = 0;
        Precision precision = Precision::Day;
    };
    /// Nothing if this is no date between 1970 and 2100.
    std::optional<Date> readDate(std::string_view text) const;
    std::optional<Time> read(std::string_view text) const;

    /// Whether the column has months or relative dates. A stray one is no date, since it may be cut off.
    bool hasRoughDates() const { return m_isRough; }
    static bool looksRough(std::string_view text);

    /// Whether the text could be a date, in a column that has no name to go by.
    static bool looksLikeDate(std::string_view text);

    /// Whether it could be one, in a column that is named so.
    static bool mayBeDate(std::string_view text);

    /// The format that reads other dates as these are read, if one was given or these settled the order.
    const std::string& settledFormat() const { return m_format; }

    enum class Order { DayFirst, MonthFirst, YearFirst };

private:
    enum class Numbers { Epoch, Seconds, Compact, Days };

    void learnNumbers(std::span<const std::string_view> values);
    void learnOrder(std::span<const std::string_view> values);
    void learnWords(std::span<const std::string_view> values, std::string_view language);
    std::optional<WrittenDate> partsOf(std::string_view text) const;
    std::optional<Date> fromNumber(double number) const;
    std::optional<Date> fromWords(std::string_view text) const;
    void requireYearsLast(std::span<const std::string_view> values) const;

    std::string m_format;
    Order m_order = Order::DayFirst;
    Numbers m_numbers = Numbers::Epoch;
    double m_dayOf1970 = 0; ///< where the numbers count days
    std::optional<Time> m_exported;
    LocalDates m_local;
    bool m_isRough = false;
};

} // namespace lockstep
