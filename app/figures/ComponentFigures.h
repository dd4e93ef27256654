#pragma once

#include "core/pipeline/Components.h"
#include "core/rings/Casebook.h"
#include "views/Figure.h"

namespace lockstep {

/// Its keys are the components' numbers.
FigurePointer componentsFigure(const Run& run, const ReviewLog& log, std::span<const Component> components);

/// The reviews among the component's leading members. Its keys are the log's nodes.
FigurePointer componentCoreFigure(const Casebook& casebook, const Component& component);

} // namespace lockstep
