#include "Projects.h"
#include "core/training/Components.h"
#include "tests/support/Logs.h"
#include "tests/support/Recovery.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace finding_tables_test {

using namespace lockstep;
using Counts = Table::Counts;
using Numbers = Table::Numbers;
using Texts = Table::Texts;

namespace {

const AnalysisOptions quick{
    .settings = {{"oc-anchored", {{"epochs", "3"}}}, {"cp", {{"epochs", "10"}, {"rank", "8"}}}}};

Texts names(const std::string& prefix, int count)
{
    Texts list(count);
    for (int i = 0; i < count; ++i)
        list[i] = prefix + std::to_string(i);
    return list;
}

/// Strangers; a ring of x0 to x19 on p0 to p5, of the sellers s0 to s2, in the days 300 to 304; and the twin
/// listings of "shirts", which t0 to t7 bought.
ReviewLog market()
{
    RandomStream random{RandomKey(4)};
    std::vector<DatedReview> reviews(1500);
    for (DatedReview& review : reviews) {
        const int product = random.below(100);
        review = {std::format("u{}", random.below(600)), std::format("p{}", product), 1 + random.below(5),
                  random.below(730), std::format("s{}", product / 2)};
    }
    for (int account = 0; account < 20; ++account)
        for (int product = 0; product < 6; ++product)
            reviews.push_back({std::format("x{}", account), std::format("p{}", product), 5,
                               300 + (account + product) % 5, std::format("s{}", product / 2)});
    for (int account = 0; account < 8; ++account)
        for (const char* twin : {"small", "large"})
            reviews.push_back({std::format("t{}", account), twin, 4, 30 * account, "shirts"});
    return logOf(reviews);
}

Project withRun(const Project& project, const std::string& name, const SettingValues& given = {})
{
    CpuBackend backend;
    Trainer trainer(project, backend, {});
    trainer.train(findModel(name), findModel(name).settings({}, given), 1);
    return trainer.project();
}

bool areTheSame(const Texts& some, const Texts& others)
{
    return std::ranges::is_permutation(some, others);
}

Texts idsIn(const Table& members, const std::string& role)
{
    const auto roles = cellsOf<Texts>(members, "role");
    const auto all = cellsOf<Texts>(members, "id");
    Texts ids;
    for (int row = 0; row < members.rows(); ++row)
        if (roles[row] == role)
            ids.push_back(all[row]);
    return ids;
}

} // namespace

class FindingTablesTest : public QObject {
    Q_OBJECT

    Project m_fresh;
    Project m_analysed;

private slots:
    void initTestCase()
    {
        m_fresh = projectOf(market());
        m_analysed = analyzeWithoutMap(m_fresh, quick);
        QCOMPARE(m_analysed.findings->rings.size(), 1U);
    }

    void eachRivalScoresSellersAndProposesRings_data()
    {
        QTest::addColumn<QString>("model");
        QTest::addColumn<SettingValues>("settings");
        for (const char* density : {"arithmetic", "geometric", "suspiciousness"})
            QTest::addRow("m-zoom, %s", density) << "m-zoom" << SettingValues{{"density", density}};
        for (const char* model : {"bptf", "bnbcp"})
            QTest::newRow(model) << model << SettingValues();
    }

    void eachRivalScoresSellersAndProposesRings()
    {
        QFETCH(const QString, model);
        QFETCH(const SettingValues, settings);
        const Project project = withRun(m_fresh, model.toStdString(), settings);
        auto ranked = cellsOf<Texts>(makeTable(project, "sellers", 1), "id");
        QCOMPARE(countOf(ranked), project.log().count(Kind::Seller));
        ranked.resize(3);
        QVERIFY2(areTheSame(ranked, names("s", 3)), join(ranked, " ").c_str());

        const Project seen = asSeenBy(project, 1);
        QCOMPARE(seen.findings->rings.size(), 1U);
        QCOMPARE(bestMatch(seen.log(), seen.findings->rings, names("x", 20)).f1, 1.0);
        QCOMPARE(seen.findings->rankings.sellers.score, project.run(1).scores.sellers);
        QCOMPARE(cellsOf<Texts>(makeTable(project, "rings", 1), "proposed_by"), Texts{model.toStdString()});
        QCOMPARE_GT(std::ranges::count(cellsOf<Texts>(makeTable(project, "components", 1), "ring"), "1"), 0);
        VERIFY_CONTAINS(inputErrorOf([&] { makeTable(project, "rings"); }), "no findings");
    }

