#pragma once

#include "core/base/Matrix.h"
#include "core/data/Ring.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lockstep {

/// What one epoch measured, by name. Every epoch of a run has the same names in the same order.
using EpochRecord = std::vector<std::pair<std::string, double>>;

bool isFinite(const EpochRecord& record);

/// Sees each epoch's record, and returns false to stop the run.
using EpochObserver = std::function<bool(const EpochRecord&)>;

/// A run's records: a row per epoch and a column per metric.
struct History {
    std::vector<std::string> metrics;
    Matrix values;

    void append(const EpochRecord& record);
    int epochs() const { return values.rows; }
    /// Empty if the run has no such metric.
    std::vector<float> series(const std::string& metric) const;
    bool operator==(const History&) const = default;
};

enum class Ending { Running, Completed, NoImprovement, Stopped, Diverged };

/// The word for an ending in JSON and in project files.
std::string keyOf(Ending ending);

/// How a training loop ended.
struct TrainingSummary {
    Ending ending = Ending::Running;
    int keptEpoch = 0; ///< whose state the results come from, from 1
    double seconds = 0;

    bool operator==(const TrainingSummary&) const = default;
};

/// Scores beside a run's main one, by the names of their columns: "score_low" and "score_high" bound a
/// credible interval, and a name that ends as in ":bought" is about that kind of abuse.
using OtherScores = std::map<std::string, std::vector<float>>;

/// One training of one model, with its results.
struct Run {
    int id = 0; ///< from 1 within a project
    std::string model;
    std::map<std::string, std::string> settings;
    std::uint64_t seed = 0;
    std::string device;
    TrainingSummary summary;
    History history;
    std::optional<double> testAuc; ///< on held-out sellers or, without those, held-out reviewers

    PerKind<std::vector<float>> scores; ///< higher is more suspicious
    PerKind<OtherScores> otherScores;
    std::vector<Proposal> proposals; ///< the groups that it suspects
    std::map<std::string, Matrix> weights;
    Matrix embedding;  ///< a row per node, if the model has one
    Matrix map;        ///< the embedding's t-SNE
    int mapFitted = 0; ///< nodes that t-SNE was fitted on; the rest stand by their neighbours

    bool operator==(const Run&) const = default;
};

} // namespace lockstep
