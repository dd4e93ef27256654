#include "Desk.h"
#include "core/casework/Peers.h"
#include "core/casework/ReviewVolume.h"
#include "core/casework/SharedValues.h"
#include "core/casework/SimilarTexts.h"
#include "core/wording/SignalWords.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace case_facts_test {

using namespace lockstep;
using TextGroups = std::vector<std::vector<int>>;

namespace {

TextGroups groupsAmong(const std::vector<std::string>& texts)
{
    return similarTexts(ReviewLog{.text = texts}, indicesUpTo(countOf(texts)));
}

/// The share of their runs of four letters that two texts have in common.
double likeness(const QString& first, const QString& second)
{
    const auto runsOf = [](QString text) {
        text = text.toCaseFolded().removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
        std::set<QString> runs;
        for (int at = 0; at + 4 <= text.size(); ++at)
            runs.insert(text.mid(at, 4));
        return runs;
    };
    std::set<QString> all = runsOf(first);
    std::set<QString> repeated = runsOf(second);
    all.merge(repeated);
    return 1.0 * countOf(repeated) / countOf(all);
}

/// Copies of four texts, with up to five letters changed, in any case and with any punctuation.
QStringList garbledCopies(const QString& alphabet, RandomStream& random)
{
    const auto anyLetter = [&] { return alphabet[random.below(countOf(alphabet))]; };
    QStringList originals(4, QString(60, ' '));
    for (QString& text : originals)
        std::ranges::generate(text, anyLetter);
    QStringList texts(24);
    for (QString& text : texts) {
        text = originals[random.below(4)];
        for (int changes = random.below(6); changes > 0; --changes) {
            const int at = random.below(60);
            text[at] = anyLetter();
        }
        text.insert(random.below(60), ", 。! ");
        if (random.chance(0.3))
            text = text.toUpper();
    }
    return texts;
}

/// The market, with one kept column that has these values.
template <typename Value>
Desk deskWithColumn(Value valueOf)
{
    ReviewLogBuilder builder({"kept"});
    for (const DatedReview& review : market()) {
        const std::string value = valueOf(review);
        builder.add({review.reviewer,
                     review.product,
                     review.seller,
                     static_cast<float>(review.stars),
                     review.day * secondsPerDay,
                     {},
                     {},
                     std::array<std::string_view, 1>{value}});
    }
    return Desk(analysed(builder.finish()));
}

std::vector<SharedValue> sharedInRing(const Desk& desk, std::string_view account)
{
    return sharedValues(desk.findingsIndex(), desk.ringWith(account).reviews);
}

/// The sellers s1 to s150, each with as many reviews as its number. They give five stars up to s100.
Desk ladder(Shape shape = {})
{
    Reviews reviews;
    for (int seller = 1; seller <= 150; ++seller)
        for (int review = 0; review < seller; ++review)
            reviews.push_back({std::format("u{}-{}", seller, review), std::format("s{}", seller),
                               seller <= 100 ? 5 : 2, review, std::format("s{}", seller)});
    return Desk(analysed(detailedLogOf(reviews, shape)));
}

std::map<std::string, PeerComparison::Measure> measuresOf(const Desk& desk, Entity entity)
{
    std::map<std::string, PeerComparison::Measure> measures;
    for (const PeerComparison::Measure& measure : compareWithPeers(desk.findingsIndex(), entity).measures)
        measures[nameOf(measure.trait)] = measure;
    return measures;
}

} // namespace

class CaseFactsTest : public QObject {
    Q_OBJECT

private slots:
    void textsAreAlikeWhateverTheirCaseAndPunctuation()
    {
        QCOMPARE(groupsAmong({"Отличный товар, всем советую купить!", "质量非常好，物流很快，下次还会再来",
                              "Best blender I have ever owned", "ОТЛИЧНЫЙ ТОВАР — всем советую купить",
                              "best blender i have EVER owned!!", "质量非常好 物流很快 下次还会再来买",
                              "Best  blender I have ever owned :)", "The lid cracked within the first week"}),
                 (TextGroups{{2, 4, 6}, {0, 3}, {1, 5}}));
    }

    void shortTextsAreAlikeByChanceAndAreLeftOut()
    {
        for (const char* text :
             {"", "Great product", "Отличный товар", "质量很好", "!!!!!!!!!!!!!!!!!!!!!!!!!"})
            QVERIFY2(groupsAmong({text, text}).empty(), text);
        QVERIFY(similarTexts(logOf(market()), indicesUpTo(10)).empty());
    }

