#pragma once

// This figure draws a case's core, which is a dense part of the graph of sellers and reviewers.

#include "core/casework/Core.h"
#include "views/Figure.h"

namespace lockstep {

/// Sellers above reviewers, joined by their reviews, with a remark after its counts.
/// Its keys are the log's nodes.
FigurePointer coreFigure(const FindingsIndex& findings, const Core& core, const QString& title,
                         const QString& remark);

} // namespace lockstep
