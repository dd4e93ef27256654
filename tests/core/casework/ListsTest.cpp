#include "Desk.h"
#include "core/casework/Queue.h"
#include "core/casework/RankChanges.h"
#include "core/casework/Shortlists.h"
#include "core/casework/Takedowns.h"
#include "core/wording/Summaries.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace lists_test {

using namespace lockstep;
using List = QueueQuery::List;
using Order = QueueQuery::Order;
using Show = QueueQuery::Show;

namespace {

/// What a queue's row stands for, worked out from a scan of the whole log.
struct Row {
    Subject subject;
    std::string id;
    float score = 0;
    bool isFlagged = false;
    int reviews = 0;
    std::vector<int> days; ///< of the reviews that rings wrote or, without any, of all
};

Row rowOf(const Desk& desk, const Subject& subject, const std::string& id, float score,
          const std::function<bool(int)>& isItsReview)
{
    const std::vector<int> own = filtered(indicesUpTo(desk.log().size()), std::cref(isItsReview));
    Row row{subject, id, score, score >= Ranking::ringScore, countOf(own)};
    const std::vector<int> inRings =
        filtered(own, [&](int review) { return desk.findingsIndex().ringOf(review).has_value(); });
    for (const int review : inRings.empty() ? own : inRings)
        row.days.push_back(desk.log().day(review));
    return row;
}

/// In the order of the scores.
std::vector<Row> rowsOf(const Desk& desk, List list)
{
    const ReviewLog& log = desk.log();
    const Queue whole(desk.bench.findingsIndex(), {list});
    std::vector<Row> rows;
    if (list == List::Rings) {
        for (const auto* groups : {&desk.findings().rings, &desk.findings().explained}) {
            for (const Ring& group : *groups) {
                const auto scores =
                    gather(desk.findings().rankings.reviewers.score, group.distinct(log.reviewer));
                rows.push_back(rowOf(
                    desk, findRing(desk.findings(), group.id).value(), group.id, std::ranges::max(scores),
                    [&](int review) { return std::ranges::count(group.reviews, review) > 0; }));
            }
        }
        return rows;
    }
    const Kind kind = list == List::Sellers ? Kind::Seller : Kind::Reviewer;
    const bool isOfProducts = list == List::Products;
    const Ids& ids = isOfProducts ? log.productIds : log.ids(kind);
    const std::vector<int>& column = isOfProducts ? log.product : log.column(kind);
    rows.reserve(ids.size());
    for (int index = 0; index < countOf(ids); ++index)
        rows.push_back(rowOf(desk, isOfProducts ? Subject(ProductIndex{index}) : Entity{kind, index},
                             ids[index],
                             isOfProducts ? whole.score({index}) : desk.findingsIndex().score({kind, index}),
                             [&](int review) { return column[review] == index; }));
    std::ranges::stable_sort(rows, std::greater(), &Row::score);
    return rows;
}

std::vector<Row> answerByBruteForce(const Desk& desk, std::vector<Row> rows, const QueueQuery& query)
{
    std::erase_if(rows, [&](const Row& row) {
        const Status status = statusOf(desk.findingsIndex(), row.subject);
        const std::array isShown{true,
                                 row.isFlagged,
                                 row.isFlagged && status == Status::Open,
                                 status == Status::Abusive,
                                 status == Status::Cleared,
                                 status == Status::NeedsMore,
                                 desk.journal().allowed().contains(row.id)};
        return !isShown.at(static_cast<std::size_t>(query.show)) ||
               std::round(row.score) < query.leastScore || (query.matches && !query.matches(row.id)) ||
               (query.period &&
                std::ranges::none_of(row.days, [&](int day) { return query.period->contains(day); }));
    });
    if (query.order == Order::Id)
        std::ranges::sort(rows, {}, &Row::id);
    else if (query.order == Order::MostReviews)
        std::ranges::stable_sort(rows, std::greater(), &Row::reviews);
    else if (query.order == Order::Newest)
        std::ranges::stable_sort(rows, std::greater(),
                                 [](const Row& row) { return std::ranges::max(row.days); });
    return rows;
}

QueueQuery randomQuery()
{
    QueueQuery query{*rc::gen::element(List::Sellers, List::Rings, List::Products, List::Reviewers),
                     *rc::gen::element(Show::All, Show::All, Show::All, Show::Flagged, Show::ToDo,
                                       Show::Abusive, Show::Cleared, Show::NeedsMore, Show::Allowed),
                     *rc::gen::element(Order::Score, Order::Newest, Order::MostReviews, Order::Id),
                     *rc::gen::element(0.F, 0.F, 20.F, 75.F)};
    if (*rc::gen::arbitrary<bool>())
        query.period = *rc::gen::element(Period{0, 299}, Period{304, 500}, Period{505, 729});
    if (*rc::gen::element(false, false, true))
        query.matches = [](const std::string& id) { return id.find('1') != std::string::npos; };
    return query;
}

/// Sorted.
Ids idsIn(const Desk& desk, const QueueQuery& query)
{
    const Queue queue(desk.bench.findingsIndex(), query);
    Ids ids(queue.size());
    for (int row = 0; row < queue.size(); ++row)
        ids[row] = split(keyOf(queue.subjectAt(row), desk.findingsIndex()), ':').at(1);
    return sorted(ids);
}

Ids idsOn(const Desk& desk, const Shortlist& list)
{
    Ids ids(list.nodes.size());
    std::ranges::transform(list.nodes, ids.begin(),
                           [&](int node) { return desk.log().id(desk.log().entityOf(node)); });
    return sorted(ids);
}

/// "kept", "suspected" or "confirmed".
std::string fateOf(const Desk& desk, const std::string& account, const std::string& product)
{
    for (const Takedown& takedown : takedownsOf(desk.findingsIndex()))
        if (desk.log().reviewer[takedown.review] == desk.account(account).index &&
            desk.log().product[takedown.review] == desk.product(product).index)
            return takedown.confirmedBy.has_value() ? "confirmed" : "suspected";
    return "kept";
}

/// The fate of a review under these verdicts, of which the first that decides counts.
std::string fateUnder(std::initializer_list<Status> verdicts)
{
    bool isInDoubt = false;
    for (const Status status : verdicts) {
        isInDoubt = isInDoubt || status == Status::NeedsMore;
        if (status == Status::Cleared || (status == Status::Abusive && !isInDoubt))
            return status == Status::Abusive ? "confirmed" : "kept";
    }
    return "suspected";
}

} // namespace

