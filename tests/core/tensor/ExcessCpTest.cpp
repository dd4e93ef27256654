// The default CP, which explains only what is beyond chance.

#include "../analysis/Projects.h"
#include "../evidence/Campaigns.h"
#include "core/analysis/tables/Tables.h"
#include "core/training/Components.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace excess_cp_test {

using namespace lockstep;

namespace {

Project trainedOn(const Dataset& dataset, const std::string& protocol = {})
{
    CpuBackend backend;
    Trainer trainer(projectOf(dataset), backend, {});
    trainer.train(findModel(tensorModel), findModel(tensorModel).settings({}, {}), 1, {protocol});
    return trainer.project();
}

Dataset datasetOf(const Reviews& reviews)
{
    return {std::make_shared<const ReviewLog>(logOf(reviews))};
}

/// The first 50 of 100 sellers each hire a dozen accounts from a pool.
Dataset thinMarket()
{
    RandomStream random{RandomKey(4)};
    Reviews reviews;
    for (const std::string& account : names("u", 5000))
        for (int left = random.chance(0.1) ? 2 : 1; left > 0; --left)
            reviews.push_back(reviewOf(account, random.below(200), 5, random.below(730)));
    for (int seller = 0; seller < 50; ++seller)
        for (int review = 0; review < 12; ++review)
            reviews.push_back(reviewOf(std::format("paid{}", random.below(200)), 2 * seller, 5,
                                       10 * seller + random.below(150)));
    Dataset dataset = datasetOf(reviews);
    for (int seller = 0; seller < 100; ++seller)
        dataset.labels.sellers.push_back(
            {entityIn(*dataset.log, Kind::Seller, std::format("s{}", seller)).index, seller < 50});
    splitLabels(dataset.labels.sellers, dataset.log->sellerIds);
    return dataset;
}

} // namespace

class ExcessCpTest : public QObject {
    Q_OBJECT

private slots:
    void itsHeaviestComponentIsTheRingHoweverThatIsStaggered()
    {
        QVERIFY(rc::check([strangers = crowd(3000)] {
            const Campaign campaign{.accounts = *rc::gen::inRange(10, 30),
                                    .products = 8,
                                    .firstDay = *rc::gen::inRange(0, 300),
                                    .daysBetweenProducts = *rc::gen::inRange(0, 50)};
            const Project project = trainedOn(datasetOf(with(strangers, campaign)));
            std::vector<std::string> found =
                gather(project.log().reviewerIds, project.run(1).proposals.at(0).reviewers);
            RC_ASSERT(std::ranges::count(found, 'x', [](const std::string& id) { return id[0]; }) ==
                      campaign.accounts);
            RC_ASSERT(countOf(found) <= campaign.accounts + 2);
        }));
    }

    void strangersAndASaleGiveNoComponent()
    {
        const Project project = trainedOn(datasetOf(with(crowd(), {.accounts = 200, .products = 1})));
        QVERIFY(project.run(1).proposals.empty());
        QVERIFY(!componentsOf(project.run(1), project.log(), nullptr).at(0).isOn);
    }

    void aSmearRaisesItsAccountsAndNotItsTargets()
    {
        const Project project = trainedOn(datasetOf(with(crowd(), {.stars = 1})));
        QCOMPARE_GT(project.run(1).scores.reviewers[entityIn(project.log(), Kind::Reviewer, "x0").index], 1);
        QCOMPARE(project.run(1).scores.sellers[entityIn(project.log(), Kind::Seller, "s0").index], 0.0F);
    }

    void labelsRevealAThinMarketAndHeldOutOnesChangeNothing()
    {
        Dataset dataset = thinMarket();
        const Run run = trainedOn(dataset).run(1);
        QCOMPARE_GT(run.testAuc.value_or(0), 0.9);
        QCOMPARE_GT(run.testAuc.value_or(0),
                    trainedOn(dataset, "unsupervised").run(1).testAuc.value_or(1) + 0.1);
        for (Label& label : dataset.labels.sellers)
            label.abusive = label.abusive != (label.part != Part::Training);
        QVERIFY(trainedOn(dataset).run(1).scores == run.scores);
    }

    void itsFactorsAreExportedByTheirIds()
    {
        const Project project = trainedOn(datasetOf(with(crowd(), {})));
        std::map<std::string, std::vector<std::string>> leading;
        for (const Loading& loading : loadingsOf(project.run(1), project.log()))
            if (loading.component == 1 && loading.value >= 0.5)
                leading[loading.mode].push_back(loading.id);
        QCOMPARE(leading["seller"], names("s", 3));
        QCOMPARE(leading["rating"], std::vector<std::string>{"5"});
        QCOMPARE(leading["week"].back(), "1970-10-29");
        QCOMPARE_GT(makeTable(project, "factors").rows(), 12);
    }
};

const Suite<ExcessCpTest> suite;

} // namespace excess_cp_test

#include "ExcessCpTest.moc"
