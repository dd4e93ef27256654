#pragma once

// A run is one training of one model. This file defines what it keeps: its settings, the history of its
// epochs, and its results.

#include "core/base/Matrix.h"
#include "core/project/Split.h"

#include <array>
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

/// The highest cap that a model takes.
inline constexpr int mostEpochs = 10'000'000;

/// A run's records: a column per metric, and a row per epoch. A longer run than `mostRows` keeps evenly
/// spaced epochs, and its last.
struct History {
    static constexpr int mostRows = 20'000;

    std::vector<std::string> metrics;
    Matrix values;
    std::vector<int> keptEpochs; ///< of each row, once some have gone

    void append(const EpochRecord& record);
    /// From 1.
    int epochOf(int row) const { return keptEpochs.empty() ? row + 1 : keptEpochs[row]; }
    int epochs() const { return epochOf(values.rows - 1); }
    /// A value for every epoch, on a straight line where none was kept. Empty if the run has no such metric.
    std::vector<float> series(const std::string& metric) const;
    /// As if the run had ended at this epoch.
    History upTo(int epoch) const;
    bool operator==(const History&) const = default;

private:
    /// Lets go of rows, as far as the budget asks, before this epoch's is added.
    void makeRoomFor(int epoch);
};

enum class Ending { Running, Completed, NoImprovement, Stopped, Diverged };

/// The words for the endings in JSON and in project files.
inline constexpr std::array endingKeys{"running", "completed", "no-improvement", "stopped", "diverged"};
std::string keyOf(Ending ending);

/// Whether a loop ends after an epoch, and why. A patience of 0 never runs out.
Ending endingAfter(bool goesOn, int epochsLeft, int epochsSinceBest, int patience);

/// How a training loop ended.
struct TrainingSummary {
    Ending ending = Ending::Running;
    int keptEpoch = 0; ///< whose state the results come from, from 1
    double seconds = 0;
    double scoringSeconds = 0;   ///< for all nodes, once trained; 0 if that is not a step of its own
    std::int64_t parameters = 0; ///< numbers that were learnt; 0 if they are not counted
    int hiddenUnits = 0;
    int deadUnits = 0; ///< those of them that are 0 for every node

    bool operator==(const TrainingSummary&) const = default;
};

/// Scores beside a run's main one, by the names of their columns: "score_low" and "score_high" bound a
/// credible interval, and a name that ends as in ":bought" is about that kind of abuse.
using OtherScores = std::map<std::string, std::vector<float>>;

/// A network's embedding of the run's watched nodes, after so many epochs.
struct Snapshot {
    int epoch = 0;
    Matrix embedding;
    Matrix centres; ///< a row per sphere
    std::vector<float> radii;

    bool operator==(const Snapshot&) const = default;
};

/// One training of one model, with its results.
struct Run {
    int id = 0; ///< from 1 within a project
    std::string model;
    std::map<std::string, std::string> settings;
    std::uint64_t seed = 0;
    std::string device;
    TrainingSummary summary;
    History history;
    std::optional<double> testAuc; ///< on held-out nodes; of a log, its sellers or else its reviewers

    PerKind<std::vector<float>> scores; ///< higher is more suspicious
    PerKind<OtherScores> otherScores;
    std::vector<Proposal> proposals; ///< the groups that it suspects
    std::map<std::string, Matrix> weights;
    Matrix embedding;  ///< a row per node, if the model has one
    Matrix map;        ///< the embedding's t-SNE
    int mapFitted = 0; ///< nodes that t-SNE was fitted on; the rest stand by their neighbours

    std::string name; ///< if the user gave it one
    Split split;
    int continues = 0;               ///< the run whose kept state it started from, if any
    std::vector<std::string> swept;  ///< the settings that its sweep varied
    std::vector<float> graphScores;  ///< of a graph's nodes, in place of `scores`
    std::vector<int> watched;        ///< sorted nodes: all, or a sample
    std::vector<Snapshot> snapshots; ///< in the order of their epochs
    /// How often the log has changed since. After a change it has only its settings, history,
    /// split and scores.
    int changesSince = 0;

    /// Those of either kind of dataset, by node. Empty while it trains.
    std::vector<float> nodeScores() const;
    void setNodeScores(const Dataset& dataset, std::vector<float> all);

    bool operator==(const Run&) const = default;
};

/// Throws InputError unless the run has these weights in this shape, where 0 stands for any number of
/// columns.
const Matrix& weightOf(const Run& run, const std::string& name, int rows, int columns = 0);

} // namespace lockstep
