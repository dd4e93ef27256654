// Frauds in which no two accounts meet twice, and the honest people who look like them.

#include "Desk.h"
#include "core/casework/Neighbours.h"

#include "core/evidence/market/OpenMarket.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace quiet_frauds_test {

using namespace lockstep;

namespace {

struct TracedReview {
    DatedReview review;
    std::string device; ///< if empty, the account has one of its own
    std::string text;
};

using Added = std::vector<TracedReview>;

ReviewLog tracedLogOf(const Added& added, const Reviews& others = crowd())
{
    ReviewLogBuilder builder({"device"});
    const auto add = [&](const TracedReview& one) {
        const DatedReview& review = one.review;
        const std::string device = one.device.empty() ? "phone of " + review.reviewer : one.device;
        const std::array<std::string_view, 1> cells{device};
        builder.add({review.reviewer,
                     review.product,
                     review.seller,
                     static_cast<float>(review.stars),
                     review.day * secondsPerDay,
                     one.text,
                     {},
                     cells});
    };
    for (const DatedReview& review : others)
        add({review, "", "Fine"});
    std::ranges::for_each(added, add);
    ReviewLog log = builder.finish();
    log.keptColumns[0].trace = Trace::Device;
    return log;
}

/// The accounts f0, f1, … praise p0 once each, a day apart. `mark` changes each review, given its number.
Added farm(int accounts, const std::function<void(TracedReview&, int)>& mark)
{
    Added added;
    for (int account = 0; account < accounts; ++account)
        mark(added.emplace_back(
                 TracedReview{reviewOf(std::format("f{}", account), 0, 5, 200 + account % 300)}),
             account);
    return added;
}

Added deviceFarm(int accounts = 40, int devices = 3)
{
    return farm(accounts,
                [=](TracedReview& one, int number) { one.device = std::format("rig-{}", number % devices); });
}

std::vector<Ring> ringsWith(const Added& added)
{
    return findRings(tracedLogOf(added));
}

/// With one word doubled.
std::string reworded(const std::string& script, int number)
{
    std::vector<std::string> words = split(script, ' ');
    words.insert(words.begin() + number % countOf(words), words[number * 7 % countOf(words)]);
    return join(words, " ");
}

const std::string script =
    "I doubted for weeks but this kettle changed my mornings and the kind owner even added a little gift";

/// So many of the ring x go on to praise s50.
Reviews withReturning(int accounts)
{
    Reviews reviews = market();
    for (const std::string& account : names("x", accounts))
        reviews.push_back(reviewOf(account, 100, 5, 700));
    return reviews;
}

Desk deskAt(ReviewLog log)
{
    Project project = analysed(std::move(log));
    Findings findings = *project.findings;
    findings.tail.emplace();
    project.findings = std::make_shared<const Findings>(std::move(findings));
    return Desk(project);
}

} // namespace

class QuietFraudsTest : public QObject {
    Q_OBJECT

private slots:
    void aDeviceFarmIsOneRingHoweverLargeItGrows()
    {
        double last = 0;
        for (const int accounts : {40, 200, 3000}) {
            const std::vector<Ring> rings = ringsWith(deviceFarm(accounts));
            QCOMPARE(rings.size(), 1U);
            QCOMPARE(countOf(rings[0].members), accounts);
            QVERIFY(rings[0].score > last);
            last = rings[0].score;
        }
    }

    void aFarmIsToldInCounts()
    {
        const FindingsIndex findings = findingsIndexOf(tracedLogOf(deviceFarm()));
        QVERIFY(findings.isFlagged(entityIn(findings.log(), Kind::Seller, "s0")));
        VERIFY_CONTAINS(wordsFor(findings, findings.values().rings.at(0)), "40 accounts share 3 devices");
        VERIFY_CONTAINS(wordsFor(findings, findings.values().rings.at(0)), "No other account does");
    }

