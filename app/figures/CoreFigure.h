#pragma once

#include "core/rings/Core.h"
#include "views/Figure.h"

namespace lockstep {

/// Sellers above reviewers, joined by their reviews. Its keys are the log's nodes.
std::shared_ptr<const Figure> coreFigure(const Casebook& casebook, const Core& core);
/// With its own title, and a remark after its counts.
std::shared_ptr<const Figure> coreFigure(const Casebook& casebook, const Core& core, const QString& title,
                                         const QString& remark);

} // namespace lockstep