    void onlyTheFirstTwoThousandTextsAreCompared()
    {
        std::vector<std::string> texts(2100, "The same long sentence, again and again");
        texts[0] = "Fine";
        QCOMPARE(groupsAmong(texts).at(0).back(), 2000);
    }

    void sketchesAgreeWithTheExactLikenessWhereItIsClear_data()
    {
        QTest::addColumn<QString>("alphabet");
        QTest::newRow("Latin") << "abcdefghijklmnopqrstuvwxyz";
        QTest::newRow("Cyrillic") << "абвгдежзиклмнопрстуфхцчшэюя";
        QTest::newRow("Chinese") << "质量非常好物流很快下次还会再来买包装精美服务态度";
    }

    void sketchesAgreeWithTheExactLikenessWhereItIsClear()
    {
        QFETCH(const QString, alphabet);
        RandomStream random{RandomKey(1)};
        const QStringList texts = garbledCopies(alphabet, random);
        std::map<bool, int> clearPairs;
        for (int one = 0; one < texts.size(); ++one) {
            for (const QString& other : texts.first(one)) {
                if (const double exact = likeness(texts[one], other); exact < 0.3 || exact > 0.7) {
                    QCOMPARE(groupsAmong({texts[one].toStdString(), other.toStdString()}).size(),
                             exact > 0.7 ? 1U : 0U);
                    ++clearPairs[exact > 0.7];
                }
            }
        }
        QVERIFY(clearPairs[true] > 2 && clearPairs[false] > 10);
    }

    void findsThePlantedDeviceAndNothingElse()
    {
        const Desk desk;
        const std::vector<SharedValue> shared = sharedInRing(desk, "x0");
        QCOMPARE(shared.size(), 1U);
        QCOMPARE(desk.log().keptColumns[shared[0].column].values[shared[0].value], "kiosk");
        QCOMPARE_LT(shared[0].usualShare, 0.001);
        QVERIFY(sharedInRing(desk, "y0").empty());
    }

    void aShuffledColumnHasNothingToSay()
    {
        RandomStream random{RandomKey(2)};
        for (const int values : {2, 5, 30, 300}) {
            const Desk desk =
                deskWithColumn([&](const DatedReview&) { return std::to_string(random.below(values)); });
            for (const Ring& ring : desk.findings().rings)
                QVERIFY(sharedValues(desk.findingsIndex(), ring.reviews).empty());
            for (int seller = 0; seller < desk.log().count(Kind::Seller); ++seller)
                QVERIFY(
                    sharedValues(desk.findingsIndex(), desk.findingsIndex().reviewsOf({Kind::Seller, seller}))
                        .empty());
        }
    }

    void aProductsOwnCategoryAndBlankCellsAreNoClues()
    {
        const auto category = [](const DatedReview& review) { return review.seller; };
        const auto blankInRing = [](const DatedReview& review) {
            return review.reviewer[0] == 'x' ? "" : "known";
        };
        QVERIFY(sharedInRing(deskWithColumn(category), "x0").empty());
        QVERIFY(sharedInRing(deskWithColumn(blankInRing), "x0").empty());
    }

    void itTakesThreeAccountsHoweverMuchTheyWrite()
    {
        for (const int sharers : {2, 3}) {
            const Ids careless = names("x", sharers);
            const Desk desk = deskWithColumn([&](const DatedReview& review) {
                return std::ranges::count(careless, review.reviewer) > 0 ? "kiosk" : review.reviewer;
            });
            QCOMPARE(countOf(sharedInRing(desk, "x0")), sharers - 2);
        }
    }

    void peersAreTheHundredWithTheNearestNumberOfReviews()
    {
        const Desk desk = ladder();
        const auto rangeOf = [&](const char* seller) {
            const PeerComparison comparison = compareWithPeers(desk.findingsIndex(), desk.seller(seller));
            return std::vector{comparison.peers, comparison.fewestReviews, comparison.mostReviews};
        };
        QCOMPARE(rangeOf("s1"), (std::vector{100, 2, 101}));
        QCOMPARE(rangeOf("s60"), (std::vector{100, 28, 128})); // 60 / 28 and 128 / 60 are about 2.14
        QCOMPARE(rangeOf("s150"), (std::vector{100, 50, 149}));

        const auto measures = measuresOf(desk, desk.seller("s150"));
        const PeerComparison::Measure& rating = measures.at("Mean rating");
        QCOMPARE((std::vector{rating.own, rating.low, rating.median, rating.high}),
                 (std::vector{2., 2., 5., 5.}));
        const PeerComparison::Measure& week = measures.at("In its busiest week");
        QCOMPARE((std::vector{week.own, week.low, week.high}), (std::vector{7. / 150, 7. / 139, 7. / 60}));
        QCOMPARE(measures.at("By one-off accounts").own, 1.0);
    }

