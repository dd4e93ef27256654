// Whole runs of logistic CP under each of its inferences.

#include "PlantedRings.h"
#include "core/base/Parallel.h"
#include "core/eval/Auc.h"
#include "core/tensor/CpChain.h"
#include "tests/support/Suite.h"

namespace cp_inference_test {

using namespace lockstep;
using namespace lockstep::planted;

namespace {

/// Under the model's defaults, but for the number of epochs.
Training trainingBy(Inference inference, int epochs, Labels labels = {})
{
    Training training{.labels = std::move(labels), .rank = 3};
    CpOptions& options = training.options;
    options.inference = inference;
    options.epochs = epochs;
    options.learningRate = 0.01F;
    options.forgetting = 0.6F;
    options.burnIn = 0.5F;
    if (inference == Inference::Gibbs) {
        options.cellWeight = 4;
        options.factorScale = 0.0003F;
    }
    return training;
}

/// Both rings are abusive, and their sellers in different ways. Every third label is held out.
Labels fullLabels()
{
    const auto partOf = [](int entity) { return entity % 3 == 0 ? Part::HeldOut : Part::Training; };
    Labels labels;
    for (const int seller : between(0, productCount)) {
        Label& label = labels.sellers.emplace_back(Label{seller, seller < 2 * ringProducts, partOf(seller)});
        if (label.abusive)
            label.abuses = {seller < ringProducts ? "bought" : "swapped"};
    }
    for (const int reviewer : between(0, accountCount))
        labels.reviewers.push_back({reviewer, reviewer < 2 * ringSize, partOf(reviewer)});
    return labels;
}

const std::vector<float>& scoresOf(const CpResult& result, const Target& target)
{
    return target.abuse.empty() ? result.scores[target.kind]
                                : result.otherScores[target.kind].at("score" + target.suffix());
}

bool allFinite(const std::vector<float>& values)
{
    return !values.empty() && std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

} // namespace

class CpInferenceTest : public QObject {
    Q_OBJECT

    static void addInferences()
    {
        QTest::addColumn<Inference>("inference");
        QTest::addColumn<int>("epochs");
        QTest::newRow("natural") << Inference::Natural << 20;
        QTest::newRow("sgd") << Inference::Sgd << 30;
        QTest::newRow("em") << Inference::Em << 20;
        QTest::newRow("gibbs") << Inference::Gibbs << 30;
    }

private slots:
    void cleanup() { setThreadCount(0); }

    void findsTheRingsWithoutLabels_data() { addInferences(); }

    void findsTheRingsWithoutLabels()
    {
        QFETCH(const Inference, inference);
        QFETCH(const int, epochs);
        Training training = trainingBy(inference, epochs);
        const CpResult result = training.train();
        QCOMPARE(result.summary.ending, Ending::Completed);
        QCOMPARE(result.summary.keptEpoch, epochs);
        const std::vector<float> loss = training.history.series("loss");
        QCOMPARE_LT(loss.back(), std::min(loss.front(), std::numbers::ln2_v<float> - 0.01F));
        // The start has about 0.45. Gibbs keeps its zeros, and with them their noise.
        const bool isGibbs = inference == Inference::Gibbs;
        QCOMPARE_GT(bestMatch(result.factors, 0), isGibbs ? 0.7 : 0.9);
        QCOMPARE_GT(bestMatch(result.factors, 1), isGibbs ? 0.7 : 0.9);
        QCOMPARE_GT(areaUnderRoc(result.scores.reviewers, between(0, 40), between(40, accountCount)), 0.95);
        QCOMPARE_GT(areaUnderRoc(result.scores.sellers, between(0, 24), between(24, productCount)),
                    isGibbs ? 0.85 : 0.95);

        QCOMPARE_LT(std::abs(result.factors.weights(0, training.rank)), 1e-3F);
        for (const Matrix& factor : result.factors.modes) {
            QCOMPARE_GE(std::ranges::min(factor.values), 0.0F);
            QCOMPARE_LE(std::ranges::max(factor.values), 1.0F);
        }
        QCOMPARE(countOf(result.otherScores.sellers), isGibbs ? 2 : 0);
    }

    void learnsEveryTargetAndReportsItsAucs_data() { addInferences(); }

