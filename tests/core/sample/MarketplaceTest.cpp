#include "core/sample/Marketplace.h"

#include "core/sample/SampleDetails.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

#include <set>

namespace marketplace_test {

using namespace lockstep;

namespace {

bool has(const std::vector<std::string>& ids, const std::string& id)
{
    return std::ranges::count(ids, id) > 0;
}

/// The share of the reviews that the busiest tenth of a column's values have.
double shareOfTopTenth(const std::vector<int>& column)
{
    std::vector<int> counts(std::ranges::max(column) + 1);
    for (const int value : column)
        ++counts[value];
    std::ranges::sort(counts, std::greater());
    return std::accumulate(counts.begin(), counts.begin() + countOf(counts) / 10, 0.0) / countOf(column);
}

} // namespace

class MarketplaceTest : public QObject {
    Q_OBJECT

private slots:
    void theSamplesDetailsMoveNoReview()
    {
        const Marketplace plain = generateMarketplace({.reviews = 5000, .seed = 2});
        ReviewLog log = *withSampleDetails(plain, 2).dataset.log;
        QCOMPARE(countOf(std::set(log.reviewId.begin(), log.reviewId.end())), log.size());
        QCOMPARE(countOf(log.text), log.size());
        QCOMPARE(log.keptColumns.at(0).values, (std::vector<std::string>{"no", "yes"}));
        log.text.clear();
        log.reviewId.clear();
        const auto detailed = linesOf(log);
        const std::set all(detailed.begin(), detailed.end());
        for (const auto& line : linesOf(*plain.dataset.log))
            QVERIFY(all.contains(line));
    }

    void makesExactlyTheReviewsAskedFor()
    {
        for (const int reviews : {1, 50, 900, 7'777})
            QCOMPARE(generateMarketplace({reviews}).dataset.log->size(), reviews);
        QCOMPARE(log().size(), MarketplaceOptions().reviews);
    }

    void aSeedRepeats()
    {
        const auto lines = [](std::uint64_t seed) {
            return linesOf(*generateMarketplace({2'000, seed}).dataset.log);
        };
        QCOMPARE(lines(1), lines(1));
        QVERIFY(lines(1) != lines(2));
    }

    void saysThatItIsMadeUp() { QVERIFY(m_market.dataset.source.madeUp); }

    void hasHeavyTailsAndMostlyPraise()
    {
        QCOMPARE_GT(shareOfTopTenth(log().seller), 0.35);
        QCOMPARE_GT(shareOfTopTenth(log().reviewer), 0.35);
        const auto share = [&](float stars) {
            return static_cast<double>(std::ranges::count(log().rating, stars)) / log().size();
        };
        QCOMPARE_GT(share(5), 0.4);
        QCOMPARE_GT(share(1), share(2));
    }

    void spansTwoYearsWithABusyDecember()
    {
        QCOMPARE(isoDate(log().day(0)), "2024-01-01");
        QCOMPARE(isoDate(log().day(log().size() - 1)), "2025-12-31");
        const QStringList lines = linesOf(*generateMarketplace({.withRings = false}).dataset.log);
        QCOMPARE_GT(2 * lines.filter("|2024-12-").size(), 3 * lines.filter("|2024-10-").size());
    }

    void theTruthDescribesTheLog()
    {
        std::set<std::string> tactics;
        for (const PlantedRing& ring : m_market.truth) {
            tactics.insert(ring.tactic);
            std::map<std::string, int> jobs;
            std::set<std::string> sellers;
            for (int r = 0; r < log().size(); ++r) {
                const std::string& reviewer = log().reviewerIds[log().reviewer[r]];
                if (has(ring.products, log().productIds[log().product[r]]) && has(ring.reviewers, reviewer) &&
                    log().polarity(r) == (ring.attack ? Polarity::Attack : Polarity::Praise)) {
                    ++jobs[reviewer];
                    sellers.insert(log().sellerIds[log().seller[r]]);
                }
            }
            QCOMPARE(jobs.size(), ring.reviewers.size());
            QVERIFY(std::ranges::all_of(jobs, [](const auto& entry) { return entry.second >= 3; }));
            QVERIFY(std::ranges::equal(sellers, ring.sellers));
        }
        QCOMPARE(countOf(tactics), 8);
    }

    void labelsBlameBuyersOfPraiseButNotTargetsOfASmear()
    {
        const std::vector<Label>& labels = m_market.dataset.labels.sellers;
        for (const Label& label : labels)
            QCOMPARE(label.abusive, std::ranges::any_of(m_market.truth, [&](const PlantedRing& ring) {
                         return !ring.attack && has(ring.sellers, log().sellerIds[label.entity]);
                     }));
        QCOMPARE_LT(countOf(labels), log().count(Kind::Seller));
        for (const Part part : {Part::Training, Part::Validation, Part::HeldOut})
            QVERIFY(hasBothClasses(labelsIn(labels, {part})));
    }

    void canLeaveTheRingsOut()
    {
        const Marketplace honest = generateMarketplace({.reviews = 8'000, .withRings = false});
        QVERIFY(honest.truth.empty());
        QCOMPARE(countAbusive(honest.dataset.labels.sellers), 0);
    }

private:
    const ReviewLog& log() const { return *m_market.dataset.log; }

    Marketplace m_market = generateMarketplace({});
};

const Suite<MarketplaceTest> suite;

} // namespace marketplace_test

#include "MarketplaceTest.moc"