    void aRunThatProposesNothingSeesNoRings()
    {
        QCOMPARE(m_analysed.run(2).model, "oc-anchored");
        QCOMPARE(makeTable(m_analysed, "rings", 2).rows(), 0);
        VERIFY_CONTAINS(inputErrorOf([&] { asSeenBy(m_analysed, 9); }), "no run 9");
    }

    void aRivalMayJoinTheAnalysis()
    {
        AnalysisOptions options = quick;
        options.settings["m-zoom"] = {};
        const Project project = analyzeWithoutMap(m_fresh, options);
        QCOMPARE(project.findings->runs, (std::vector{1, 2, 3, 4}));
        QCOMPARE(cellsOf<Texts>(makeTable(project, "rings"), "proposed_by"), Texts{"cp lockstep m-zoom"});
    }

    void explainedPatternsHaveTablesOfTheirOwn()
    {
        const Table patterns = makeTable(m_analysed, "explained");
        QCOMPARE(headerOf(patterns), "pattern,kind,score,reviewers,products,sellers,first_date,last_date,"
                                     "reviews,expected,reason,proposed_by,evidence,id,verdict,change,false_"
                                     "rings,who_score,when_score,outsider_pairs,expected_outsider_pairs");
        QCOMPARE(cellsOf<Texts>(patterns, "reason"), Texts{"twin-listings"});
        QCOMPARE(cellsOf<Counts>(patterns, "reviews"), Counts{16});

        const Table members = makeTable(m_analysed, "explained-members");
        QCOMPARE(headerOf(members), "pattern,role,id");
        QCOMPARE(cellsOf<Counts>(members, "pattern"), Counts(11, 1));
        QCOMPARE(idsIn(members, "reviewer"), names("t", 8));
        QCOMPARE(idsIn(members, "product"), (Texts{"large", "small"}));
        QCOMPARE(idsIn(members, "seller"), Texts{"shirts"});
        QVERIFY(areTheSame(idsIn(makeTable(m_analysed, "ring-members"), "reviewer"), names("x", 20)));
    }

    void anExplainedPatternRaisesNobodysRank()
    {
        for (const Kind kind : allKinds) {
            const Table table = makeTable(m_analysed, keyOf(kind));
            const auto scores = cellsOf<Numbers>(table, "score");
            const int culprits = kind == Kind::Seller ? 3 : 20;
            Counts flags(table.rows());
            std::fill_n(flags.begin(), culprits, 1);
            QCOMPARE(cellsOf<Counts>(table, "flagged"), flags);
            QCOMPARE_GE(scores[culprits - 1], Ranking::ringScore);
            QCOMPARE_LT(scores[culprits], Ranking::ringScore);
        }
    }

    void ringEvidenceHasARowPerSlot()
    {
        const Table table = makeTable(m_analysed, "ring-evidence");
        QCOMPARE(headerOf(table), "ring,product,first_date,last_date,reviews,by_ring,expected");
        QCOMPARE(cellsOf<Counts>(table, "ring"), Counts(6, 1));
        QCOMPARE(cellsOf<Texts>(table, "product"), names("p", 6));
        QCOMPARE(cellsOf<Counts>(table, "by_ring"), Counts(6, 20));
        QVERIFY(cellsOf<Table::Times>(table, "first_date") == Table::Times(6, 300 * secondsPerDay));
        QVERIFY(cellsOf<Table::Times>(table, "last_date") == Table::Times(6, 304 * secondsPerDay));
        const auto expected = cellsOf<Numbers>(table, "expected");
        QCOMPARE(std::reduce(expected.begin(), expected.end()),
                 cellsOf<Numbers>(makeTable(m_analysed, "rings"), "expected").at(0));
    }