    void learnsEveryTargetAndReportsItsAucs()
    {
        QFETCH(const Inference, inference);
        QFETCH(const int, epochs);
        Training training = trainingBy(inference, epochs, fullLabels());
        const CpResult result = training.train();
        QCOMPARE(training.history.metrics,
                 (std::vector<std::string>{"loss", "training_auc_sellers", "held_out_auc_sellers",
                                           "training_auc_sellers:bought", "held_out_auc_sellers:bought",
                                           "training_auc_sellers:swapped", "held_out_auc_sellers:swapped",
                                           "training_auc_reviewers", "held_out_auc_reviewers"}));
        QCOMPARE(countOf(result.targets), 4);
        for (const Target& target : targetsOf(training.labels)) {
            for (const auto& [prefix, part] :
                 {std::pair{"training_auc_", Part::Training}, {"held_out_auc_", Part::HeldOut}}) {
                const auto [abusive, honest] = entitiesByClass(labelsIn(target.labels, {part}));
                QCOMPARE_GT(areaUnderRoc(scoresOf(result, target), abusive, honest), 0.9);
                QCOMPARE_GT(training.history.series(prefix + target.name()).back(), 0.9F);
            }
        }
        const OtherScores& kinds = result.otherScores.sellers;
        QCOMPARE_GT(areaUnderRoc(kinds.at("score:bought"), between(0, 12), between(12, 24)), 0.95);
        QCOMPARE_GT(areaUnderRoc(kinds.at("score:swapped"), between(12, 24), between(0, 12)), 0.95);
    }

    void theLastAucsAreThoseOfTheScores_data() { addInferences(); }

    /// Some labels are wrong, so that the AUCs differ from one another and from epoch to epoch.
    void theLastAucsAreThoseOfTheScores()
    {
        QFETCH(const Inference, inference);
        Training training = trainingBy(inference, 4, fullLabels());
        for (const Kind kind : allKinds)
            for (Label& label : training.labels[kind])
                if (label.entity % 7 == 0 && !label.abusive)
                    label = {label.entity, true, label.part, {label.entity % 2 == 0 ? "bought" : "swapped"}};
        const CpResult result = training.train();
        QCOMPARE(countOf(result.targets), 6);
        for (const Target& target : targetsOf(training.labels)) {
            for (const auto& [prefix, part] :
                 {std::pair{"training_auc_", Part::Training}, {"held_out_auc_", Part::HeldOut}}) {
                const auto [abusive, honest] = entitiesByClass(labelsIn(target.labels, {part}));
                QCOMPARE(training.history.series(prefix + target.name()).back(),
                         static_cast<float>(areaUnderRoc(scoresOf(result, target), abusive, honest)));
            }
        }
    }

    void dependsOnTheSeedButNotOnThreadsOrHeldOutLabels_data() { addInferences(); }

    void dependsOnTheSeedButNotOnThreadsOrHeldOutLabels()
    {
        QFETCH(const Inference, inference);
        Training training = trainingBy(inference, 3, fullLabels());
        setThreadCount(1);
        const CpResult first = training.train();
        const History history = training.history;
        setThreadCount(0);
        QVERIFY(sameState(training.train(), first));
        QVERIFY(training.history == history);

        for (const Kind kind : allKinds)
            for (Label& label : training.labels[kind])
                if (label.part == Part::HeldOut)
                    label = {label.entity, !label.abusive, label.part,
                             std::vector<std::string>(label.abusive ? 0 : 1, "other")};
        QVERIFY(sameState(training.train(), first));
        QVERIFY(training.history.series("held_out_auc_sellers") != history.series("held_out_auc_sellers"));

        training.seed = 2;
        QVERIFY(training.train().scores != first.scores);
    }

    void gibbsBoundsEveryScore()
    {
        for (const Labels& labels : {Labels(), fullLabels()}) {
            Training training = trainingBy(Inference::Gibbs, 12, labels);
            training.options.burnIn = 0.2F; // which leaves the fewest draws that give an interval
            const CpResult result = training.train();
            QCOMPARE(countOf(result.otherScores.sellers), labels.sellers.empty() ? 2 : 8);
            std::vector<Target> targets = targetsOf(labels);
            if (targets.empty())
                targets = {{Kind::Seller}, {Kind::Reviewer}};
            for (const Target& target : targets) {
                const std::vector<float>& scores = scoresOf(result, target);
                const std::vector<float>& low =
                    result.otherScores[target.kind].at("score_low" + target.suffix());
                const std::vector<float>& high =
                    result.otherScores[target.kind].at("score_high" + target.suffix());
                QCOMPARE(countOf(scores), target.kind == Kind::Seller ? productCount : accountCount);
                QVERIFY(low != high);
                QVERIFY(std::ranges::equal(low, scores, std::less_equal()));
                QVERIFY(std::ranges::equal(scores, high, std::less_equal()));
            }
        }
    }

