#include "Projects.h"
#include "core/casework/FindingsIndex.h"
#include "core/sample/Marketplace.h"
#include "tests/support/Logs.h"
#include "tests/support/Recovery.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace analysis_test {

using namespace lockstep;

namespace {

const AnalysisOptions quick{.settings = {{"oc-anchored", {{"epochs", "12"}}}, {"cp", {{"epochs", "3"}}}}};

bool allFinite(const std::vector<float>& values)
{
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

    CpuBackend m_backend;
    Marketplace m_marketplace = generateMarketplace({.reviews = 5000, .seed = 2});
    Project m_analysed;
    std::vector<Project> m_updates;

private slots:
    void initTestCase()
    {
        m_analysed = analyze(projectOf(m_marketplace.dataset), m_backend, quick,
                             {.onUpdate = [&](const Project& project) { m_updates.push_back(project); }});
    }

    void flagsThePlantedAndSparesTheTargets()
    {
        const FindingsIndex findings(m_analysed.dataset, m_analysed.findings);
        const ReviewLog& log = findings.log();
        std::set<std::string> culprits;
        QVERIFY(!m_marketplace.truth.empty());
        for (const PlantedRing& ring : m_marketplace.truth)
            if (!ring.attack)
                culprits.insert(ring.sellers.begin(), ring.sellers.end());
        QCOMPARE_GE(bestMatch(log, m_analysed.findings->rings, m_marketplace.truth[0].reviewers).f1, 0.8);
        QCOMPARE_GT(findings.flaggedCount(Kind::Seller), 0);
        for (int place = 0; place < findings.flaggedCount(Kind::Seller); ++place)
            QVERIFY(culprits.contains(log.sellerIds[findings.order(Kind::Seller)[place]]));
    }

    void publishesRingsBeforeTheSlowModelsAndCurvesAsTheyGrow()
    {
        const auto first =
            std::ranges::find_if(m_updates, [](const Project& update) { return update.findings != nullptr; });
        QVERIFY(first != m_updates.end());
        QCOMPARE(first->runs.size(), 1U);
        QVERIFY(!first->findings->complete && !first->findings->rings.empty());
        QVERIFY(std::ranges::any_of(m_updates, [](const Project& update) {
            return update.runs.back()->summary.ending == Ending::Running &&
                   update.runs.back()->history.epochs() == 1;
        }));
        QVERIFY(m_analysed.findings->complete);
        QCOMPARE(m_analysed.findings->runs, (std::vector{1, 2, 3}));
        QCOMPARE(m_analysed.embeddingRun()->map.rows, m_analysed.log().nodeCount());
    }

    void noModelSeesAHeldOutLabel()
    {
        // The models ignore labels that are too few, so both datasets need enough.
        Dataset flipped = m_marketplace.dataset;
        for (Label& label : flipped.labels.sellers)
            label.abusive = label.abusive || label.entity % 3 == 0;
        splitLabels(flipped.labels.sellers, flipped.log->sellerIds);
        const Project original = analyzeWithoutMap(projectOf(flipped), quick);
        QCOMPARE(original.runs.back()->model, "boosted");
        int flips = 0;
        for (Label& label : flipped.labels.sellers)
            if (label.part == Part::HeldOut) {
                label.abusive = !label.abusive;
                ++flips;
            }
        QCOMPARE_GT(flips, 0);
        const Project other = analyzeWithoutMap(projectOf(flipped), quick);
        for (const auto& run : original.runs)
            QVERIFY2(other.run(run->id).scores == run->scores, run->model.c_str());
        QVERIFY(other.findings->rings == original.findings->rings);
    }

    void stoppingKeepsWhatThereIs()
    {
        const Project fresh = projectOf(m_marketplace.dataset);
        QVERIFY_THROWS_EXCEPTION(Stopped, analyzeUntil(fresh, quick, "Training lockstep"));

        const Project partial = analyzeUntil(fresh, quick, "Training oc-anchored");
        QVERIFY(!partial.findings->complete && !partial.findings->rings.empty());
        QCOMPARE(analyzeUntil(m_analysed, quick, "Training oc-anchored").findings, m_analysed.findings);

        const Project unmapped = analyzeWithoutMap(fresh, quick);
        QVERIFY(unmapped.findings->complete && unmapped.embeddingRun()->map.empty());
    }

    void stoppingDropsTheRunUnderWay()
    {
        std::stop_source stop;
        const auto stopTheNetwork = [&](const Run& run, const EpochRecord& /*record*/) {
            if (run.model == "oc-anchored")
                stop.request_stop();
        };
        const Project partial = analyze(projectOf(m_marketplace.dataset), m_backend, quick,
                                        {.progress = {.stop = stop.get_token()}, .onEpoch = stopTheNetwork});
        QVERIFY(!partial.findings->complete);
        QVERIFY(partial.findings->rings == m_analysed.findings->rings);
        QCOMPARE(countOf(partial.runs), 1);
        QCOMPARE(partial.runs.front()->model, "lockstep");
        QCOMPARE(partial.findings->runs, std::vector{partial.runs.front()->id});
    }

    void needsFiftyReviews()
    {
        std::vector<DatedReview> reviews(49);
        for (int i = 0; i < countOf(reviews); ++i)
            reviews[i] = {"r" + std::to_string(i), "p" + std::to_string(i % 2), 5, 0};
        VERIFY_CONTAINS(inputErrorOf([&] { analyze(projectOf(logOf(reviews)), m_backend, quick); }),
                        "log.csv has only 49 reviews");
        reviews.push_back({"r0", "p1", 5, 0});
        QVERIFY(analyze(projectOf(logOf(reviews)), m_backend, quick).findings->complete);
    }

    void copesWithAnyShapeOfLog_data()
    {
        QTest::addColumn<int>("reviewers");
        QTest::addColumn<int>("products");
        QTest::addColumn<bool>("hasRatings");
        QTest::addColumn<bool>("hasDates");
        QTest::newRow("one product") << 60 << 1 << true << true;
        QTest::newRow("one reviewer") << 1 << 60 << true << true;
        QTest::newRow("one pair") << 1 << 1 << true << true;
        QTest::newRow("nothing shared") << 60 << 60 << true << true;
        QTest::newRow("no ratings") << 13 << 7 << false << true;
        QTest::newRow("no dates") << 13 << 7 << true << false;
        QTest::newRow("ids alone") << 13 << 7 << false << false;
    }

    void copesWithAnyShapeOfLog()
    {
        QFETCH(const int, reviewers);
        QFETCH(const int, products);
        QFETCH(const bool, hasRatings);
        QFETCH(const bool, hasDates);
        ReviewLogBuilder builder;
        for (int i = 0; i < 60; ++i)
            builder.add({.reviewer = std::to_string(i % reviewers),
                         .product = std::to_string(i % products),
                         .rating = hasRatings ? static_cast<float>(1 + i % 5) : NAN,
                         .time = hasDates ? std::optional(i * secondsPerDay) : std::nullopt});
        const Project project = analyze(projectOf(builder.finish()), m_backend, quick);
        QVERIFY(project.findings->rings.empty());
        QVERIFY(allFinite(project.embeddingRun()->map.values));
        for (const Kind kind : allKinds)
            QVERIFY(allFinite(project.findings->rankings[kind].score));
        for (const char* table : {"sellers", "reviewers", "reviews", "embedding"})
            QCOMPARE_GT(makeTable(project, table).rows(), 0);
    }

    void settingsAreChecked()
    {
        const Model& model = findModel("oc-gcn");
        QCOMPARE(model.settings({}, {{"epochs", "1000000"}}).whole("epochs"), 1'000'000);
        VERIFY_CONTAINS(inputErrorOf([&] { model.settings({}, {{"epochs", "-1"}}); }), "epochs");
        VERIFY_CONTAINS(inputErrorOf([&] { model.settings({}, {{"epoks", "1"}}); }), "epochs");
        VERIFY_CONTAINS(inputErrorOf([&] { model.settings("nobody's", {}); }), "paper");
        VERIFY_CONTAINS(inputErrorOf([] { findModel("oc-gnu"); }), "oc-gcn");
        for (const Model& each : allModels())
            for (const auto& preset : each.presets)
                QCOMPARE(inputErrorOf([&] { each.settings(preset.first, {}); }), "");
    }

    void tablesStartWithThePromisedColumns_data()
    {
        QTest::addColumn<QString>("columns");
        QTest::newRow("sellers") << "id,rank,score";
        QTest::newRow("reviewers") << "id,rank,score";
        QTest::newRow("rings") << "ring,kind,score,reviewers,products,sellers,first_date,last_date";
        QTest::newRow("ring-members") << "ring,role,id";
        QTest::newRow("reviews") << "reviewer,product,seller,rating,date";
    }

    void tablesStartWithThePromisedColumns()
    {
        QFETCH(const QString, columns);
        const Table table = makeTable(m_analysed, QTest::currentDataTag());
        QCOMPARE(headerOf(table).left(columns.size()), columns);
        QCOMPARE_GT(table.rows(), 0);
    }

    void rankingsListEveryoneInOrder()
    {
        for (const std::optional<int> run : {std::optional<int>(), std::optional(2)}) {
            const Table table = makeTable(m_analysed, "reviewers", run);
            QCOMPARE(table.rows(), m_analysed.log().count(Kind::Reviewer));
            QVERIFY(std::ranges::is_sorted(std::get<Table::Numbers>(table.columns[2].cells), std::greater()));
        }
    }
};

const Suite<AnalysisTest> suite;

} // namespace analysis_test

#include "AnalysisTest.moc"
