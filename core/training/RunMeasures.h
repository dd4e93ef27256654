#pragma once

// These functions evaluate and compare runs: their measures on the held-out nodes, the warnings about their
// training, and which of them are repeats or belong to one sweep.

#include "core/project/OneClassTask.h"
#include "core/project/Project.h"

namespace lockstep {

/// What the run of another tool's scores has for its model.
inline const std::string importedModel = "imported";

/// A run that another project's model scored has this among its settings.
inline const std::string appliedSetting = "applied";

/// On the held-out nodes of the run's own split. Tied scores share their places. Where a protocol
/// draws the two classes at different rates, they are weighed back to their shares among all labels.
struct TestMeasures {
    double auc = 0;
    double averagePrecision = 0;
    int k = 0; ///< the number of held-out anomalies
    double recallAtK = 0;
    double chance = 0; ///< the anomalies' share, which random scores get for those two
};

/// Nothing while it trains, or unless both classes are held out.
std::optional<TestMeasures> testMeasuresOf(const Dataset& dataset, const Run& run);
std::optional<double> testAucOf(const Dataset& dataset, const Run& run);

/// What to choose between runs by. Nothing unless both classes validate.
std::optional<double> validationAucOf(const Dataset& dataset, const Run& run);
/// The repeats with the highest mean of that. Empty if none has it.
std::vector<const Run*> bestOnValidation(const Dataset& dataset, std::span<const Run* const> runs);

/// The points (false positive rate, recall, precision) from the highest threshold down.
struct TestPoint {
    float falseRate = 0;
    float recall = 0;
    float precision = 0;
};
std::vector<TestPoint> testCurveOf(const Dataset& dataset, const Run& run);

/// A warning for each setting that was changed or swept, and had no effect.
std::vector<std::string> idleSettingsOf(const Run& run);

/// What has gone wrong in a run, finished or not, and what to try. No held-out label has a part in it.
std::vector<std::string> warningsOf(const Run& run);

/// Whether they differ only by their seeds.
bool areRepeats(const Run& first, const Run& second);
/// The runs, with the repeats of each together, in the order of the first of each.
std::vector<std::vector<const Run*>> groupedRepeats(std::span<const Run* const> runs);
/// The settings that do not have one value in all the runs that have them.
std::vector<std::string> differingSettings(std::span<const Run* const> runs);
/// The runs of its sweep: those that differ from it only in the swept settings and their seeds.
std::vector<const Run*> sweepOf(const Project& project, const Run& run);

struct MeanAndSpread {
    double mean = 0;
    double spread = 0; ///< the standard deviation; 0 of a single value
};
MeanAndSpread meanAndSpreadOf(std::span<const double> values);

} // namespace lockstep