    void aFarmOfManySmallDevicesIsFoundAndOneHouseholdIsNot()
    {
        QCOMPARE(ringsWith(deviceFarm(48, 16)).size(), 1U);
        QVERIFY(ringsWith(deviceFarm(6, 1)).empty());
    }

    void whatIsSharedAllOverTheLogFlagsNobody()
    {
        QVERIFY(rc::check([](std::uint64_t seed) {
            RandomStream random{RandomKey(seed)};
            const Added added = farm(*rc::gen::inRange(3, 400), [&](TracedReview& one, int) {
                one = {reviewOf(one.review.reviewer, random.below(200), 5, random.below(730)), "kiosk",
                       script};
            });
            const ReviewLog log = tracedLogOf(added, crowd(1500));
            const Activity activity(log);
            Patterns patterns;
            for (const Ring& group : proposedGroups(activity))
                addProposed(patterns, group, activity);
            RC_ASSERT(patterns.rings.empty());
        }));
    }

    void aPlaceholderAndAShopsTabletFlagNobody()
    {
        QVERIFY(ringsWith(farm(40, [](TracedReview& one, int) { one.device = "unknown"; })).empty());
        const Patterns tablet = findPatterns(tracedLogOf(farm(60, [](TracedReview& one, int number) {
            one.device = "tablet";
            one.review.stars = std::array{5, 5, 4, 2, 5, 3}.at(number % 6);
        })));
        QVERIFY(tablet.rings.empty());
        QCOMPARE(std::ranges::count(tablet.explained, clues::mixedRatings, &Ring::explanation), 1);
    }

    void aSharedDeviceAddsToARingThatTimingFound()
    {
        Added traced;
        for (const DatedReview& review : with({}, {}))
            traced.push_back({review, "rig"});
        const std::vector<Ring> rings = ringsWith(traced);
        QCOMPARE(rings.size(), 1U);
        QVERIFY(rings[0].isTimed() && findClue(rings[0].clues, clues::sharedValue) != nullptr);
        QVERIFY(rings[0].score > findRings(logOf(with(crowd(), {}))).at(0).score);
    }

    void aRewordedScriptIsARingInAnyScript()
    {
        for (const std::string& text :
             {script, std::string("我 犹豫 了 好几 个 星期 但是 这个 水壶 彻底 改变 了 我的 早晨 好心 的 "
                                  "店主 还 送了 一份 小 礼物")}) {
            const std::vector<Ring> rings = ringsWith(
                farm(25, [&](TracedReview& one, int number) { one.text = reworded(text, number); }));
            QCOMPARE(rings.size(), 1U);
            QCOMPARE(rings[0].members.size(), 25U);
        }
    }

    void aScriptAmongThousandsOfReviewsFlagsItsAccountsAndNotTheSeller()
    {
        const auto findingsAmong = [](int customers) {
            Reviews others = crowd(6000);
            for (int customer = 0; customer < customers; ++customer)
                others.push_back(reviewOf(std::format("c{}", customer), 0, 4, customer * 7 % 730));
            const Added advertisers = farm(12, [](TracedReview& one, int number) {
                one.review.day = 200 + number / 2;
                one.text = script;
            });
            return findingsIndexOf(tracedLogOf(advertisers, others));
        };
        const FindingsIndex small = findingsAmong(300);
        QVERIFY(small.isFlagged(small.log().find(Kind::Seller, "s0").value()));

        const FindingsIndex large = findingsAmong(1500);
        const Entity host = large.log().find(Kind::Seller, "s0").value();
        QCOMPARE(large.flaggedCount(Kind::Reviewer), 12);
        QCOMPARE(large.flaggedCount(Kind::Seller), 0);
        QVERIFY(large.score(host) < Ranking::ringScore);
        QVERIFY(reasonsFor(large, host).front().ends_with("so it is a bystander, not a culprit."));
    }

