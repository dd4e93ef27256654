#include "core/base/Error.h"
#include "core/base/Stopwatch.h"
#include "core/network/PrincipalAxes.h"
#include "core/network/Surroundings.h"
#include "core/project/EpochAucs.h"
#include "core/training/LabelRanker.h"
#include "core/training/Ranking.h"
#include "core/training/Registry.h"
#include "core/training/models/NetworkSettings.h"
#include <format>

namespace lockstep {
namespace {

using P = Parameter;

/// The labels that the trees learn from are cross-fitted, so their AUC is one of validation.
void addAucs(const std::string& name, const CrossFittedTrees& trees, std::span<const Label> labels,
             EpochRecord& record)
{
    const std::vector<float> logits = trees.watchedLogits();
    addAuc("validation", name, givenLabels(labels), logits, record);
    addAuc("held_out", name, labelsIn(labels, {Part::HeldOut}), logits, record);
}

/// `grow` adds a tree to each learner, and its AUCs to the record.
void boost(const TrainingContext& context, const std::function<void(EpochRecord&)>& grow, Run& run)
{
    const Stopwatch stopwatch;
    while (run.summary.ending == Ending::Running) {
        EpochRecord record;
        grow(record);
        run.summary.ending = endingAfter(context.observer(record),
                                         context.settings.whole("epochs") - ++run.summary.keptEpoch, 0, 0);
    }
    run.summary.seconds = stopwatch.seconds();
}

Matrix signalsOfGraph(const TrainingContext& context)
{
    constexpr int mostColumns = 128; // more are cut down to half as many components
    const bool usesFeatures = context.settings.text("use_features") == "yes";
    const bool usesSphere = context.settings.text("use_ocgnn") == "yes";
    if (!usesFeatures && !usesSphere)
        throw InputError(
            "boosted has nothing to learn from. On a graph, set use_features or use_ocgnn to yes.");
    const AttributedGraph& graph = context.inputs.graph();
    Matrix surroundings(graph.nodeCount(), 0);
    if (usesFeatures) {
        Matrix values =
            scaled(graph.features, isBagOfWords(graph.features) ? Scaling::Unit : Scaling::Standard);
        if (values.columns > mostColumns)
            values = projected(
                values, PrincipalAxes(values, mostColumns / 2, context.key, context.progress).asWeights());
        surroundings = surroundingsOf(neighbourMeans(graph), values);
    }
    Matrix distances(graph.nodeCount(), usesSphere ? 1 : 0);
    if (usesSphere)
        distances.values = context.blindRuns(contrastModel).graphScores;
    return sideBySide({&surroundings, &distances});
}

void trainOnGraph(const TrainingContext& context, Run& run)
{
    const std::vector<Label> taught = trainingLabels(run.split.labels);
    if (!areEnoughToLearnFrom(taught))
        throw InputError(std::format("On a graph, boosted takes at least {} normal and {} anomalous nodes to "
                                     "learn from. Use --protocol supervised, "
                                     "with enough labels.",
                                     fewestLabelsPerClass, fewestLabelsPerClass));
    const Matrix signals = signalsOfGraph(context);
    CrossFittedTrees trees(signals, context.inputs.dataset().graph->ids, taught, run.split.labels,
                           {context.settings.whole("depth"), context.settings.real("learning_rate"),
                            std::vector<bool>(signals.columns)},
                           context.key);
    boost(
        context,
        [&](EpochRecord& record) {
            trees.grow();
            addAucs("nodes", trees, run.split.labels, record);
        },
        run);
    run.graphScores = trees.logits();
}

void trainOnLog(const TrainingContext& context, Run& run)
{
    std::map<Kind, Learner> learners;
    for (const Kind kind : allKinds) {
        if (areEnoughToLearnFrom(context.labels[kind]) && hasBothClasses(givenLabels(context.labels[kind])))
            learners.try_emplace(kind, kind, context.inputs, context.blindRuns, context.settings,
                                 givenLabels(context.labels[kind]), context.key, context.progress);
        else
            run.scores[kind] =
                rank(kind, context.inputs, ringsForJudging(kind, context.inputs, context.progress),
                     &context.blindRuns(defaultSphereModel))
                    .score;
    }

    const auto grow = [&](EpochRecord& record) {
        for (auto& [kind, learner] : learners) {
            learner.trees.grow();
            addAucs(keyOf(kind), learner.trees, context.labels[kind], record);
        }
    };
    if (learners.empty())
        run.summary.ending = Ending::Completed;
    else
        boost(context, grow, run);
    for (const auto& [kind, learner] : learners)
        run.scores[kind] = learner.trees.logits();
}

Model boostedModel()
{
    const P::Choice yesOrNo{{"yes", "no"}};
    return {
        .name = "boosted",
        .summary = "Boosted trees that learn from the labels; a kind with too few is ranked without them",
        .parameters = {{"epochs", "200", P::Whole{1, mostEpochs}, "Trees in each fold"},
                       {"patience", "0", P::Whole{0, 0},
                        "It never stops early, as a label would then steer its own score"},
                       {"depth", "4", P::Whole{1, 12}, "Of each tree"},
                       {"learning_rate", "0.05", P::Real{0.001, 1}, "The share of each tree that is added"},
                       {"use_features", "yes", yesOrNo, "Learn from behaviour, and from that of partners"},
                       {"use_seeds", "yes", yesOrNo, "Learn from meetings and rings", P::log},
                       {"use_ocgnn", "yes", yesOrNo,
                        "Learn from " + defaultSphereModel + " or, on a graph, " + contrastModel +
                            ", trained without labels"},
                       {"use_cp", "yes", yesOrNo, "Learn from cp, trained without labels", P::log}},
        .train = [](const TrainingContext& context,
                    Run& run) { (context.inputs.dataset().log ? trainOnLog : trainOnGraph)(context, run); },
        .usesBackend = false,
        .takesGraphs = true};
}

} // namespace

std::vector<Model> declareBoostedModel()
{
    return {boostedModel()};
}

} // namespace lockstep
