#pragma once

// What the models of graphs share: their settings, and what those lead to.

#include "core/network/Fitting.h"
#include "core/training/Registry.h"

namespace lockstep {

struct NetworkDefaults {
    std::string epochs;
    std::string patience;
    std::string layers;
    std::string learningRate;
};

/// Whether they are never negative, and four in five are 0.
bool isBagOfWords(const Matrix& features);
Parameter featuresParameter();
/// Those of the shape, the optimiser and the stopping, and `features`.
std::vector<Parameter> networkParameters(const NetworkDefaults& defaults);

/// The graph with its features scaled as the settings say. `auto` scales a bag of words in this way.
AttributedGraph scaledGraph(const TrainingContext& context, Scaling forWords);
Scaler scalerOf(const TrainingContext& context, Scaling forWords);
std::vector<int> widthsOf(const TrainingContext& context);
FittingOptions fittingOf(const TrainingContext& context);

} // namespace lockstep
