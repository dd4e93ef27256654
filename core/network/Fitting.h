#pragma once

// This file has the training loop that all networks share: steps of AdamW (Loshchilov and Hutter 2019), early
// stopping on the validation nodes, and a copy of the best weights.

#include "core/network/Network.h"
#include "core/project/Run.h"

namespace lockstep {

struct FittingOptions {
    int epochs = 0;
    int patience = 0; ///< epochs without improvement on the validation nodes; 0 never stops early
    /// Whether a lower validation loss counts as an improvement too, and not only a higher AUC.
    bool lossImproves = false;
    float learningRate = 0;
    float weightDecay = 0;
    /// The weights to go on from, or null, and the epochs that they have had. AdamW starts anew.
    const NamedWeights* start = nullptr;
    int epochsDone = 0;
};

/// AdamW on a network's weights, with a copy of those that are worth keeping.
class Optimiser {
public:
    /// Loads the options' start. Throws InputError if that does not fit the network.
    Optimiser(Backend& backend, Network& network, const FittingOptions& options);

    /// Also steps a weight from outside the network. Call it before the first epoch.
    void track(const std::string& name, Weight& weight);
    /// Call it before each epoch's work.
    void beginEpoch(int epoch);
    /// The count of this training's own epochs.
    EpochNumber steps() const { return m_steps.data(); }
    void step();
    void keep();
    /// Puts the kept weights back into the network, and returns them.
    NamedWeights restore();
    std::int64_t parameters() const;

private:
    struct Tracked {
        std::string name;
        Weight* weight = nullptr;
        AdamState adam;
        DeviceMatrix kept;
    };

    Backend& m_backend;
    FittingOptions m_options;
    Buffer<int> m_steps;
    std::vector<Tracked> m_weights;
};

/// Summed over the tasks that have validation nodes.
struct Validation {
    bool available = false;
    double auc = 0;
    double loss = 0;
};

/// Runs `epoch(number, record)` until the cap, a stop, divergence or the end of patience. The optimiser then
/// has kept the best of these epochs on the validation nodes if early stopping is on, and otherwise the last
/// sound one.
TrainingSummary runEpochs(Optimiser& optimiser, const FittingOptions& options,
                          const std::function<Validation(int, EpochRecord&)>& epoch,
                          const EpochObserver& observer);

} // namespace lockstep
