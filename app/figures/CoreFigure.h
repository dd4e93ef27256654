#pragma once

#include "core/rings/Core.h"
#include "views/Figure.h"

namespace lockstep {

/// Sellers above reviewers, joined by their reviews, with a remark after its counts. Its keys are the log's
/// nodes.
FigurePointer coreFigure(const Casebook& casebook, const Core& core, const QString& title,
                         const QString& remark);

} // namespace lockstep
