#pragma once

// A one-class network's run holds all that it takes to place other nodes. This file does that, to score new
// data, and to tell what puts a node outside its sphere.

#include "core/training/Training.h"

namespace lockstep {

/// Whether it is a one-class network's, and still has its weights.
bool canApply(const Run& run);

/// A run for the project, with the scores that another's run gives its nodes. The scaling, the centre and the
/// radius are those of the training. All of the project's labels are its test. Throws InputError and Stopped.
Run appliedRun(const Project& project, const Project& source, int runId, Backend& backend,
               const Progress& progress);

/// What a node's distance from the centre is owed to.
struct Attribution {
    struct Cause {
        int index = 0;     ///< a column of the features, or a node
        double effect = 0; ///< the share of the distance that goes without it
    };

    double distance = 0;
    double radius = 0;
    /// Strongest first. A feature is tried with the mean of the node's kind in its place, and a neighbour
    /// without its edge.
    std::vector<Cause> features;
    std::vector<Cause> neighbours;
};

/// It tries the likeliest two dozen of each, on a sample of the surroundings if those are very large. Throws
/// InputError and Stopped.
Attribution attribute(Backend& backend, ModelInputs& inputs, const Run& run, int node,
                      const Progress& progress);

} // namespace lockstep
