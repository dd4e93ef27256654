#include "Desk.h"
#include "core/analysis/tables/Tables.h"
#include "core/casework/Queue.h"
#include "core/casework/Takedowns.h"
#include "core/session/Import.h"
#include "core/wording/Summaries.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace standing_verdicts_test {

using namespace lockstep;

namespace {

Desk reanalysed(const Desk& desk, const Paths& files, const ImportOptions& options = {})
{
    Project project = extended(desk.bench.project(), files, options);
    project.findings = analysed(project.log(), desk.bench.project().findings.get(), project.journal).findings;
    return Desk(project);
}

/// The first accounts of the ring x praise so many more products of one seller.
Desk withLaterReviews(const Desk& desk, int accounts, int products, const char* seller = "s0")
{
    std::string rows = "reviewer,product,seller,rating,date\n";
    for (int account = 0; account < accounts; ++account)
        for (int product = 0; product < products; ++product)
            rows += std::format("x{},later{},{},5,{}\n", account, product, seller,
                                isoDate(320 + 9 * product + account % 3));
    return reanalysed(desk, {Scratch().write("more.csv", rows)});
}

Desk withCatalog(const Desk& desk, const char* rows)
{
    return reanalysed(desk, {}, {.catalog = Scratch().write("catalog.csv", rows)});
}

Table::Texts textsOf(const Desk& desk, const char* table, const char* column)
{
    const Table made = makeTable(desk.bench.project(), table);
    return std::get<Table::Texts>(std::ranges::find(made.columns, column, &Table::Column::name)->cells);
}

/// How many of the reviews of one seller or account are to be taken down, and how many of those are
/// confirmed.
std::pair<int, int> takedownsOn(const Desk& desk, Entity entity)
{
    const auto own = filtered(takedownsOf(desk.findingsIndex()), [&](const Takedown& one) {
        return desk.log().column(entity.kind)[one.review] == entity.index;
    });
    return {countOf(own),
            countOf(filtered(own, [](const Takedown& one) { return one.confirmedBy.has_value(); }))};
}

bool isToDo(const Desk& desk, QueueQuery::List list, const Subject& subject)
{
    return Queue(desk.bench.findingsIndex(), {list, QueueQuery::Show::ToDo}).rowOf(subject).has_value();
}

} // namespace

class StandingVerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void aClearedRingThatGrowsIsOpenAgainEverywhere()
    {
        Desk before;
        before.judge(before.placeOf("x0"), Status::Cleared);
        Desk after = withLaterReviews(before, 12, 1);
        const RingIndex ring = after.placeOf("x0");
        QCOMPARE(after.ringWith("x0").id, before.ringWith("x0").id);
        QCOMPARE(after.findingsIndex().reopening(after.ringWith("x0"))->reviews, 12);
        QVERIFY(after.findingsIndex().isFlagged(after.seller("s0")) &&
                isToDo(after, QueueQuery::List::Rings, ring));
        QCOMPARE(textsOf(after, "rings", "verdict").at(ring.index), "open");
        QCOMPARE(textsOf(after, "verdicts", "id"), Ids());
        QCOMPARE(describeVerdicts(after.findingsIndex()), "There are no verdicts yet.");

        after.judge(ring, Status::Cleared);
        QVERIFY(!after.findingsIndex().isFlagged(after.seller("s0")));
    }

    void anAccountsClearingCoversWhatItSawAndFallsAtThreeMore()
    {
        Desk before;
        before.judge(before.account("x0"), Status::Cleared);
        before.judge(before.seller("s1"), Status::Cleared);
        before.allow({"x1"});
        const Desk two = withLaterReviews(before, 12, 2);
        QCOMPARE(two.findingsIndex().status(two.account("x0")), Status::Cleared);
        QCOMPARE(takedownsOn(two, two.account("x0")), std::pair(2, 0));

        const Desk three = withLaterReviews(before, 12, 3, "s1");
        QCOMPARE(three.findingsIndex().status(three.account("x0")), Status::Open);
        QCOMPARE(takedownsOn(three, three.account("x0")), std::pair(9, 0));
        QCOMPARE(takedownsOn(three, three.account("x1")), std::pair(0, 0));
        QCOMPARE(textsOf(three, "verdicts", "id"), Ids{"x1"});
        QCOMPARE(describeVerdicts(three.findingsIndex()), "There are no verdicts yet.");
    }

    void aRingsVerdictConfirmsNeitherLaterReviewsNorThoseInDoubt()
    {
        Desk before;
        before.judge(before.placeOf("x0"), Status::Abusive);
        before.judge(before.seller("s1"), Status::NeedsMore);
        const Desk after = withLaterReviews(before, 12, 1, "s90");
        QCOMPARE(takedownsOn(after, after.seller("s0")), std::pair(24, 24));
        QCOMPARE(takedownsOn(after, after.seller("s1")), std::pair(24, 0));
        QCOMPARE(takedownsOn(after, after.seller("s90")), std::pair(12, 0));
    }

    void clearingAllOfARingsSellersSettlesItsAccounts()
    {
        Desk desk;
        for (const char* seller : {"s0", "s1", "s2"}) {
            QVERIFY(isToDo(desk, QueueQuery::List::Reviewers, desk.account("x0")));
            desk.judge(desk.seller(seller), Status::Cleared);
        }
        QVERIFY(!isToDo(desk, QueueQuery::List::Reviewers, desk.account("x0")));
        QVERIFY(!isToDo(desk, QueueQuery::List::Rings, desk.placeOf("x0")));
        QVERIFY(hasTheSameReviews(desk.findingsIndex(), desk.seller("s0"), desk.journal()[0].entries[0]));

        const Desk later = withLaterReviews(desk, 12, 1);
        QVERIFY(isToDo(later, QueueQuery::List::Reviewers, later.account("x0")));
        desk.judge(desk.placeOf("x0"), Status::Abusive); // a rival may have bought the praise
        QVERIFY(desk.findingsIndex().isFlagged(desk.account("x0")));
    }

    void aVerdictStaysOnlyWithTheSellerThatHasWhatWasJudged()
    {
        Desk before;
        before.judge(before.seller("s0"), Status::Abusive);
        before.judge(before.seller("s1"), Status::Abusive);
        before.judge(before.seller("s50"), Status::Cleared);
        before.judge(before.seller("s51"), Status::Cleared);
        before.judge(before.seller("s52"), Status::Abusive);
        // s0 trades all its products with s50, s51 gains one that a ring praised, and s1 an honest one.
        const Desk after = withCatalog(before, "p0,s50\np1,s50\np100,s0\np101,s0\np4,s51\np150,s1\n");
        QCOMPARE(textsOf(after, "verdicts", "id"), (Ids{"s1", "s52"}));
        VERIFY_CONTAINS(reasonsFor(after.findingsIndex(), Kind::Seller, "s0"),
                        "products that now belong to others");
        QCOMPARE(takedownsOn(after, after.seller("s50")), std::pair(24, 0));
        QCOMPARE(takedownsOn(after, after.seller("s51")), std::pair(12, 0));

        const Desk restored = withCatalog(after, "p0,s0\np1,s0\np100,s50\np101,s50\np4,s2\n");
        QCOMPARE(textsOf(restored, "verdicts", "id").size(), 5U);
        QCOMPARE(takedownsOn(restored, restored.seller("s0")), std::pair(24, 24));
    }
};

const Suite<StandingVerdictsTest> suite;

} // namespace standing_verdicts_test

#include "StandingVerdictsTest.moc"
