#include "core/training/ImportedRun.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/graphs/NodeValues.h"
#include "core/training/RunMeasures.h"

#include <format>

namespace lockstep {

Run importedRun(const Project& project, const ImportOptions& file, const RunOptions& options,
                std::uint64_t seed)
{
    const Dataset& dataset = *project.dataset;
    std::vector<float> scores = readScores(dataset, file);
    ModelInputs inputs(project.dataset);
    Run run{.id = project.nextRunId(),
            .model = importedModel,
            .seed = seed,
            .device = "another tool",
            .summary = {Ending::Completed},
            .name = file.scores.stem().string(),
            .split = inputs.split(options.split, options.seedOfSplit(seed), {})};
    // A tool may score only one kind. Any other gap in the test would flatter it or harm it.
    const auto isMissing = [&](int node) { return std::isnan(scores[node]); };
    for (const OneClassTask& task : oneClassTasks(dataset, run.split)) {
        if (std::ranges::all_of(task.nodes, isMissing))
            std::erase_if(run.split.labels, [&](const Label& label) {
                return std::ranges::binary_search(task.nodes, label.entity);
            });
    }
    for (const Label& label : labelsIn(run.split.labels, {Part::HeldOut}))
        if (isMissing(label.entity))
            throw InputError(std::format("{} has no score for {}, which is in the test of the split “{}”. "
                                         "Score every node, or name the split that the tool used.",
                                         file.scores.filename().string(),
                                         inQuotes(dataset.nodeId(label.entity)), run.split.name()));
    float lowest = INFINITY;
    for (const float score : scores)
        lowest = std::fmin(lowest, score);
    std::ranges::replace_if(scores, [](float score) { return std::isnan(score); }, lowest);
    run.setNodeScores(dataset, std::move(scores));
    run.testAuc = testAucOf(dataset, run);
    return run;
}

} // namespace lockstep
