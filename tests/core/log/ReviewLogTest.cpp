#include "core/project/Project.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

#include <set>

namespace review_log_test {

using namespace lockstep;

namespace {

/// Drawn from few values, so that many agree.
std::vector<DatedReview> randomReviews()
{
    const auto id = rc::gen::element<std::string>("7", "007", "é");
    std::vector<DatedReview> reviews(*rc::gen::inRange(1, 80));
    for (DatedReview& review : reviews)
        review = {*id, *id, *rc::gen::inRange(4, 6), *rc::gen::inRange(0, 3), *id};
    return reviews;
}

std::vector<std::string> numberedIds(int count)
{
    std::vector<std::string> ids(count);
    for (int number = 0; number < count; ++number)
        ids[number] = std::format("S{:03}", number);
    return ids;
}

std::shared_ptr<const Run> runOf(int id, const std::string& model)
{
    return std::make_shared<const Run>(
        Run{.id = id, .model = model, .embedding = Matrix(model == "oc-gcn" ? 1 : 0, 1)});
}

} // namespace

class ReviewLogTest : public QObject {
    Q_OBJECT

private slots:
    void theOrderOfRowsDoesNotMatter()
    {
        QVERIFY(rc::check([] {
            std::vector<DatedReview> reviews = randomReviews();
            const ReviewLog log = logOf(reviews);
            std::ranges::reverse(reviews);
            const ReviewLog reversed = logOf(reviews);
            RC_ASSERT(linesOf(log) == linesOf(reversed));
            RC_ASSERT(log.reviewer == reversed.reviewer);
            RC_ASSERT(std::ranges::is_sorted(log.time));
            RC_ASSERT(std::ranges::is_sorted(log.sellerIds));
        }));
    }

    void keepsEachDistinctReviewOnce()
    {
        QVERIFY(rc::check([] {
            const std::vector<DatedReview> reviews = randomReviews();
            std::set<QString> distinct;
            for (const DatedReview& review : reviews)
                distinct.insert(linesOf(logOf({review})).front());
            RC_ASSERT(std::ranges::is_permutation(linesOf(logOf(reviews)), distinct));
        }));
    }

    void textsStayWithTheirReviews()
    {
        ReviewLogBuilder builder;
        builder.add({.reviewer = "c", .product = "p"});
        builder.add({.reviewer = "a", .product = "p", .text = "good"});
        builder.add({.reviewer = "a", .product = "p", .text = "bad", .reviewId = "9"});
        builder.add({.reviewer = "c", .product = "p"});
        QCOMPARE(linesOf(builder.finish()), (QStringList{"a|p|good|", "a|p|bad|9", "c|p||"}));
    }

    void productsStandInForSellers()
    {
        const ReviewLog log = logOf({{"a", "q"}, {"b", "p"}});
        QVERIFY(!log.hasSellers);
        QCOMPARE(log.sellerIds, log.productIds);
        QCOMPARE(log.seller, log.product);
        QCOMPARE(log.noun(Kind::Seller), "product");
    }

    void aMissingSellerIsFilledInOnlyWhenThereIsOneCandidate()
    {
        const ReviewLog log = logOf({{"a", "one", 5, 0, "s"},
                                     {"a", "two", 5, 0, "s"},
                                     {"b", "two", 5, 0, "t"},
                                     {"z", "none"},
                                     {"z", "one"},
                                     {"z", "two"}});
        QCOMPARE(linesOf(log).mid(3),
                 (QStringList{"z|none|(no seller) none|5|1970-01-01", "z|one|s|5|1970-01-01",
                              "z|two|(no seller) two|5|1970-01-01"}));
    }

    void praiseLiesAboveTheMiddleOfAnyScale()
    {
        const auto polarity = [](float rating, RatingScale scale) {
            ReviewLogBuilder builder;
            builder.add({.reviewer = "a", .product = "p", .rating = rating});
            return builder.finish(scale).polarity(0);
        };
        QCOMPARE(polarity(3.5F, {1, 5}), Polarity::Praise);
        QCOMPARE(polarity(3, {1, 5}), Polarity::Neutral);
        QCOMPARE(polarity(0.5F, {1, 5}), Polarity::Attack);
        QCOMPARE(polarity(1, {-10, 10}), Polarity::Praise);
        QCOMPARE(polarity(-1, {-10, 10}), Polarity::Attack);
        QCOMPARE(polarity(0, {0, 1}), Polarity::Attack);
        QCOMPARE(polarity(NAN, {1, 5}), Polarity::Praise); // a log without ratings
    }

    void sellersAreTheFirstNodes()
    {
        const ReviewLog log = logOf({{"x", "x"}, {"y", "p"}, {"z", "p"}});
        QCOMPARE(log.find(Kind::Reviewer, "x"), (Entity{Kind::Reviewer, 0}));
        QCOMPARE(log.find(Kind::Seller, "y"), std::nullopt);
        std::string ids;
        for (int node = 0; node < log.nodeCount(); ++node) {
            QCOMPARE(log.nodeOf(log.entityOf(node)), node);
            ids += log.id(log.entityOf(node));
        }
        QCOMPARE(ids, "pxxyz");
    }

