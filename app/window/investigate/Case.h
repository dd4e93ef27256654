#pragma once

#include "app/figures/CaseFigures.h"

namespace lockstep {

/// A Case holds the evidence, figures and headings on one subject, ready for the window to show.
struct Case {
    Workbench bench; ///< that the rest refers to
    Subject subject;
    CaseFileOptions options;
    CaseFile evidence;
    CaseFigures figures;
    QString title;
    QString standing;
    QString badge;
    Ink badgeInk;

    /// The ring among the findings that it shows, and that corrections go to.
    std::optional<RingIndex> ring() const;
};

/// Takes time on a large log, so call it off the window's thread.
Case buildCase(const Workbench& bench, const Subject& subject, const CaseFileOptions& options);

} // namespace lockstep