    void gibbsAveragesTheDrawsAfterItsBurnIn()
    {
        Training training = trainingBy(Inference::Gibbs, 4, fullLabels());
        training.options.patience = 1; // which it ignores
        const CpResult result = training.train();
        QCOMPARE(result.summary.ending, Ending::Completed);
        QVERIFY(result.otherScores.reviewers.empty()); // two draws are too few for an interval

        // A run that stops within its burn-in gives its last draw.
        training.options.epochs = 100;
        std::vector<CpResult> draws(2);
        for (const int index : {0, 1}) {
            training.stopAfter = 3 + index;
            draws[index] = training.train();
            QCOMPARE(draws[index].summary.ending, Ending::Stopped);
        }
        for (const int reviewer : between(0, accountCount)) {
            const float mean =
                (draws[0].scores.reviewers[reviewer] + draws[1].scores.reviewers[reviewer]) / 2;
            QCOMPARE_LT(std::abs(result.scores.reviewers[reviewer] - mean), 1e-5F);
            QCOMPARE_LT(
                std::abs(result.factors.modes[0](reviewer, 0) -
                         (draws[0].factors.modes[0](reviewer, 0) + draws[1].factors.modes[0](reviewer, 0)) /
                             2),
                1e-6F);
        }

        const Matrix& coefficients = draws[0].targets.at("reviewers");
        const std::span<const float> row = draws[0].factors.modes[0].row(0);
        const float logit = std::inner_product(row.begin(), row.end(), coefficients.values.begin(),
                                               coefficients.values.back());
        QCOMPARE_LT(std::abs(draws[0].scores.reviewers[0] - logit), 1e-5F);
    }

    void theTwoClassesOfLabelsWeighTheSame()
    {
        CpuBackend backend;
        const DeviceMatrix factor = backend.zeros(7, 2);
        const Target target{.labels = {{0, true},
                                       {1, false},
                                       {2, false, Part::Validation},
                                       {3, true, Part::HeldOut},
                                       {5, false},
                                       {6, false}}};
        const auto votesOf = [&](float labelWeight, bool wholeVotes) {
            EpochMetrics readings(backend, DeviceTarget::readingCount);
            return backend.download(
                DeviceTarget(backend, readings, target, factor, labelWeight, wholeVotes).operands().votes);
        };
        QCOMPARE(votesOf(2, false), (std::vector<float>{4, -4 / 3.0F, 0, 0, 0, -4 / 3.0F, -4 / 3.0F}));
        QCOMPARE(votesOf(0.75F, true), (std::vector<float>{2, -1, 0, 0, 0, -1, -1}));
    }

    void aRunThatDivergesKeepsItsStateOfLowestLoss_data()
    {
        QTest::addColumn<float>("rate");
        QTest::addColumn<bool>("atOnce");
        QTest::newRow("at once") << 10.0F << true;
        QTest::newRow("later") << 0.2F << false;
    }

    void aRunThatDivergesKeepsItsStateOfLowestLoss()
    {
        QFETCH(const float, rate);
        QFETCH(const bool, atOnce);
        Training training = trainingBy(Inference::Sgd, 100, fullLabels());
        training.options.range = FactorRange::Signed;
        training.options.zeros = Zeros::Uniform;
        training.options.learningRate = rate;
        const CpResult result = training.train();
        QCOMPARE(result.summary.ending, Ending::Diverged);
        QCOMPARE(training.history.epochs() == 0, atOnce);
        for (const Target& target : targetsOf(training.labels))
            QVERIFY(allFinite(scoresOf(result, target)));

        const int kept = result.summary.keptEpoch;
        if (atOnce) {
            QCOMPARE(kept, 0);
            QVERIFY(result.factors.modes ==
                    initialFactors(training.tensor, training.rank, {}, RandomKey(training.seed)).modes);
            return;
        }
        const std::vector<float> loss = training.history.series("loss");
        QVERIFY(allFinite(loss));
        QCOMPARE_LE(kept, countOf(loss));
        QCOMPARE(loss[kept - 1], std::ranges::min(loss));
        training.options.epochs = kept;
        QVERIFY(sameState(training.train(), result));
    }
};

const Suite<CpInferenceTest> suite;

} // namespace cp_inference_test

#include "CpInferenceTest.moc"