    void eachClassOfLabelsIsSplitInProportion()
    {
        std::vector<Label> labels;
        for (int entity = 119; entity >= 0; --entity)
            labels.push_back({entity, entity % 6 == 0});
        splitLabels(labels, numberedIds(120));
        const auto sizes = [&](Part part) {
            const auto [abusive, honest] = entitiesByClass(labelsIn(labels, {part}));
            return std::pair(countOf(abusive), countOf(honest));
        };
        QCOMPARE(sizes(Part::Training), std::pair(12, 60));
        QCOMPARE(sizes(Part::Validation), std::pair(3, 15));
        QCOMPARE(sizes(Part::HeldOut), std::pair(5, 25));
        QCOMPARE(labelOf({labels}, {Kind::Seller, 6}), true);
        QCOMPARE(labelOf({labels}, {Kind::Seller, 7}), false);
        QCOMPARE(labelOf({labels}, {Kind::Reviewer, 6}), std::nullopt);
    }

    void theSplitDependsOnTheIdsAlone()
    {
        QVERIFY(rc::check([](const std::vector<bool>& classes) {
            std::vector<std::string> ids = numberedIds(countOf(classes));
            std::vector<Label> labels;
            std::vector<Label> shifted;
            for (int entity = 0; entity < countOf(classes); ++entity) {
                labels.push_back({entity, classes[entity]});
                shifted.insert(shifted.begin(), {entity + 1, classes[entity]});
            }
            splitLabels(labels, ids);
            ids.insert(ids.begin(), "A newcomer");
            splitLabels(shifted, ids);
            RC_ASSERT(std::ranges::equal(labels, shifted, {}, &Label::part, &Label::part));
        }));
    }

    void idsAreSortedBytewiseWhateverTheyShare()
    {
        QVERIFY(rc::check([] {
            const auto ending =
                rc::gen::resize(7, rc::gen::container<std::string>(rc::gen::element('\0', 'a', '\xE9')));
            std::vector<std::string> ids = *rc::gen::container<std::vector<std::string>>(300, ending);
            const std::string shared(*rc::gen::element(0, 3, 200), 'x');
            for (std::string& id : ids)
                id.insert(0, shared);
            IdTable table;
            std::vector<int> column{table.indexOf(ids.front())};
            table.appendIndices(std::vector<std::string_view>(ids.begin() + 1, ids.end()), column);
            const std::vector<std::string> sorted = table.sorted(column);
            RC_ASSERT(gather(sorted, column) == ids);
            sortUnique(ids);
            RC_ASSERT(sorted == ids);
        }));
    }

    void aHistoryHasASeriesPerMetric()
    {
        History history;
        history.append({{"loss", 4}, {"radius", 1}});
        history.append({{"loss", 3}, {"radius", 2}});
        QCOMPARE(history.series("radius"), (std::vector<float>{1, 2}));
        QVERIFY(history.series("auc").empty());
        QVERIFY(!isFinite({{"loss", 1e300}})); // it would be stored as infinity
    }

    void aLongHistoryKeepsEvenlySpacedEpochsAndItsLast()
    {
        History history;
        const auto goOn = [&](int last) {
            while (history.epochs() < last) {
                history.append({{"epoch", history.epochs() + 1}});
                QCOMPARE_LE(history.values.rows, History::mostRows);
            }
            QCOMPARE_GE(history.values.rows, std::min(last, History::mostRows / 4));
            const std::vector<float> series = history.series("epoch");
            QCOMPARE(countOf(series), last);
            for (int epoch = 100; epoch <= last; ++epoch)
                QCOMPARE_LE(std::abs(series[epoch - 1] - static_cast<float>(epoch)), 8);
            QCOMPARE(series.back(), last);
        };
        goOn(History::mostRows);
        QVERIFY(history.keptEpochs.empty());
        goOn(5 * History::mostRows + 3);
        QCOMPARE(history.epochOf(1) - history.epochOf(0), 8);
        history = history.upTo(3 * History::mostRows + 1);
        QCOMPARE(history.epochs(), 3 * History::mostRows + 1);
        goOn(9 * History::mostRows);
    }

    void theCurrentRunsAreThoseBehindTheFindings()
    {
        Project project{.runs = {runOf(1, "oc-gcn"), runOf(2, "cp"), runOf(3, "oc-gcn")}};
        QCOMPARE(project.currentRuns(), (std::vector{&project.run(2), &project.run(3)}));
        VERIFY_CONTAINS(inputErrorOf([&] { project.requireFindings(); }), "lockstep analyze");
        VERIFY_CONTAINS(inputErrorOf([&] { project.run(4); }), "no run 4");

        project.findings = std::make_shared<const Findings>(Findings{.runs = {1, 2}});
        QCOMPARE(project.embeddingRun(), &project.run(1));
    }
};

const Suite<ReviewLogTest> suite;

} // namespace review_log_test

#include "ReviewLogTest.moc"
