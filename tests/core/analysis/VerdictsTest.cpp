#include "../casework/Desk.h"
#include "Projects.h"
#include "core/analysis/VerdictLearning.h"
#include "core/wording/EntityWords.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace verdicts_test {

using namespace lockstep;
using Counts = Table::Counts;
using Texts = Table::Texts;

namespace {

AnalysisOptions quick(std::uint64_t seed)
{
    return {seed, {{"oc-anchored", {{"epochs", "3"}}}, {"cp", {{"epochs", "5"}, {"rank", "8"}}}}};
}

Desk taught(const Desk& desk)
{
    return Desk(learnFromVerdicts(desk.bench.project()));
}

float shiftOf(const Desk& desk, Entity entity)
{
    return desk.findings().rankings[entity.kind].feedback.shifts.at(entity.index);
}

/// These columns of texts, with a "|" between the cells and a line per row.
QString textsOf(const Desk& desk, const std::string& name, const Texts& columns)
{
    const Table table = makeTable(desk.bench.project(), name);
    Texts lines(table.rows());
    for (const std::string& column : columns)
        for (int row = 0; const std::string& cell : cellsOf<Texts>(table, column))
            lines[row++] += (column == columns.front() ? "" : "|") + cell;
    return QString::fromStdString(join(lines, "\n"));
}

/// Seven decisions, of which the first is overruled and the last undoes the one before.
Desk busyDesk()
{
    Desk desk;
    desk.judge(desk.seller("s0"), Status::NeedsMore);
    Decision decision = verdictOn(desk.bench, desk.seller("s0"), Status::Abusive);
    decision.note = "Admitted it";
    decision.analyst = "night shift";
    decision.time = 1'714'727'700;
    desk.record(decision);
    desk.allow({"x0", "x1"});
    desk.allow({"x1"}, false);
    desk.remove({"x2"});
    desk.judge(desk.account("y0"), Status::Cleared);
    desk.undo();
    return desk;
}

} // namespace

class VerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void oneVerdictMovesItsRingMoreThanAnyoneElse_data()
    {
        QTest::addColumn<Status>("status");
        QTest::addColumn<float>("direction");
        QTest::newRow("cleared") << Status::Cleared << -1.F;
        QTest::newRow("abusive") << Status::Abusive << 1.F;
    }

    void oneVerdictMovesItsRingMoreThanAnyoneElse()
    {
        QFETCH(const Status, status);
        QFETCH(const float, direction);
        Desk desk;
        desk.judge(desk.seller("s0"), status);
        const Desk after = taught(desk);
        const auto pull = [&](Entity entity) { return direction * shiftOf(after, entity); };
        const float ofPartner = pull(desk.seller("s1"));
        QCOMPARE_GT(pull(desk.seller("s0")), ofPartner);
        QCOMPARE_GT(pull(desk.account("x0")), 0);
        for (const std::string& stranger : names("s", 97, 3))
            QCOMPARE_LT(std::abs(pull(desk.seller(stranger))), ofPartner);
        QCOMPARE_GT(direction * (after.findingsIndex().score(desk.seller("s0")) -
                                 desk.findingsIndex().score(desk.seller("s0"))),
                    0);
    }

    void aSurprisingVerdictTeachesMoreThanAnExpectedOne()
    {
        const auto learn = [](Status status) {
            Desk desk;
            desk.judge(desk.seller("s0"), status);
            return taught(desk);
        };
        const Desk cleared = learn(Status::Cleared);
        const Entity partner = cleared.seller("s1");
        QCOMPARE_GT(-shiftOf(cleared, partner), shiftOf(learn(Status::Abusive), partner));
        VERIFY_CONTAINS(inOneText(reasonsFor(cleared.findingsIndex(), partner)),
                        "Learning from verdicts lowered its score");
    }

    void aVerdictOnAnAttackSaysNothingAgainstItsTargets()
    {
        Desk desk;
        desk.judge(desk.placeOf("z0"), Status::Abusive);
        const Desk after = taught(desk);
        QCOMPARE_GT(shiftOf(after, desk.account("z0")), 0);
        QCOMPARE(shiftOf(after, desk.seller("s20")), 0.F);
    }

    void learningChangesOnlyScoresAndStartsAfreshEachTime()
    {
        const Desk desk = busyDesk();
        const Desk once = taught(desk);
        QVERIFY(once.findings().rings == desk.findings().rings);
        QCOMPARE(once.findings().decisionsLearnt, 7);
        QCOMPARE(once.findingsIndex().status(desk.seller("s0")), Status::Abusive);
        QCOMPARE(once.findingsIndex().score(desk.account("x0")), 0.F);
        for (const Kind kind : allKinds) {
            QCOMPARE(once.bench.project().findings->rankings[kind].score,
                     analysedMarket().findings->rankings[kind].score);
            QVERIFY(std::ranges::all_of(once.findings().rankings[kind].score,
                                        [](float score) { return score >= 0 && score <= 100; }));
        }
        QVERIFY(taught(once).findings() == once.findings());
    }

    void whatIsUndoneOrUndecidedTeachesNothing()
    {
        Desk desk;
        desk.judge(desk.seller("s1"), Status::NeedsMore);
        desk.judge(desk.seller("s0"), Status::Cleared);
        desk = taught(desk);
        QVERIFY(desk.findings().rankings != analysedMarket().findings->rankings);
        desk.undo();
        QCOMPARE(shiftOf(desk, desk.seller("s0")), 0.F); // even before learning again
        QVERIFY(taught(desk).findings().rankings == analysedMarket().findings->rankings);
    }

    void learningCopesWithALogOfIdsAlone()
    {
        Desk desk(analysed(detailedLogOf(market(), {false, false, false})));
        desk.judge(desk.account("x0"), Status::Cleared);
        QCOMPARE_LT(shiftOf(taught(desk), desk.account("x1")), 0);
    }

    void learningCanBeStoppedAndNeedsFindings()
    {
        std::stop_source stop;
        const auto stopOnTheWay = [&](const std::string& /*stage*/, double fraction) {
            if (fraction > 0)
                stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(
            Stopped, learnFromVerdicts(busyDesk().bench.project(), {stopOnTheWay, stop.get_token()}));
        VERIFY_CONTAINS(inputErrorOf([] { learnFromVerdicts({analysedMarket().dataset}); }), "no findings");
    }

    void retrainingWithAnotherSeedKeepsIdsCorrectionsAndVerdicts()
    {
        Desk desk(analyzeWithoutMap({analysedMarket().dataset}, quick(1)));
        desk.remove({"x0"});
        desk.split(names("z", 4));
        desk.judge(desk.placeOf("y0"), Status::Cleared);
        desk.judge(desk.seller("s0"), Status::Abusive);

        const Desk later(analyzeWithoutMap(desk.bench.project(), quick(2)));
        QVERIFY(later.findings().runs != desk.findings().runs);
        for (const char* account : {"x1", "y0", "z0", "z9"}) {
            QCOMPARE(later.ringWith(account).id, desk.ringWith(account).id);
            QCOMPARE(later.ringWith(account).reviews, desk.ringWith(account).reviews);
        }
        QVERIFY(later.ringWith("y0").isCleared);
        QCOMPARE(later.findingsIndex().verdictOn(desk.seller("s0"))->entry->score,
                 desk.journal()[3].entries[0].score);
        QCOMPARE(later.findings().decisionsLearnt, 4);
        QCOMPARE_GT(shiftOf(later, desk.seller("s0")), 0);

        const Project stopped = analyzeUntil(desk.bench.project(), quick(2), "Learning from verdicts");
        QVERIFY(stopped.findings->complete && stopped.findings->runs == later.findings().runs);
        QCOMPARE(stopped.findings->decisionsLearnt, 0);
    }

    void theVerdictsTableHasWhatIsInForce()
    {
        const Desk desk = busyDesk();
        const Table table = makeTable(desk.bench.project(), "verdicts");
        QCOMPARE(headerOf(table), "id,role,verdict,note,analyst,time,decision,score,rank,evidence,decision_"
                                  "id,follows,confirmed_by");
        QCOMPARE(textsOf(desk, "verdicts", {"id", "role", "verdict", "note", "analyst"}),
                 "s0|seller|abusive|Admitted it|night shift\nx0|reviewer|allow-listed||");
        QCOMPARE(cellsOf<Counts>(table, "decision"), (Counts{2, 3}));
        QCOMPARE(cellsOf<Table::Times>(table, "time").front(), 1'714'727'700);
        VERIFY_CONTAINS(textsOf(desk, "verdicts", {"evidence"}), "12 accounts of ring 1");
    }

    void theDecisionsTableHasTheWholeHistory()
    {
        const Desk desk = busyDesk();
        QCOMPARE(
            textsOf(desk, "decisions", {"id", "action", "verdict", "ring_id", "reverses"}).split('\n'),
            (QStringList{"s0|verdict|needs-more||", "s0|verdict|abusive||", "x0|allow-list|allow-listed||",
                         "x1|allow-list|allow-listed||", "x1|disallow|||",
                         QString::fromStdString("x2|remove||" + desk.ringWith("x3").id + "|"),
                         "y0|verdict|cleared||", "y0|undo|||6"}));
        QCOMPARE(cellsOf<Counts>(makeTable(desk.bench.project(), "decisions"), "undone"),
                 (Counts{0, 0, 0, 0, 0, 0, 1, 0}));
    }

    void theFrozenReviewsAreListedOncePerDecision()
    {
        const Desk desk = busyDesk();
        const Table table = makeTable(desk.bench.project(), "decision-reviews");
        QCOMPARE(headerOf(table),
                 "reviewer,product,seller,rating,date,review_id,decision,role,id,decision_id");
        std::map<int, int> reviews;
        for (const int decision : cellsOf<Counts>(table, "decision"))
            ++reviews[decision];
        QCOMPARE(reviews, (std::map<int, int>{{1, 24}, {2, 24}, {5, 6}, {6, 6}}));
        VERIFY_CONTAINS(
            textsOf(desk, "decision-reviews", {"reviewer", "product", "seller", "review_id", "id"}),
            "x0|p0|s0|R3000|s0");
    }

    void theTablesOfDecisionsMayBeEmpty()
    {
        for (const char* name : {"verdicts", "decisions", "decision-reviews"})
            QCOMPARE(makeTable({analysedMarket().dataset}, name).rows(), 0);
    }

    void flaggedReviewsFollowTheCorrectionsAndHaveTheirOwnIds()
    {
        const Desk desk = busyDesk();
        const Table table = makeTable(desk.bench.project(), "flagged-reviews");
        QCOMPARE(headerOf(table),
                 "reviewer,product,seller,rating,date,review_id,ring,reason,ring_id,confirmed");
        QCOMPARE(table.rows(), 3 * 60);
        QCOMPARE(std::ranges::count(cellsOf<Counts>(table, "confirmed"), 1), 20);
        const QString rows =
            textsOf(desk, "flagged-reviews", {"reviewer", "product", "review_id", "ring_id", "reason"});
        VERIFY_CONTAINS(rows,
                        QString::fromStdString("x1|p0|R3006|" + desk.ringWith("x1").id + "|10 accounts"));
        VERIFY_CONTAINS(rows, "The seller was judged abusive.");
        QVERIFY(!rows.contains("x0|") && !rows.contains("x2|"));
    }

    void theRankingsAndTheRingsShowTheVerdicts()
    {
        Desk desk = busyDesk();
        desk.judge(desk.placeOf("y0"), Status::Cleared);
        VERIFY_CONTAINS(textsOf(desk, "sellers", {"id", "verdict"}), "s0|abusive");
        VERIFY_CONTAINS(textsOf(desk, "reviewers", {"id", "verdict"}), "x0|allow-listed");
        VERIFY_CONTAINS(textsOf(desk, "rings", {"id", "verdict"}),
                        QString::fromStdString(desk.ringWith("y0").id + "|cleared"));
        QCOMPARE(cellsOf<Counts>(makeTable(desk.bench.project(), "rings"), "reviewers"), Counts(3, 10));
        QCOMPARE(
            std::ranges::count(cellsOf<Counts>(makeTable(desk.bench.project(), "sellers"), "flagged"), 1), 3);
    }

    void theReviewsTableHasTheKeptColumns()
    {
        const Desk desk;
        VERIFY_CONTAINS(textsOf(desk, "reviews", {"review_id", "device", "verified"}), "R3000|kiosk|yes");
    }
};

const Suite<VerdictsTest> suite;

} // namespace verdicts_test

#include "VerdictsTest.moc"