    void twoTextsOfOneCampaignVouchForEachOther()
    {
        const std::array texts{script, std::string("Nobody in our busy household could believe how quietly "
                                                   "and quickly such a small machine boils")};
        const auto campaign = [&](int count) {
            return farm(6 * count, [&](TracedReview& one, int number) {
                one = {reviewOf(std::format("u{}", number), 0, 5, 200 + number % 6 * 4), "",
                       texts.at(number / 6)};
            });
        };
        QVERIFY(ringsWith(campaign(1)).empty());
        QCOMPARE(ringsWith(campaign(2)).at(0).members.size(), 12U);
    }

    void fansWhoQuoteAndStockPhrasesAreNoScript()
    {
        const Patterns fans = findPatterns(tracedLogOf(farm(25, [](TracedReview& one, int number) {
            one = {reviewOf(std::format("u{}", number), 0, 5, 29 * number), "", script};
        })));
        QVERIFY(fans.rings.empty());
        QCOMPARE(std::ranges::count(fans.explained, clues::quotedText, &Ring::explanation), 1);
        QVERIFY(ringsWith(farm(25, [](TracedReview& one, int) {
                    one.text = "Great product, fast delivery, thank you";
                })).empty());
    }

    void aPleaThatStrangersAlsoUseIsNoScript()
    {
        QVERIFY(ringsWith(farm(40, [](TracedReview& one, int number) {
                    one.text = script;
                    if (number >= 30)
                        one.review = reviewOf(one.review.reviewer, 4 * number, 5, 18 * number);
                })).empty());
    }

    void aSelfDealerIsFlaggedAndALoyalCustomerIsNot()
    {
        const auto praising = [](int visits, int elsewhere) {
            Reviews reviews = crowd();
            for (int visit = 0; visit < visits; ++visit)
                reviews.push_back({"owner", std::format("item{}", visit), 5, 20 * visit, "s0"});
            for (int visit = 0; visit < elsewhere; ++visit)
                reviews.push_back(reviewOf("owner", 10 + 3 * visit, 4, 11 * visit));
            return findingsIndexOf(logOf(reviews));
        };
        const FindingsIndex findings = praising(30, 1);
        QVERIFY(findings.isFlagged(entityIn(findings.log(), Kind::Seller, "s0")));
        QCOMPARE(findings.flaggedCount(Kind::Reviewer), 1);
        QVERIFY(praising(30, 40).values().rings.empty());
        QVERIFY(praising(5, 0).values().rings.empty());
    }

    void aFarmCanBeCorrected()
    {
        Desk desk = deskAt(tracedLogOf(deviceFarm()));
        const double before = desk.ringWith("f0").score;
        desk.remove(names("f", 6));
        QCOMPARE(desk.membersOf(desk.ringWith("f6")), sorted(names("f", 34, 6)));
        QVERIFY(desk.ringWith("f6").score < before && desk.ringWith("f6").score > before / 2);
        desk.undo();
        QCOMPARE(desk.ringWith("f0").score, before);
    }

    void returningAccountsRaiseASellerUntilTheirRingIsCleared()
    {
        Desk desk = deskAt(logOf(withReturning(3)));
        const Entity seller = desk.seller("s50");
        QVERIFY(desk.findingsIndex().score(seller) > Ranking::highestRinglessScore);
        QVERIFY(!desk.findingsIndex().isFlagged(seller));
        VERIFY_CONTAINS(reasonsFor(desk.findingsIndex(), Kind::Seller, "s50"), "3 accounts that are in ring");
        desk.judge(desk.placeOf("x0"), Status::Abusive);
        VERIFY_CONTAINS(reasonsFor(desk.findingsIndex(), Kind::Seller, "s50"),
                        "3 accounts that were judged abusive");
        desk.judge(desk.placeOf("x0"), Status::Cleared);
        QVERIFY(desk.findings().returns.empty());
        QVERIFY(deskAt(logOf(withReturning(1))).findings().returns.empty());
    }

