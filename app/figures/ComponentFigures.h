#pragma once

// These figures show a tensor model's components: the list of them, and the reviews within one.

#include "core/casework/FindingsIndex.h"
#include "core/training/Components.h"
#include "views/Figure.h"

namespace lockstep {

/// Its keys are the components' numbers.
FigurePointer componentsFigure(const Run& run, const ReviewLog& log, std::span<const Component> components);

/// The reviews among the component's leading members. Its keys are the log's nodes.
FigurePointer componentCoreFigure(const FindingsIndex& findings, const Component& component);

} // namespace lockstep
