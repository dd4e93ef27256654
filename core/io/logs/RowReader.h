#pragma once

#include "core/io/logs/Anonymity.h"
#include "core/io/logs/ColumnMapping.h"
#include "core/io/logs/LogWarnings.h"
#include "core/io/sheets/DateReader.h"

namespace lockstep {

/// Turns the rows of one sheet into reviews.
class RowReader {
public:
    /// Throws InputError if the sheet has no rows, or its columns are not known.
    RowReader(Sheet sheet, const ImportOptions& options, const ImportSettings& earlier);

    const Sheet& sheet() const { return m_sheet; }
    /// How the earlier files that were most like this one were read.
    const ImportOptions& usual() const { return m_usual; }
    const ColumnMapping& mapping() const { return m_mapping; }
    /// Those that could be read.
    std::vector<float> ratings() const;

    /// Whether its column is named for thumbs, and has no more.
    bool hasThumbs() const;
    /// Blank if the role has no column.
    std::string_view cell(int row, Role role) const;

    /// Takes each 0 for no rating, and returns how many there were.
    int blankZeros();
    /// Restates the ratings on another scale.
    void convertRatings(RatingScale from, RatingScale to);
    void setMissingSellers(MissingSellers missing) { m_missingSellers = std::move(missing); }

    /// Call it before reading, and again if it throws AmbiguousInput.
    void learnDates(std::string_view format, std::optional<Time> exported = {});
    /// By their values, or by a column that says so, as in a table that Lockstep exported.
    bool hasRoughDates() const { return m_dates && (m_dates->hasRoughDates() || m_precisionColumn >= 0); }
    bool hasDates() const { return m_dates.has_value(); }
    /// The order of the day and the month, as a format, if the dates had one that needed settling.
    std::string dateFormat() const { return m_dates ? m_dates->settledFormat() : ""; }

    /// Adds each row to the builder, whose extra columns are these, and returns those that it could
    /// not. Throws AmbiguousInput and Stopped.
    std::vector<RejectedRow> addTo(ReviewLogBuilder& builder, std::span<const KeptColumn> extras,
                                   RatingScale scale, Anonymity anonymity, const Progress& progress);
    /// Those that addTo() came across.
    const SpoiltIds& spoiltIds() const { return m_spoiltIds; }

    static constexpr std::string_view noReviewer = "it has no reviewer";

private:
    int columnOf(Role role) const { return m_columns[static_cast<int>(role)]; }
    std::string read(int row, RatingScale scale, ReviewRow& review, Precision& precision) const;
    std::uint64_t fingerprintOf(int row) const;
    std::string_view keptValue(int row, int column) const;

    Sheet m_sheet;
    ImportOptions m_usual;
    ColumnMapping m_mapping;
    MissingSellers m_missingSellers;
    std::array<int, allRoles.size()> m_columns{};
    std::vector<float> m_ratings; ///< by row: NaN for none, and infinite for one that is no number
    std::optional<DateReader> m_dates;
    int m_precisionColumn = -1;
    SpoiltIds m_spoiltIds;
};

/// Throws InputError, with the cause, unless the sheet has rows of at least two columns.
void requireRows(const Sheet& sheet);

} // namespace lockstep
