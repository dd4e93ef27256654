#pragma once

// This file composes the report on a case, a run or a whole project. views/report writes it as HTML or PDF.

#include "core/casework/Subject.h"
#include "core/casework/Workbench.h"
#include "views/report/Report.h"

namespace lockstep {

/// With neither a subject nor a run, the report is on the whole project.
struct ReportOptions {
    Subject subject; ///< of the lists, only an own case
    std::optional<int> run;
    bool pseudonyms = false;
    Time time = 0;            ///< of writing
    bool isLetter = false;    ///< to the subject, which is a seller
    bool isSummary = false;   ///< of the team's work
    std::optional<int> since; ///< the summary's first day
};

/// Throws InputError if there is no such run, or no findings to report.
Report makeReport(const Workbench& bench, const ReportOptions& options);

} // namespace lockstep
