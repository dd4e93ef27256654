#pragma once

// The map draws every seller and reviewer at its t-SNE position, coloured by score, ring, label or verdict.

#include "core/casework/FindingsIndex.h"
#include "core/project/Run.h"
#include "views/Figure.h"

namespace lockstep {

enum class Colouring { Score, Ring, Label, Verdict };
inline const std::vector<std::string> colouringKeys{"score", "ring", "label", "verdict"};

/// Throws InputError if there is no such colouring.
Colouring colouringFromKey(const std::string& key);

struct MapOptions {
    Colouring colouring = Colouring::Score;
    const Run* scoredBy = nullptr; ///< whose scores to show, and not those of the findings
    bool plainWords = false;       ///< for analysts
};

/// The t-SNE map of a run that has one. Its keys are the log's nodes. `findings` may be null.
FigurePointer mapFigure(const Run& run, const std::shared_ptr<const Dataset>& dataset,
                        const std::shared_ptr<const FindingsIndex>& findings, MapOptions options);

/// Says why there is no map. The run may be null.
FigurePointer missingMapFigure(const Run* run, bool isBusy, MapOptions options);

} // namespace lockstep
