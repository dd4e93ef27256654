#include "core/training/models/Detectors.h"

#include "core/base/Stopwatch.h"
#include "core/baselines/DeepWalk.h"
#include "core/project/OneClassTask.h"
#include "core/training/models/NetworkSettings.h"

namespace lockstep {
namespace {

using P = Parameter;

void trainDetector(Fit fit, const TrainingContext& context, Run& run)
{
    const Matrix points = pointsOf(context, run, run.summary.seconds);
    std::vector<float> scores(points.rows);
    for (const OneClassTask& task : oneClassTasks(context.inputs.dataset(), run.split)) {
        const Stopwatch fitting;
        const FittedDetector detector = fit(context, points, task.training);
        run.summary.seconds += fitting.seconds();
        const Stopwatch scoring;
        const std::vector<float> own = detector.score();
        run.summary.scoringSeconds += scoring.seconds();
        run.summary.parameters += detector.parameters;
        for (const int node : task.nodes)
            scores[node] = own[node];
    }
    run.summary.ending = Ending::Completed;
    run.setNodeScores(context.inputs.dataset(), std::move(scores));
}

} // namespace

std::vector<Parameter> withInput(std::vector<Parameter> parameters)
{
    const DeepWalkOptions usual;
    parameters.insert(parameters.begin(),
                      {"input", "raw", P::Choice{{"raw", "deepwalk", "both"}},
                       "The nodes' features, their DeepWalk embedding, or the two side by side"});
    parameters.insert(
        parameters.end(),
        {{"walks", std::to_string(usual.walks), P::Whole{1, 1000}, "DeepWalk's walks from each node",
          "input!=raw"},
         {"walk_steps", std::to_string(usual.steps), P::Whole{2, 1000}, "The length of each", "input!=raw"},
         {"walk_window", std::to_string(usual.window), P::Whole{1, 100},
          "How far apart in a walk two nodes still count as near", "input!=raw"},
         {"walk_dimensions", std::to_string(usual.dimensions), P::Whole{1, 1024}, "Of DeepWalk's embedding",
          "input!=raw"}});
    return parameters;
}

Matrix pointsOf(const TrainingContext& context, const Run& run, double& seconds)
{
    const Settings& settings = context.settings;
    if (settings.text("input") == "raw")
        return scaledGraph(context, Scaling::Unit).features;
    const DeepWalkOptions options{settings.whole("walks"), settings.whole("walk_steps"),
                                  settings.whole("walk_window"), settings.whole("walk_dimensions")};
    const RandomKey key = RandomKey(run.seed).fork("deepwalk");
    const ModelInputs::Walked& walked = context.inputs.walked(
        key.fork(options.walks).fork(options.steps).fork(options.window).fork(options.dimensions).bits(0),
        [&] {
            return scaled(deepWalk(context.inputs.graph(), options, key, context.progress), Scaling::Unit);
        });
    seconds += walked.seconds;
    if (settings.text("input") == "deepwalk")
        return walked.embedding;
    const Matrix features = scaledGraph(context, Scaling::Unit).features;
    return sideBySide({&features, &walked.embedding});
}

Model detectorModel(const std::string& name, const std::string& summary, std::vector<Parameter> parameters,
                    Fit fit)
{
    parameters.push_back(featuresParameter());
    parameters.back().needs = "input!=deepwalk";
    return {.name = name,
            .summary = summary,
            .parameters = withInput(std::move(parameters)),
            .train = std::bind_front(trainDetector, fit),
            .usesBackend = false,
            .takesGraphs = true};
}

} // namespace lockstep
