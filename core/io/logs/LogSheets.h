#pragma once

#include "core/io/logs/RowReader.h"

#include <deque>

namespace lockstep {

/// The sheets of a log's files, with all that must be settled across them before any row is read.
class LogSheets {
public:
    /// `earlier` is what they are to be appended to, or has no log. Throws InputError and Stopped.
    LogSheets(const Paths& files, ImportOptions options, const Dataset& earlier, const Progress& progress);

    RatingScale scale() const { return m_scale; }
    /// The earlier log's extra columns and then the new ones, without their values.
    const std::vector<KeptColumn>& keptColumns() const { return m_keptColumns; }
    const ImportSettings& settings() const { return m_settings; }
    /// What the user should know of how they were read.
    const std::vector<std::string>& warnings() const { return m_warnings; }
    Anonymity anonymity() const { return Anonymity(m_options.anonymous); }
    const MissingSellers& missingSellers() const { return m_missingSellers; }
    /// Known once the rows have been moved.
    const SpoiltIds& spoiltIds() const { return m_spoiltIds; }
    int rows() const { return m_rows; }

    /// Adds the rows and lets go of the sheets. Returns the rejected ones, or throws InputError if a sheet
    /// has too many.
    std::vector<RejectedRow> moveInto(ReviewLogBuilder& builder, const Progress& progress);

private:
    void forEachId(const Dataset& earlier, Role role, const Anonymity::Visit& visit) const;
    void hideCommonNames(const Dataset& earlier);
    void blankUnrated(const Dataset& earlier);
    /// The ids of a role that are far busier than any other, and look like placeholders.
    std::vector<std::string> busyPlaceholders(const Dataset& earlier, Role role) const;
    void settleDates(const Dataset& earlier);
    void settleScale(const Dataset& earlier);
    void gatherKeptColumns(const Dataset& earlier);

    ImportOptions m_options;
    std::deque<RowReader> m_readers;
    std::vector<std::string> m_warnings;
    MissingSellers m_missingSellers;
    SpoiltIds m_spoiltIds;
    RatingScale m_scale;
    std::vector<KeptColumn> m_keptColumns;
    ImportSettings m_settings;
    int m_rows = 0;
};

} // namespace lockstep