    void aCulpritStandsAboveItsPeersInWhatRingsWrote()
    {
        const Desk desk;
        const PeerComparison::Measure measure = measuresOf(desk, desk.seller("s0")).at("Written in rings");
        QCOMPARE(measure.own, 24.0 / countOf(desk.findingsIndex().reviewsOf(desk.seller("s0"))));
        QCOMPARE(measure.high, 0.0);
    }

    void thereAreNoMeasuresWithoutTheirColumnsOrWithoutPeers()
    {
        const Desk bare = ladder({.hasRatings = false, .hasDates = false});
        QCOMPARE(measuresOf(bare, bare.seller("s9")).size(), 2U);
        const Desk alone(analysed(logOf({reviewOf("a", 0, 5, 0), reviewOf("b", 0, 4, 1)})));
        QVERIFY(measuresOf(alone, alone.seller("s0")).empty());
    }

    void binsAdjoinAndCountEachReviewOnce()
    {
        QVERIFY(rc::check([] {
            const auto [days, unit] =
                *rc::gen::element(std::pair(150, "day"), std::pair(1300, "week"), std::pair(5000, "month"),
                                  std::pair(15'000, "quarter"));
            const auto below = [](int bound) { return *rc::gen::resize(100, rc::gen::inRange(0, bound)); };
            Reviews reviews{reviewOf("first", 0, 5, 0), reviewOf("last", 0, 5, days)};
            for (const std::string& account : names("u", 30))
                reviews.push_back(reviewOf(account, 0, 1 + below(5), below(days)));
            const ReviewLog log = logOf(reviews);
            CaseScope scope{.context = indicesUpTo(log.size())};
            scope.suspect = filtered(scope.context, [&](int) { return below(10) == 1; });
            const bool isWhole = *rc::gen::arbitrary<bool>();

            const ReviewVolume volume = volumeOf(log, scope, isWhole);
            int total = 0;
            int suspect = 0;
            for (int next = volume.bins.at(0).days.firstDay; const ReviewVolume::Bin& bin : volume.bins) {
                std::array<int, 6> byStars{};
                for (const DatedReview& review : reviews)
                    byStars.at(review.stars) += bin.days.contains(review.day) ? 1 : 0;
                RC_ASSERT(bin.byStars == byStars);
                RC_ASSERT(bin.days.firstDay == next);
                next = bin.days.lastDay + 1;
                total += bin.total();
                suspect += bin.suspect;
            }
            RC_ASSERT(suspect == countOf(scope.suspect));
            RC_ASSERT(countOf(volume.bins) <= 201);
            RC_ASSERT(!isWhole || (total == log.size() && volume.unit == unit));
        }));
    }

    void theUsualVolumeLeavesOutTheSuspectReviews()
    {
        Reviews reviews = with({}, {.products = 1});
        for (int day = 0; day < 730; ++day)
            reviews.push_back(reviewOf(std::format("u{}", day), 0, 3, day));
        const ReviewLog log = logOf(reviews);
        CaseScope scope{.context = indicesUpTo(log.size())};
        scope.suspect = filtered(scope.context, [&](int review) { return log.wholeStars(review) == 5; });
        for (const auto& [isWhole, daysPerBin] : {std::pair(false, 1.0), std::pair(true, 7.0)})
            for (const ReviewVolume::Bin& bin : volumeOf(log, scope, isWhole).bins)
                QCOMPARE(bin.usual, daysPerBin);
        QCOMPARE(volumeOf(log, scope, true).bins.at(1).days, (Period{4, 10})); // from a Monday
        QVERIFY(volumeOf(undatedLogOf(reviews), scope, true).bins.empty());
    }
};

const Suite<CaseFactsTest> suite;

} // namespace case_facts_test

#include "CaseFactsTest.moc"
