#pragma once

// This file makes any of a project's figures by its name, as `lockstep figure` asks for them.

#include "app/figures/MapFigure.h"
#include "core/casework/Subject.h"
#include "core/project/Project.h"
#include "views/figures/CurvesFigure.h"

namespace lockstep {

struct FigureOptions {
    std::optional<int> run;  ///< otherwise the current findings
    std::optional<int> ring; ///< from 1; otherwise the first
    Colouring colouring = Colouring::Score;
    std::optional<int> pattern;        ///< from 1: the core of this explained pattern
    std::optional<int> component;      ///< from 1: the core of this component
    std::optional<std::string> seller; ///< the case of this one
    std::optional<int>
        epoch; ///< of an embedding or a sphere: Frame::rawFeatures, or from 0; otherwise the kept one
    std::vector<int> others; ///< runs to compare with
    CurveStyle style;
};

/// The names that `lockstep figure` takes.
std::vector<std::string> viewNames();

/// Throws InputError if there is no such view, run or ring.
FigurePointer makeFigure(const Project& project, const std::string& view, const FigureOptions& options);

} // namespace lockstep
