#pragma once

#include "core/session/CaseFile.h"
#include "views/Figure.h"

namespace lockstep {

/// The figures of one case, for the window, the command line and the report alike. One that has nothing to
/// show says why.
struct CaseFigures {
    FigurePointer core;
    FigurePointer matrix;
    FigurePointer timeline;   ///< its keys are the volume's bins
    FigurePointer peers;      ///< null for anything but a seller or a reviewer
    FigurePointer neighbours; ///< null unless it is a seller that has any; its keys are their places
    int neighboursHeight = 0;
    std::vector<int> subjectKeys; ///< the subject's parts in the core and in the matrix
    bool prefersMatrix = false;   ///< there are too many lines to follow

    static constexpr int peersHeight = 170;
};

CaseFigures drawCase(const Workbench& bench, const Subject& subject, const CaseFile& evidence);

/// Of all its reviews.
FigurePointer logTimeline(const ReviewLog& log);

/// Where a part of the core or of the matrix leads. A cell leads to its account, and a shared value nowhere.
Subject subjectOfKey(const ReviewLog& log, int key);

} // namespace lockstep