class ListsTest : public QObject {
    Q_OBJECT

private slots:
    void queuesFilterAndSortAsAScanOfTheLogDoes()
    {
        Desk desk;
        desk.allow({"x11", "u1"});
        desk.judge(desk.placeOf("y0"), Status::Cleared);
        desk.judge(desk.placeOf("z0"), Status::Abusive);
        for (int number = 0; const Status status : {Status::Abusive, Status::Cleared, Status::NeedsMore}) {
            desk.judge(desk.seller(std::format("s{}", ++number)), status);
            desk.judge(desk.account(std::format("x{}", number)), status);
        }
        std::map<List, std::vector<Row>> rows;
        for (const List list : {List::Sellers, List::Rings, List::Products, List::Reviewers})
            rows[list] = rowsOf(desk, list);
        QVERIFY(rc::check([&] {
            const QueueQuery query = randomQuery();
            const Queue queue(desk.bench.findingsIndex(), query);
            const std::vector<Row>& all = rows.at(query.list);
            const std::vector<Row> expected = answerByBruteForce(desk, all, query);
            RC_ASSERT(queue.size() == countOf(expected));
            for (int row = 0; row < queue.size(); ++row)
                RC_ASSERT(queue.subjectAt(row) == expected[row].subject &&
                          queue.rowOf(expected[row].subject) == row);
            RC_ASSERT(countOf(filtered(all, [&](const Row& row) {
                          return queue.rowOf(row.subject).has_value();
                      })) == queue.size());
            RC_ASSERT(queue.unfilteredSize() == countOf(all));
            RC_ASSERT(queue.flaggedCount() == std::ranges::count_if(all, &Row::isFlagged));
        }));
    }

    void onlyTheProductsThatAnUnclearedRingPraisedAreFlagged()
    {
        Desk desk;
        desk.judge(desk.placeOf("y0"), Status::Cleared);
        QCOMPARE(idsIn(desk, {List::Products, Show::Flagged}), names("p", 6));
        QVERIFY(!Queue(desk.bench.findingsIndex(), {List::Products}).rowOf(desk.seller("s0")));
    }

    void aShortlistNarrowsEachQueue()
    {
        const Desk desk;
        const auto only = std::make_shared<const Shortlist>(shortlistOf(desk.findingsIndex(), "s0 s50 z3"));
        QCOMPARE(idsIn(desk, {.list = List::Sellers, .only = only}), (Ids{"s0", "s50"}));
        QCOMPARE(idsIn(desk, {.list = List::Reviewers, .only = only}), Ids{"z3"});
        QCOMPARE(idsIn(desk, {.list = List::Products, .only = only}), (Ids{"p0", "p1", "p100", "p101"}));
        QCOMPARE(idsIn(desk, {.list = List::Rings, .only = only}),
                 sorted({desk.ringWith("x0").id, desk.ringWith("z0").id}));
        QCOMPARE(listOf(only, desk.log()), List::Sellers);
    }