    void theHeaviestComponentIsTheRing()
    {
        const ReviewLog& log = m_analysed.log();
        const Component first = componentsOf(m_analysed.run(3), log, m_analysed.findings.get()).at(0);
        QVERIFY(first.isOn && first.ring == 0);
        QVERIFY(areTheSame(gather(log.reviewerIds, first.entities.reviewers), names("x", 20)));
        QVERIFY(areTheSame(gather(log.productIds, first.products), names("p", 6)));
        QVERIFY(areTheSame(gather(log.sellerIds, first.entities.sellers), names("s", 3)));
        QCOMPARE(first.stars, std::vector{5});
        const auto peak = std::ranges::max_element(first.profile) - first.profile.begin() + log.day(0) / 7;
        QVERIFY(peak == 300 / 7 || peak == 304 / 7);
        QCOMPARE(reviewsIn(first, log), m_analysed.findings->rings[0].reviews);
    }

    void componentsAreListedHeaviestFirstWithThoseSwitchedOff()
    {
        QCOMPARE(cellsOf<Counts>(makeTable(m_analysed, "components"), "reviewers"), Counts{20});
        const Table table = makeTable(
            withRun(m_analysed, "cp", {{"likelihood", "logistic"}, {"rank", "8"}, {"epochs", "10"}}),
            "components", 4);
        QCOMPARE(headerOf(table), "component,weight,switched_on,reviewers,products,sellers,ring");
        QCOMPARE(cellsOf<Counts>(table, "component"), (Counts{1, 2, 3, 4, 5, 6, 7, 8}));
        QVERIFY(std::ranges::is_sorted(cellsOf<Numbers>(table, "weight"), std::greater()));
        QCOMPARE(cellsOf<Texts>(table, "ring").front(), "1");
        QCOMPARE(cellsOf<Counts>(table, "reviewers").front(), 20);
        QCOMPARE(cellsOf<Counts>(table, "switched_on").back(), 0);
        QCOMPARE(cellsOf<Counts>(table, "reviewers").back(), 0);
    }

    void componentsNeedARunThatHasThemWhole()
    {
        VERIFY_CONTAINS(inputErrorOf([&] { makeTable(m_fresh, "components"); }), "no components");
        VERIFY_CONTAINS(inputErrorOf([&] { makeTable(m_analysed, "components", 1); }), "no components");
        Run damaged = m_analysed.run(3);
        damaged.weights.at("factor_product") = Matrix(2, 8);
        VERIFY_CONTAINS(inputErrorOf([&] { componentsOf(damaged, m_analysed.log(), nullptr); }), "damaged");
    }

    void gibbsGivesEachScoreAnInterval()
    {
        QCOMPARE(headerOf(makeTable(m_analysed, "sellers", 3)), "id,rank,score");
        const Project project =
            withRun(m_fresh, "cp", {{"inference", "gibbs"}, {"epochs", "30"}, {"rank", "4"}});
        for (const Kind kind : allKinds) {
            const Table table = makeTable(project, keyOf(kind), 1);
            const auto scores = cellsOf<Numbers>(table, "score");
            QCOMPARE(headerOf(table), "id,rank,score,score_low,score_high");
            const auto lows = cellsOf<Numbers>(table, "score_low");
            const auto highs = cellsOf<Numbers>(table, "score_high");
            for (int row = 0; row < table.rows(); ++row) {
                QCOMPARE_LE(lows[row], scores[row]);
                QCOMPARE_LE(scores[row], highs[row]);
            }
            QCOMPARE_LT(lows.front(), highs.front());
            QCOMPARE_GT(lows.front(), highs.back());
        }
    }

    void eachKindOfAbuseGetsAColumn()
    {
        Dataset dataset = *m_fresh.dataset;
        for (int seller = 0; seller < 20; ++seller) {
            const std::string& id = dataset.log->sellerIds[seller];
            const Texts abuses = id == "s0" || id == "s1" ? Texts{"bought"} : Texts();
            dataset.labels.sellers.push_back(
                {seller, !abuses.empty() || seller >= 17, Part::Training, abuses});
        }
        const Project project = withRun(projectOf(dataset), "cp", {{"epochs", "10"}, {"rank", "4"}});
        const Table table = makeTable(project, "sellers", 1);
        QCOMPARE(headerOf(table), "id,rank,score,score:bought");
        const auto ids =
            gather(cellsOf<Texts>(table, "id"), descendingOrder(cellsOf<Numbers>(table, "score:bought")));
        QVERIFY(areTheSame({ids.begin(), ids.begin() + 3}, names("s", 3)));
    }
};

const Suite<FindingTablesTest> suite;

} // namespace finding_tables_test

#include "FindingTablesTest.moc"
