#include "Projects.h"
#include "core/casework/FindingsIndex.h"
#include "core/wording/EntityWords.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace learning_test {

using namespace lockstep;

namespace {

constexpr int sellerCount = 120;

const AnalysisOptions quick{.settings = {{"oc-anchored", {{"epochs", "5"}}},
                                         {"cp", {{"epochs", "2"}, {"rank", "4"}}},
                                         {"boosted", {{"epochs", "15"}, {"learning_rate", "0.3"}}}}};

/// Strangers at random times, so there is no ring. All get as much praise, and the even sellers no low
/// ratings.
Dataset market()
{
    RandomStream random{RandomKey(4)};
    std::vector<DatedReview> reviews(1200);
    for (int i = 0; i < countOf(reviews); ++i) {
        const int seller = i % sellerCount;
        reviews[i] = {std::format("u{}", random.below(400)), std::format("p{}", seller),
                      i / sellerCount % 3 == 0 ? 5
                      : seller % 2 == 0        ? 3
                                               : 1 + random.below(2),
                      random.below(730), std::format("s{:03}", seller)};
    }
    return {std::make_shared<const ReviewLog>(logOf(reviews))};
}

/// Of the first so many sellers.
Dataset labelled(int count, const std::function<bool(int)>& isAbusive)
{
    Dataset dataset = market();
    dataset.labels.sellers.resize(count);
    for (int seller = 0; seller < count; ++seller)
        dataset.labels.sellers[seller] = {seller, isAbusive(seller)};
    splitLabels(dataset.labels.sellers, dataset.log->sellerIds);
    return dataset;
}

bool isEven(int seller)
{
    return seller % 2 == 0;
}

Project analysed(Dataset dataset)
{
    return analyzeWithoutMap(projectOf(std::move(dataset)), quick);
}

const Ranking& sellersOf(const Project& project)
{
    return project.findings->rankings.sellers;
}

RankerQuality rankerOf(const Project& project)
{
    return sellersOf(project).ranker.value_or(RankerQuality());
}

QString rankerInWords(const Project& project)
{
    return QString::fromStdString(
        describeRanker(FindingsIndex(project.dataset, project.findings), Kind::Seller));
}

} // namespace

class LearningTest : public QObject {
    Q_OBJECT

    Project m_unlabelled;
    Project m_taught;

private slots:
    void initTestCase()
    {
        m_unlabelled = analysed(market());
        m_taught = analysed(labelled(100, isEven));
        QVERIFY(m_unlabelled.findings->complete && m_taught.findings->complete);
    }

    void takesOverOnLabelsThatBehaviourPredicts()
    {
        QVERIFY(m_taught.findings->rings.empty());
        QVERIFY(rankerOf(m_taught).isUsed());
        QCOMPARE_GT(rankerOf(m_taught).auc, 0.95);
        QCOMPARE_LT(rankerOf(m_taught).plainAuc, 0.8);
        VERIFY_CONTAINS(rankerInWords(m_taught), "ranked by what their labels teach");
        for (int seller = 100; seller < sellerCount; ++seller)
            QCOMPARE(sellersOf(m_taught).score[seller] > 50, isEven(seller));
    }

    void itRanksButFlagsNobodyAndLeavesTheOtherKindAlone()
    {
        QCOMPARE(FindingsIndex(m_taught.dataset, m_taught.findings).flaggedCount(Kind::Seller), 0);
        QVERIFY(m_taught.findings->rankings.reviewers == m_unlabelled.findings->rankings.reviewers);
    }

    void doesNotTakeOverOnRandomLabels()
    {
        // From 8 on, the trees beat an unsupervised ranking that happens to be worse than chance.
        for (const int seed : {1, 2, 8, 12, 13, 20}) {
            const Project project =
                analysed(labelled(100, [&](int seller) { return RandomKey(seed).uniform(seller) < 0.5F; }));
            QVERIFY(sellersOf(project).ranker.has_value());
            QVERIFY2(!rankerOf(project).isUsed(), qPrintable(rankerInWords(project)));
            QCOMPARE(sellersOf(project).score, sellersOf(m_unlabelled).score);
            VERIFY_CONTAINS(rankerInWords(project), "ranked without their labels");
        }
    }