    void accountsThatWereJudgedAloneReturnToo()
    {
        Reviews reviews = market();
        for (const std::string& account : names("k", 4))
            reviews.push_back(reviewOf(account, 100, 5, 700));
        Desk desk = deskAt(logOf(reviews));
        QVERIFY(desk.findings().returns.empty());
        for (const std::string& account : names("k", 4))
            desk.judge(desk.account(account), Status::Abusive);
        QCOMPARE(desk.findings().returns.at(0).seller, desk.seller("s50").index);
    }

    void buyersFromAnOpenPoolRankAboveHonestSales()
    {
        RandomStream random{RandomKey(4)};
        Reviews reviews;
        for (const std::string& account : names("u", 8000))
            for (int left = random.chance(0.2) ? 2 : 1; left > 0; --left)
                reviews.push_back(
                    reviewOf(account, random.below(200), 3 + random.below(3), random.below(730)));
        for (int seller = 0; seller < 40; ++seller) { // twenty buy, and twenty have a sale
            const int start = 100 + random.below(400);
            for (int review = 0; review < 14; ++review)
                reviews.push_back(reviewOf(seller < 20 ? std::format("paid{}", random.below(80))
                                                       : std::format("new{}-{}", seller, review),
                                           2 * seller, 5, start + random.below(60)));
        }
        const FindingsIndex findings = findingsIndexOf(logOf(reviews));
        const OpenMarket open = measureMarket(Activity(findings.log()));
        const auto evidenceOn = [&](int seller) {
            return open.measures
                .sellers[entityIn(findings.log(), Kind::Seller, std::format("s{}", seller)).index];
        };
        int rightPairs = 0;
        for (int buyer = 0; buyer < 20; ++buyer)
            for (int honest = 20; honest < 100; ++honest)
                rightPairs += evidenceOn(buyer) > evidenceOn(honest) ? 1 : 0;
        QVERIFY2(rightPairs > 0.97 * 20 * 80, qPrintable(QString::number(rightPairs)));
        for (const std::string& honest : names("s", 80, 20))
            QVERIFY(!findings.isFlagged(entityIn(findings.log(), Kind::Seller, honest)));
    }

    void ringsThatAreKnownAreNotProposedAsOnePool()
    {
        const ReviewLog log = logOf(market());
        const OpenMarket open = measureMarket(Activity(log));
        const auto inPool = [&](std::span<const Ring> rings, const char* account) {
            const std::vector<Proposal> pool = poolIn(open, rings);
            return !pool.empty() && std::ranges::count(pool.front().reviewers,
                                                       entityIn(log, Kind::Reviewer, account).index) > 0;
        };
        QVERIFY(inPool({}, "x0") && inPool({}, "y0"));
        QVERIFY(!inPool(findRings(log), "x0") && !inPool(findRings(log), "y0"));
    }

    void anExplainedPatternIsNoSignOfHiring()
    {
        const ReviewLog log = logOf(with(crowd(), {.accounts = 40, .daysBetweenProducts = 20}));
        const Activity activity(log);
        const int seller = entityIn(log, Kind::Seller, "s0").index;
        QCOMPARE_GT(measureMarket(activity).measures.sellers[seller], 0);
        QCOMPARE_LT(measureMarket(activity, findRings(log)).measures.sellers[seller], 0);
    }

    void aSellersNeighboursShareItsReviewers()
    {
        const Desk desk;
        const std::vector<Neighbour> neighbours =
            neighboursOf(desk.findingsIndex(), desk.seller("s0").index, 2);
        QCOMPARE(sorted({desk.log().sellerIds[neighbours.at(0).seller],
                         desk.log().sellerIds[neighbours.at(1).seller]}),
                 (Ids{"s1", "s2"}));
        QVERIFY(neighbours[0].shared >= 12 && neighbours[0].expected < 2);
    }
};

const Suite<QuietFraudsTest> suite;

} // namespace quiet_frauds_test

#include "QuietFraudsTest.moc"
#include "core/wording/EntityWords.h"
