#pragma once

// Signals are the inputs from which the `boosted` model learns: an entity's behaviour, and what the other
// detectors found without labels. This file gathers them into one matrix.

#include "core/project/Run.h"
#include "core/training/ModelInputs.h"

namespace lockstep {

/// Gives a model's run on the same log without any labels. Throws Stopped.
using BlindRuns = std::function<const Run&(const std::string& model)>;

struct SignalChoice {
    bool features = true; ///< behaviour, and its means over partners and over partners' partners
    bool seeds = true;    ///< meetings, and the rings that grow from them
    bool sphere = true;   ///< OCGNN's distance and embedding
    bool tensor = true;   ///< CP's score and factors
};

/// All that is known of each entity of a kind, apart from labels. A signal fills one column or several.
struct Signals {
    Matrix values;
    std::vector<int> signalOf;     ///< for each column
    std::vector<bool> rising;      ///< for each column, whether it is evidence of abuse and of nothing else
    std::vector<std::string> keys; ///< for each signal; see RankerQuality
};

/// The rings that grow from the `lockstep` seeds, less the warnings, as far as those can be told without the
/// labels of this kind. Throws Stopped.
std::vector<Ring> ringsForJudging(Kind kind, ModelInputs& inputs, const Progress& progress);

/// Throws Stopped.
Signals gatherSignals(Kind kind, ModelInputs& inputs, const BlindRuns& blindRuns, SignalChoice choice,
                      const Progress& progress);

} // namespace lockstep
