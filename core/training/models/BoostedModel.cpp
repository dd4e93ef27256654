#include "core/base/Stopwatch.h"
#include "core/eval/Auc.h"
#include "core/training/LabelRanker.h"
#include "core/training/Ranking.h"
#include "core/training/Registry.h"

namespace lockstep {
namespace {

using P = Parameter;

/// The labels that the trees learn from are cross-fitted, so their AUC is one of validation.
void addAucs(Kind kind, const Learner& learner, std::span<const Label> labels, EpochRecord& record)
{
    const std::vector<float> logits = learner.trees.watchedLogits();
    for (const auto& [part, chosen] :
         {std::pair{"validation", givenLabels(labels)}, {"held_out", labelsIn(labels, {Part::HeldOut})}}) {
        const auto [abusive, honest] = entitiesByClass(chosen);
        if (hasBothClasses(chosen))
            record.emplace_back(part + ("_auc_" + keyOf(kind)), areaUnderRoc(logits, abusive, honest));
    }
}

void trainBoosted(const TrainingContext& context, Run& run)
{
    std::map<Kind, Learner> learners;
    for (const Kind kind : allKinds) {
        if (areEnoughToLearnFrom(context.labels[kind]))
            learners.try_emplace(kind, kind, context.inputs, context.blindRuns, context.settings,
                                 givenLabels(context.labels[kind]), context.key, context.progress);
        else
            run.scores[kind] =
                rank(kind, context.inputs, ringsForJudging(kind, context.inputs, context.progress),
                     &context.blindRuns(defaultSphereModel))
                    .score;
    }

    const Stopwatch stopwatch;
    run.summary.ending = Ending::Completed;
    while (!learners.empty() && run.summary.ending == Ending::Completed &&
           run.summary.keptEpoch < context.settings.whole("epochs")) {
        EpochRecord record;
        for (auto& [kind, learner] : learners) {
            learner.trees.grow();
            addAucs(kind, learner, context.labels[kind], record);
        }
        ++run.summary.keptEpoch;
        if (!context.observer(record))
            run.summary.ending = Ending::Stopped;
    }
    run.summary.seconds = stopwatch.seconds();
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
                       {"use_seeds", "yes", yesOrNo, "Learn from meetings and rings"},
                       {"use_ocgnn", "yes", yesOrNo,
                        "Learn from " + defaultSphereModel + ", trained without labels"},
                       {"use_cp", "yes", yesOrNo, "Learn from cp, trained without labels"}},
        .train = trainBoosted,
        .usesBackend = false};
}

} // namespace

std::vector<Model> declareBoostedModel()
{
    return {boostedModel()};
}

} // namespace lockstep
