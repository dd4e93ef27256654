#include "core/project/OneClassTask.h"
#include "tests/support/Graphs.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace split_test {

using namespace lockstep;

namespace {

int countIn(const Split& split, Part part, bool abusive)
{
    return countOf(filtered(labelsIn(split.labels, {part}),
                            [&](const Label& label) { return label.abusive == abusive; }));
}

/// Reviewer i writes review i on day i, and every third is abusive.
Dataset labelledLog()
{
    std::vector<DatedReview> reviews(120);
    Dataset dataset;
    for (int i = 0; i < countOf(reviews); ++i) {
        reviews[i] = {std::format("r{:03}", i), "p", 5, i};
        dataset.labels.reviewers.push_back({i, i % 3 == 0});
    }
    dataset.log = std::make_shared<const ReviewLog>(logOf(reviews));
    return dataset;
}

} // namespace

class SplitTest : public QObject {
    Q_OBJECT

private slots:
    void aGraphIsSplitAsInThePaper()
    {
        const Dataset dataset = plantedDataset(350, 150);
        const Split split = makeSplit(dataset, "", 1);
        QCOMPARE(split.name(), "random 1");
        QCOMPARE(countIn(split, Part::Training, false), 120);
        QCOMPARE(countIn(split, Part::Training, true), 0);
        for (const bool abusive : {false, true}) {
            QCOMPARE(countIn(split, Part::Validation, abusive), 30);
            QCOMPARE(countIn(split, Part::HeldOut, abusive), 50);
        }
        QVERIFY(makeSplit(dataset, "random", 1) == split);
        QVERIFY(makeSplit(dataset, "random", 2).labels != split.labels);
    }

    void noNodeIsInTwoPartsAndNoAnomalyTrains()
    {
        QVERIFY(rc::check([] {
            const int anomalies = *rc::gen::inRange(1, 60);
            const Dataset dataset = plantedDataset(anomalies + *rc::gen::inRange(2, 60), anomalies);
            const OneClassTask task =
                oneClassTasks(dataset, makeSplit(dataset, "", *rc::gen::inRange(1, 99))).front();
            RC_ASSERT(task.heldOut.hasBoth() && std::ranges::min(task.training) >= anomalies);
            std::vector<int> all = task.training;
            for (const LabelledNodes& part : {task.validation, task.heldOut}) {
                append(all, part.anomalous);
                append(all, part.normal);
            }
            std::ranges::sort(all);
            RC_ASSERT(std::ranges::adjacent_find(all) == all.end());
        }));
    }

    void aFixedSplitComesFirstAndIsTakenAsItIs()
    {
        Dataset dataset = plantedDataset();
        VERIFY_CONTAINS(inputErrorOf([&] { makeSplit(dataset, "fixed", 1); }), "--split-file");
        VERIFY_CONTAINS(inputErrorOf([&] { makeSplit(dataset, "time", 1); }), "Use random");
        dataset.fixedParts = {{3, Part::HeldOut}, {100, Part::Training}};
        const Split split = makeSplit(dataset, "", 7);
        QCOMPARE(split.name(), "fixed");
        QCOMPARE(split.labels, (std::vector<Label>{{3, true, Part::HeldOut}, {100, false, Part::Training}}));
    }

    void aFixedSplitHoldsWithoutLabelsToo()
    {
        Dataset dataset{
            .graph = std::make_shared<ImportedGraph>(ImportedGraph{.ids = std::vector<std::string>(10)})};
        dataset.fixedParts = {{3, Part::HeldOut}, {4, Part::Training}, {7, Part::Training}};
        QCOMPARE(oneClassTasks(dataset, makeSplit(dataset, "fixed", 1))[0].training, (std::vector{4, 7}));
        QCOMPARE(countOf(oneClassTasks(dataset, makeSplit(dataset, "random", 1))[0].training), 10);
    }

    void byTimeTheNewestAreTested()
    {
        const Dataset dataset = labelledLog();
        const Labels labels = labelsUnder(dataset, makeSplit(dataset, "time", 1));
        QCOMPARE(countOf(labels.reviewers), 120);
        for (const Label& label : labels.reviewers)
            QCOMPARE(label.part, label.entity >= 90   ? Part::HeldOut
                                 : label.entity >= 72 ? Part::Validation
                                                      : Part::Training);
    }

    void byRingNoRingIsDivided()
    {
        const Dataset dataset = labelledLog();
        std::vector<Ring> rings(8);
        for (int review = 0; review < 120; review += 3)
            rings[review / 15].reviews.push_back(review);
        for (const std::uint64_t seed : {1, 2, 3}) {
            const Split split = makeSplit(dataset, "ring", seed, rings);
            const Labels labels = labelsUnder(dataset, split);
            for (const Ring& ring : rings)
                for (const int review : ring.reviews)
                    QCOMPARE(labels.reviewers[review].part, labels.reviewers[ring.reviews.front()].part);
            QCOMPARE(countIn(split, Part::HeldOut, true), 10);
        }
    }
};

const Suite<SplitTest> suite;

} // namespace split_test

#include "SplitTest.moc"