    void noLabelScoresItself()
    {
        const std::vector<Label>& labels = m_taught.dataset->labels.sellers;
        for (const Part part : {Part::Training, Part::Validation, Part::HeldOut}) {
            const int flipped = labelsIn(labels, {part}).at(0).entity;
            const Project other =
                analysed(labelled(100, [&](int seller) { return isEven(seller) != (seller == flipped); }));
            QVERIFY(rankerOf(other).isUsed());
            QCOMPARE(sellersOf(other).score[flipped], sellersOf(m_taught).score[flipped]);
            QVERIFY(sellersOf(other).score != sellersOf(m_taught).score);
        }
    }

    void theBoostedRunSeesNoHeldOutLabel()
    {
        Dataset flipped = *m_taught.dataset;
        for (Label& label : flipped.labels.sellers)
            label.abusive = label.abusive != (label.part == Part::HeldOut);
        const Project other = analysed(flipped);
        const Run& before = *m_taught.runs.back();
        const Run& after = *other.runs.back();
        QCOMPARE(after.model, "boosted");
        QVERIFY(after.scores == before.scores);
        QCOMPARE_GT(before.testAuc.value_or(0), 0.9);
        QCOMPARE_LT(after.testAuc.value_or(1), 0.1);
    }

    void labelsThatCannotTeachChangeNoRanking_data()
    {
        QTest::addColumn<int>("abusive");
        QTest::addColumn<int>("honest");
        QTest::newRow("all abusive") << 40 << 0;
        QTest::newRow("all honest") << 0 << 40;
        QTest::newRow("one of each") << 1 << 1;
        QTest::newRow("too few abusive") << 4 << 60;
        QTest::newRow("too few honest") << 60 << 4;
    }

    void labelsThatCannotTeachChangeNoRanking()
    {
        QFETCH(const int, abusive);
        QFETCH(const int, honest);
        const Project project =
            analysed(labelled(abusive + honest, [&](int seller) { return seller < abusive; }));
        QVERIFY(project.findings->rankings == m_unlabelled.findings->rankings);
        QCOMPARE(project.runs.size(), m_unlabelled.runs.size());
        QCOMPARE(rankerInWords(project), "");
    }

    void everyEntityHasReasons()
    {
        for (const Project& project : {m_unlabelled, m_taught})
            for (const Kind kind : allKinds) {
                const auto reasons = cellsOf<Table::Texts>(makeTable(project, keyOf(kind)), "reasons");
                QCOMPARE(countOf(reasons), project.log().count(kind));
                const bool isLearnt = project.findings == m_taught.findings && kind == Kind::Seller;
                for (const std::string& words : reasons) {
                    QVERIFY2(words.ends_with('.') && words.find("nan") == std::string::npos, words.c_str());
                    QCOMPARE(words.starts_with("Going by the labels of other sellers"), isLearnt);
                }
            }
    }

    void theReasonsNameWhatWasLearnt()
    {
        const auto reasons = cellsOf<Table::Texts>(makeTable(m_taught, "sellers"), "reasons");
        VERIFY_CONTAINS(QString::fromStdString(reasons.front()), "its share of low ratings (lower than");
        VERIFY_CONTAINS(QString::fromStdString(reasons.back()), "its share of low ratings (higher than");
    }

    void needsSomethingToLearnFrom()
    {
        AnalysisOptions options = quick;
        for (const char* signal : {"use_features", "use_seeds", "use_ocgnn", "use_cp"})
            options.settings["boosted"][signal] = "no";
        VERIFY_CONTAINS(inputErrorOf([&] { analyzeWithoutMap({m_taught.dataset}, options); }),
                        "nothing to learn from");
    }
};

const Suite<LearningTest> suite;

} // namespace learning_test

#include "LearningTest.moc"