    void aSubjectIsFoundAgainByItsKey()
    {
        const Desk desk;
        for (const Subject& subject : std::vector<Subject>{{},
                                                           desk.seller("s3"),
                                                           desk.account("x3"),
                                                           desk.product("p3"),
                                                           RingIndex{2},
                                                           RingIndex{0, true}})
            QVERIFY(subjectFromKey(keyOf(subject, desk.findingsIndex()), desk.findingsIndex()) == subject);
        for (const char* key : {"sellers:x3", "products:", "ring:G-000000", "nonsense"})
            QVERIFY2(subjectFromKey(key, desk.findingsIndex()) == Subject(), key);
    }

    void idsAreReadAsUsersPasteThem_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("lines") << "s1\nx2\n\ns3\n";
        QTest::newRow("Windows lines, repeats") << "s1\r\n x2 \r\ns3\r\ns1\r\n";
        QTest::newRow("cells") << "s1\tx2\t\ns3\u00A0\t";
        QTest::newRow("commas and semicolons") << "s1, x2;s3,";
        QTest::newRow("spaces") << "s1  x2 s3";
        QTest::newRow("JSON") << R"(["s1", "x2",)"
                                 "\n"
                                 R"( "s3"])";
        QTest::newRow("Python") << "['s1', 'x2', 's3']";
        QTest::newRow("SQL") << "('s1','x2', 's3')";
        QTest::newRow("products for their sellers") << "p2 p3 x2 p7";
    }

    void idsAreReadAsUsersPasteThem()
    {
        QFETCH(const QString, text);
        const Desk desk;
        const Shortlist list = shortlistOf(desk.findingsIndex(), text.toStdString());
        QCOMPARE(join(list.unknownIds, "|"), "");
        QCOMPARE(idsOn(desk, list), (Ids{"s1", "s3", "x2"}));
    }

    void anIdMayHoldSeparatorsAndBrackets()
    {
        const Ids odd = sorted({"Acme, Inc.", "Smiths'", "[old] shop", "Tools (UK)", "深圳 电子"});
        Reviews reviews;
        for (const std::string& id : odd)
            reviews.push_back({"u", id + " product", 5, 0, id});
        const Desk desk(analysed(logOf(reviews)));
        for (const std::string& text : {join(odd, "\n"), join(odd, "; "), '"' + join(odd, "\"\t\"") + '"'})
            QCOMPARE(join(idsOn(desk, shortlistOf(desk.findingsIndex(), text)), "|"), join(odd, "|"));
    }

    void anIdOfTwoKindsIsReadLikeTheRestOfItsList()
    {
        const Desk desk(analysed(logOf({{"7", "p", 5, 0, "7"}, {"8", "q", 5, 0, "9"}})));
        const auto accountsIn = [&](const char* text, Kind likelier) {
            return countOf(
                shortlistOf(desk.findingsIndex(), text, likelier).entities(desk.log(), Kind::Reviewer));
        };
        QCOMPARE(accountsIn("7 8", Kind::Seller), 2);
        QCOMPARE(accountsIn("7 9", Kind::Reviewer), 0);
        QCOMPARE(accountsIn("7", Kind::Seller), 0);
        QCOMPARE(accountsIn("7", Kind::Reviewer), 1);
    }

    void aPastedListKnowsRingsAndNamesWhatItLacks()
    {
        const Desk desk;
        const Shortlist list = shortlistOf(desk.findingsIndex(),
                                           std::format("seller_id\n{0}\n'S1'\n{0}", desk.ringWith("z0").id));
        QVERIFY(list.nodes.empty() && list.rings == std::vector{desk.placeOf("z0")});
        QCOMPARE(list.unknownIds, (Ids{"seller_id", "S1"}));
    }

    void theSimilarAreTheThirtyNearestOfTheSameKind()
    {
        const Desk desk;
        Matrix embedding(desk.log().nodeCount(), 1);
        std::iota(embedding.values.begin(), embedding.values.end(), 0.F);
        const int sellers = desk.log().count(Kind::Seller);
        for (const auto& [entity, firstNode] :
             {std::pair(Entity{Kind::Seller, 50}, 35), std::pair(Entity{Kind::Reviewer, 0}, sellers)}) {
            std::vector<int> nearest(31);
            std::iota(nearest.begin(), nearest.end(), firstNode);
            QCOMPARE(similarTo(desk.log(), embedding, entity).nodes, nearest);
        }
    }

    void withoutVerdictsTheRingsReviewsAreSuspected()
    {
        const Desk desk;
        const std::vector<Takedown> takedowns = takedownsOf(desk.findingsIndex());
        QCOMPARE(countOf(takedowns), 72 + 60 + 60);
        QVERIFY(std::ranges::is_sorted(takedowns, {}, &Takedown::review));
        QVERIFY(
            std::ranges::none_of(takedowns, [](const Takedown& one) { return one.confirmedBy.has_value(); }));
        QVERIFY(takedowns.front().ring == desk.placeOf("z0"));
        VERIFY_CONTAINS(QString::fromStdString(describeTakedowns(desk.findingsIndex(), takedowns).front()),
                        "10 accounts of ring");
    }

    void theMostParticularVerdictDecidesATakedown()
    {
        const Desk fresh;
        const auto all = {Status::Open, Status::Abusive, Status::Cleared, Status::NeedsMore};
        for (const Status ofAccount : all) {
            for (const Status ofSeller : all) {
                for (const Status ofRing : all) {
                    Desk desk = fresh;
                    for (const auto& [account, seller] : {std::pair("x0", "s0"), std::pair("z0", "s20")}) {
                        desk.judge(desk.account(account), ofAccount);
                        desk.judge(desk.seller(seller), ofSeller);
                        desk.judge(desk.placeOf(account), ofRing);
                    }
                    QCOMPARE(fateOf(desk, "x0", "p0"), fateUnder({ofAccount, ofSeller, ofRing}));
                    QCOMPARE(fateOf(desk, "z0", "p40"), fateUnder({ofAccount, ofRing})); // s20 is the target
                }
            }
        }
    }

    void aReviewOfTwoRingsIsConfirmedByAVerdictOnEither()
    {
        Project project = analysedMarket();
        Findings findings = *project.findings;
        findings.rings.push_back(Desk().ringWith("x0"));
        findings.rings.back().id = "G-WEAKER";
        findings.rings.back().score = 1;
        project.findings = std::make_shared<const Findings>(findings);
        Desk desk(project);
        desk.judge(RingIndex{3}, Status::Abusive);
        QCOMPARE(fateOf(desk, "x0", "p0"), "confirmed");
    }

    void patternsAndLoneAccountsGoOnlyByAVerdictAndTheAllowListNever()
    {
        Desk desk;
        desk.judge(desk.account("t0"), Status::Abusive);
        QCOMPARE(fateOf(desk, "t0", "small"), "confirmed");
        QCOMPARE(fateOf(desk, "t1", "small"), "kept");
        desk.judge(RingIndex{0, true}, Status::Abusive);
        QCOMPARE(fateOf(desk, "t1", "small"), "confirmed");
        desk.allow({"t0", "t1", "x0"});
        for (const auto& [account, product] : {std::pair("t0", "small"), {"t1", "small"}, {"x0", "p0"}})
            QCOMPARE(fateOf(desk, account, product), "kept");
    }

    void movesAreThoseOfTheUndecidedLargestFirst()
    {
        const Desk before;
        QCOMPARE(describeRankChanges(rankChangesBetween(before.findingsIndex(), before.findingsIndex()),
                                     before.log()),
                 "No seller moved. No reviewer moved.");
        Project project = analysedMarket();
        Findings findings = *project.findings;
        Feedback& feedback = findings.rankings.sellers.feedback;
        const int sellers = before.log().count(Kind::Seller);
        feedback = {std::vector<float>(sellers), std::vector<int>(sellers, 1), {"its verdict", "its ring"}};
        for (const auto& [id, shift] :
             {std::pair("s0", -1.F), {"s1", -3.F}, {"s2", -5.F}, {"s50", 9.F}, {"s51", 0.01F}})
            feedback.shifts[before.seller(id).index] = shift;
        project.findings = std::make_shared<const Findings>(findings);
        Desk after(project);
        after.judge(after.seller("s2"), Status::Cleared);
        after.judge(after.seller("s1"), Status::NeedsMore);

        const RankChanges moves = rankChangesBetween(before.findingsIndex(), after.findingsIndex());
        QCOMPARE(describeRankChanges(moves, after.log()), "1 seller rose and 2 fell. No reviewer moved.");
        QCOMPARE(moves.largest.size(), 3U);
        for (int place = 0; const char* id : {"s50", "s1", "s0"})
            QCOMPARE(after.log().id(moves.largest[place++].entity), id);
        const RankChanges::Move& first = moves.largest[0];
        QCOMPARE(std::pair(first.rankBefore, first.rankAfter),
                 std::pair(before.findingsIndex().rank(first.entity), 1));
        QCOMPARE(first.cause, "its ring");
        QCOMPARE(rankChangesBetween(after.findingsIndex(), before.findingsIndex()).largest.at(0).cause, "");
    }
};

const Suite<ListsTest> suite;

} // namespace lists_test

#include "ListsTest.moc"
