#include "Desk.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/EntityWords.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace corrections_test {

using namespace lockstep;

namespace {

/// Each group's id, by the first of its accounts.
std::map<std::string, std::string> ringIdsIn(const Desk& desk)
{
    std::map<std::string, std::string> ids;
    for (const auto* groups : {&desk.findings().rings, &desk.findings().explained})
        for (const Ring& group : *groups)
            ids[desk.membersOf(group).front()] = group.id;
    return ids;
}

bool hasDistinctIds(const Findings& findings)
{
    std::set<std::string> ids{""};
    const auto areNew = [&](const auto& groups) {
        return std::ranges::all_of(groups, [&](const auto& group) { return ids.insert(group.id).second; });
    };
    return areNew(findings.rings) && areNew(findings.explained) && areNew(findings.lapsed);
}

/// The desk after an analysis of another log. Its own groups reach that as outlines, which hold no indices.
Desk reanalysed(const Desk& desk, const Reviews& reviews)
{
    Findings outlines;
    assignIds(outlines, desk.log(), desk.bench.project().findings.get(), desk.journal());
    return Desk(analysed(logOf(reviews), &outlines, desk.journal()));
}

/// The market with newcomers, which moves every index: two in the ring x, and a stronger ring of their own.
Reviews grownMarket()
{
    return with(with(market(), {.accounts = 2, .firstAccount = 12}),
                {.prefix = "a", .accounts = 20, .firstProduct = 60, .firstDay = 700});
}

/// Any act on a random ring. Throws InputError if it cannot be done.
Decision randomDecision(const Desk& desk)
{
    const auto anyRing = [&] {
        return RingIndex{*rc::gen::elementOf(indicesUpTo(countOf(desk.findings().rings)))};
    };
    const RingIndex place = anyRing();
    const std::vector<int> some = filtered(place.in(desk.findings()).distinct(desk.log().reviewer),
                                           [](int) { return *rc::gen::element(false, false, true); });
    switch (*rc::gen::element(Action::Verdict, Action::Remove, Action::Split, Action::Merge, Action::Allow)) {
    case Action::Remove:
        return removal(desk.bench, place, some);
    case Action::Split:
        return splitting(desk.bench, place, some);
    case Action::Merge:
        return merging(desk.bench, std::array{place, anyRing()});
    case Action::Allow:
        return allowing(desk.bench, some, true);
    default:
        return verdictOn(desk.bench, place, *rc::gen::element(Status::Abusive, Status::Cleared));
    }
}

} // namespace

class CorrectionsTest : public QObject {
    Q_OBJECT

private slots:
    void withoutDecisionsTheFindingsAreTheDetectors()
    {
        const Desk desk;
        QVERIFY(desk.findings() == *analysedMarket().findings);
        QCOMPARE(desk.findings().rings.size(), 3U);
        QCOMPARE(desk.findings().explained.size(), 1U);
    }

    void recountingAnUneditedRingKeepsItsFigures()
    {
        Reviews withDrip = market();
        RandomStream random{RandomKey(5)};
        for (const std::string& account : names("d", 25))
            for (int product = 80; product < 88; ++product)
                withDrip.push_back(reviewOf(account, product, 5, 200 + random.below(365)));
        for (const ReviewLog& log : {logOf(withDrip), undatedLogOf(market())}) {
            const Desk desk(analysed(log));
            QCOMPARE_GE(desk.findings().rings.size(), log.hasDates() ? 4U : 1U);
            for (const Ring& ring : desk.findings().rings) {
                Ring again = desk.bench.tester().recount(ring, ring.distinct(log.reviewer)).value();
                QCOMPARE_LT(std::abs(again.score - ring.score), 1e-6);
                again.score = ring.score;
                QVERIFY(again == ring);
            }
        }
    }

    void aRemovedMemberLeavesWithItsReviewsAndItsScore()
    {
        Desk desk;
        const Ring before = desk.ringWith("x0");
        desk.remove({"x11", "y0"});
        const Ring& after = desk.ringWith("x0");
        QCOMPARE(desk.membersOf(after), sorted(names("x", 11)));
        QCOMPARE(after.id, before.id);
        QCOMPARE(after.total(&Slot::hits), 66);
        QCOMPARE(countOf(after.reviews), 66);
        QVERIFY(after.isCorrected && after.score < before.score && !desk.ringWith("y0").isCorrected);

        const Entity gone = desk.account("x11");
        QVERIFY(!desk.findingsIndex().isFlagged(gone));
        QCOMPARE(desk.findingsIndex().score(gone),
                 desk.findings().rankings.reviewers.ringlessScore[gone.index]);
        QCOMPARE(desk.bench.project().findings, analysedMarket().findings);
    }

    void aRingThatLosesAllButOneIsGone()
    {
        Desk desk;
        const Desk before = desk;
        desk.remove(names("x", 11));
        QCOMPARE(desk.findings().rings.size(), 2U);
        QVERIFY(!desk.findingsIndex().isFlagged(desk.seller("s0")));
        QVERIFY(carriedOver(before.placeOf("x0"), before.findingsIndex(), desk.findingsIndex()) == Subject());
        QCOMPARE_NE(before.placeOf("y0").index, desk.placeOf("y0").index);
        QVERIFY(carriedOver(before.placeOf("y0"), before.findingsIndex(), desk.findingsIndex()) ==
                Subject(desk.placeOf("y0")));
    }

    void aSplitMakesTwoRingsAndMergingThemGivesBackTheOne()
    {
        Desk desk;
        const Ring whole = desk.ringWith("x0");
        desk.split(names("x", 4, 8));
        QCOMPARE(desk.membersOf(desk.ringWith("x0")), names("x", 8));
        QCOMPARE(desk.membersOf(desk.ringWith("x8")), sorted(names("x", 4, 8)));
        QCOMPARE(desk.ringWith("x0").id, whole.id);
        QCOMPARE(desk.ringWith("x8").id, desk.journal()[0].newRing);

        desk.merge("x0", "x8");
        const Ring& merged = desk.ringWith("x8");
        QVERIFY(merged.id == whole.id && merged.members == whole.members &&
                merged.campaign == whole.campaign);
        QCOMPARE(merged.reviews, whole.reviews);
    }

    void mergedRingsKeepAllTheirReviewsAndNotTheirRemoved()
    {
        Desk desk;
        desk.remove({"x11"});
        const std::string id = desk.ringWith("y0").id;
        QCOMPARE(mergeCandidates(desk.findingsIndex(), desk.placeOf("y0"), 9),
                 (std::vector{std::pair(desk.placeOf("x0"), 0)}));
        desk.merge("y0", "x0");
        QCOMPARE(desk.findings().rings.size(), 2U);
        QCOMPARE(desk.ringWith("x0").id, id);
        QCOMPARE(countOf(desk.ringWith("x0").members), 21);
        QCOMPARE(countOf(desk.ringWith("x0").reviews), 126);
    }

    void aKeptRingIsTheOneThatWasTested()
    {
        const Desk knowing;
        Desk desk(withoutRing(analysedMarket(), knowing.placeOf("z0")));
        const Ring group = desk.bench.tester().test(desk.accounts(names("z", 4))).at(0);
        desk.record(keeping(desk.bench, group));
        const Ring& kept = desk.ringWith("z9");
        QCOMPARE(kept.reviews, knowing.ringWith("z0").reviews);
        QVERIFY(kept.polarity == Polarity::Attack && kept.members == group.members);
        QCOMPARE(kept.proposers, Ids{analystProposer});
        VERIFY_CONTAINS(inputErrorOf([&] { keeping(desk.bench, group); }), "among the findings already");

        const Desk later = reanalysed(desk, with(market(), {"z", 1, 10, 40, 6, 1, 100}));
        QCOMPARE(later.findings().rings.size(), 3U);
        QCOMPARE(later.ringWith("z10").id, kept.id);
    }

    void theAllowListKeepsAnAccountOutUntilItIsTakenOff()
    {
        Desk desk;
        desk.allow({"x0", "y0"});
        for (const char* id : {"x0", "y0"})
            QVERIFY(desk.findingsIndex().involvements(desk.account(id)).empty() &&
                    desk.findingsIndex().score(desk.account(id)) == 0);
        QCOMPARE(desk.membersOf(desk.ringWith("y1")), names("y", 9, 1));
        desk.allow({"x0", "y0"}, false);
        QVERIFY(desk.findings() == *analysedMarket().findings);
    }

    void aClearedRingAccusesNobodyUntilItIsReopened()
    {
        Desk desk;
        desk.judge(desk.placeOf("x0"), Status::Cleared);
        for (const Entity entity : {desk.account("x3"), desk.seller("s1")})
            QVERIFY(!desk.findingsIndex().isFlagged(entity) &&
                    desk.findingsIndex().score(entity) < Ranking::ringScore);
        desk.judge(desk.placeOf("x0"), Status::Open);
        QVERIFY(desk.findings() == *analysedMarket().findings);
    }

    void undoAndRedoGiveBackExactlyTheFindingsOfEachStep()
    {
        const Desk fresh;
        QVERIFY(rc::check([&] {
            Desk desk = fresh;
            std::vector<Findings> steps{desk.findings()};
            for (int attempt = 0; attempt < 5 && !desk.findings().rings.empty(); ++attempt)
                if (inputErrorOf([&] { desk.record(randomDecision(desk)); }).isEmpty())
                    steps.push_back(desk.findings());
            for (int step = countOf(steps) - 2; step >= 0; --step) {
                desk.undo();
                RC_ASSERT(desk.findings() == steps[step]);
            }
            for (int step = 1; step < countOf(steps); ++step) {
                desk.redo();
                RC_ASSERT(desk.findings() == steps[step]);
                RC_ASSERT(hasDistinctIds(desk.findings()));
                RC_ASSERT(std::ranges::is_sorted(desk.findings().rings, std::greater(), &Ring::score));
            }
        }));
    }

    void whatCannotBeDoneIsRefusedWithAReason()
    {
        Desk desk;
        const RingIndex ring = desk.placeOf("x0");
        const auto splitOff = [&](const Ids& ids) { return inputErrorOf([&] { desk.split(ids); }); };
        VERIFY_CONTAINS(splitOff({"x0"}), "make no ring");
        VERIFY_CONTAINS(splitOff(names("x", 11)), "Mark fewer");
        VERIFY_CONTAINS(inputErrorOf([&] { removal(desk.bench, ring, desk.accounts({"y0"})); }), "None of");
        VERIFY_CONTAINS(inputErrorOf([&] { removal(desk.bench, {0, true}, desk.accounts({"t0"})); }),
                        "Pattern 1 is explained");
        VERIFY_CONTAINS(inputErrorOf([&] { desk.merge("x0", "z0"); }), "cannot be merged");
        VERIFY_CONTAINS(inputErrorOf([&] { merging(desk.bench, std::array{ring}); }), "two rings or more");
        VERIFY_CONTAINS(inputErrorOf([&] { keeping(desk.bench, desk.findings().explained[0]); }), "not pass");
        VERIFY_CONTAINS(inputErrorOf([&] { desk.allow({"x0"}, false); }), "None of");
        VERIFY_CONTAINS(inputErrorOf([&] { desk.judge({}, Status::Abusive); }), "Nothing is selected");
        VERIFY_CONTAINS(inputErrorOf([&] { desk.undo(); }), "nothing of your own to undo");
        VERIFY_CONTAINS(inputErrorOf([&] { desk.redo(); }), "nothing of your own to redo");
        desk.judge(ring, Status::Cleared);
        VERIFY_CONTAINS(inputErrorOf([&] { desk.merge("y0", "x0"); }), "Ring 1 has a verdict");
        const Workbench unanalysed(Project{analysedMarket().dataset});
        VERIFY_CONTAINS(inputErrorOf([&] { verdictOn(unanalysed, ring, Status::Abusive); }), "no findings");
    }

    void aVerdictFallsOnAProductsSellerOrOnAllOfAShortlist()
    {
        Desk desk;
        desk.judge(desk.product("p3"), Status::NeedsMore);
        QCOMPARE(desk.findingsIndex().status(desk.seller("s1")), Status::NeedsMore);
        const std::vector<Subject> listed{desk.seller("s1"), desk.account("u1"), desk.placeOf("z0")};
        const Shortlist list{.nodes = {desk.seller("s1").index, desk.log().nodeOf(desk.account("u1"))},
                             .rings = {desk.placeOf("z0")}};
        desk.judge(std::make_shared<const Shortlist>(list), Status::Abusive);
        for (const Subject& subject : listed)
            QCOMPARE(statusOf(desk.findingsIndex(), subject), Status::Abusive);
        QCOMPARE(statusOf(desk.findingsIndex(), desk.account("z0")), Status::Open);
        QCOMPARE(historyOf(desk.findingsIndex(), desk.product("p2")), (std::vector{0, 1}));
        QCOMPARE(describeDecision(desk.journal(), 1, desk.log()),
                 "Marked 1 seller, 1 account and 1 ring as abusive");
        desk.undo();
        desk.undo();
        QCOMPARE(describeDecision(desk.journal(), 3, desk.log()), "Undid: marked seller s1 as needing more");
    }

    void theEvidenceOfAVerdictStaysAsItStood()
    {
        Desk desk;
        const Entity seller = desk.seller("s0");
        const float score = desk.findingsIndex().score(seller);
        desk.judge(seller, Status::Abusive);
        desk.remove(names("x", 5));
        QCOMPARE_LT(desk.findingsIndex().score(seller), score);
        VERIFY_CONTAINS(inOneText(reasonsFor(desk.findingsIndex(), seller)), "7 accounts of ring");

        const Decision::Entry& entry = *desk.findingsIndex().verdictOn(seller)->entry;
        QCOMPARE(entry.score, score);
        VERIFY_CONTAINS(QString::fromStdString(entry.evidence), "12 accounts of ring 1");
        QCOMPARE(countOf(entry.reviews), 24);
        QCOMPARE(entry.reviews.front(), (FrozenReview{"x0", "p0", "s0", 5, 300 * secondsPerDay, "R3000"}));
    }

    void decisionsOutliveAnAnalysisOfMoreReviews()
    {
        Desk desk;
        desk.remove({"x0"});
        desk.split(names("y", 4));
        desk.allow({"z0"});
        desk.judge(desk.placeOf("y0"), Status::Cleared);
        desk.judge(desk.seller("s1"), Status::Abusive);

        const Desk later = reanalysed(desk, grownMarket());
        QCOMPARE(later.membersOf(later.ringWith("x1")), sorted(names("x", 13, 1)));
        QCOMPARE(later.membersOf(later.ringWith("y0")), names("y", 4));
        QCOMPARE(later.membersOf(later.ringWith("z1")), names("z", 9, 1));
        QVERIFY(later.ringWith("y0").isCleared && !later.ringWith("y4").isCleared);
        QCOMPARE(later.findingsIndex().status(later.seller("s1")), Status::Abusive);
    }

    void anAbusiveRingStaysWhenTheDetectorsLoseIt()
    {
        Desk desk;
        desk.remove({"y9"});
        desk.judge(desk.placeOf("y0"), Status::Abusive);
        desk.remove({"y8"});
        const Desk later(withoutRing(desk.bench.project(), Desk().placeOf("y0")));
        QCOMPARE(later.membersOf(later.ringWith("y0")), names("y", 8));
        QCOMPARE(later.findingsIndex().status(later.ringWith("y0")), Status::Abusive);
    }

    void aRingThatAnAnalystTrimsGetsNoClueThatClearsIt()
    {
        const Desk desk;
        const Ring& ring = desk.ringWith("x0");
        const Ring trimmed =
            desk.bench.tester()
                .recount(ring, {ring.members[0].reviewer, ring.members[1].reviewer, ring.members[2].reviewer})
                .value();
        QVERIFY(trimmed.isRing());
        QCOMPARE(trimmed.clues.size(), ring.clues.size());
        QVERIFY(std::ranges::none_of(trimmed.clues, &Clue::isDecisive));
    }

    void aRemovalOutlivesItsRingsIdAndItsExplanation()
    {
        Desk desk;
        desk.remove({"x0"});
        const int place = Desk().placeOf("x0").index;
        Project project = desk.bench.project();
        Findings renamed = *project.findings;
        renamed.rings[place].id = "G-000000";
        project.findings = std::make_shared<const Findings>(renamed);
        QVERIFY(!Desk(project).findingsIndex().isFlagged(desk.account("x0")));

        Findings explained = *withoutRing(desk.bench.project(), {place}).findings;
        explained.explained.push_back(Desk().ringWith("x0"));
        explained.explained.back().explanation = clues::regulars;
        project.findings = std::make_shared<const Findings>(explained);
        QCOMPARE(Desk(project).findings().explained.back().members.size(), 11U);
    }

    void aSmallGroupsIdDoesNotPassToALargeRingAroundIt()
    {
        const Desk desk;
        const Ring& ring = desk.ringWith("x0");
        const Findings earlier{.lapsed = {{"G-000000", ring.polarity, {"x0", "x1"}, {"p0"}}}};
        const Desk later(analysed(logOf(market()), &earlier));
        QCOMPARE(later.ringWith("x0").id, ring.id);
        QCOMPARE(later.findings().lapsed, earlier.lapsed);
    }

    void aNoteLeavesTheVerdictAsItIs()
    {
        Desk desk;
        desk.judge(desk.seller("s0"), Status::Abusive);
        Decision remark = noting(desk.bench, desk.product("p0"));
        remark.note = "Appealed";
        desk.record(remark);
        QCOMPARE(verdictOf(desk.findingsIndex(), desk.seller("s0"))->decision, &desk.journal()[0]);
        QCOMPARE(latestNoteOn(desk.findingsIndex(), desk.seller("s0"))->note, "Appealed");
        desk.undo();
        QCOMPARE(latestNoteOn(desk.findingsIndex(), desk.seller("s0")), nullptr);
    }

    void theSameRingHasTheSameIdInAnyProject()
    {
        const Desk other(analysed(logOf(with(crowd(), {}))));
        QCOMPARE(other.ringWith("x0").id, Desk().ringWith("x0").id);
        QCOMPARE_NE(Desk(analysed(logOf(grownMarket()))).ringWith("x0").id, other.ringWith("x0").id);
    }

    void ringsKeepTheirIdsWhenReviewsAreAppended()
    {
        const Desk desk;
        const Desk later = reanalysed(desk, grownMarket());
        QVERIFY(hasDistinctIds(later.findings()) && later.findings().lapsed.empty());
        auto ids = ringIdsIn(later);
        QCOMPARE(ids.erase("a0"), 1U);
        QCOMPARE(ids, ringIdsIn(desk));
    }

    void aLapsedRingComesBackWithItsIdAndItsCorrections()
    {
        Desk desk;
        desk.remove({"x0"});
        const std::string id = desk.ringWith("x1").id;
        const Desk without = reanalysed(desk, filtered(market(), [](const DatedReview& review) {
                                            return !review.reviewer.starts_with('x');
                                        }));
        QVERIFY(!findRing(without.findings(), id));
        QCOMPARE(without.findings().lapsed.at(0).id, id);

        const Desk back = reanalysed(without, grownMarket());
        QCOMPARE(back.ringWith("x1").id, id);
        QVERIFY(!back.findingsIndex().isFlagged(back.account("x0")) && back.findings().lapsed.empty());
    }

    void noIdIsLostOrGivenTwiceHoweverTheGroupsChange()
    {
        const Desk desk;
        const std::vector<int>& pool = desk.ringWith("x0").reviews;
        QVERIFY(rc::check([&] {
            Findings earlier;
            for (int analysis = 0; analysis < 4; ++analysis) {
                Findings findings;
                for (int group = *rc::gen::element(0, 1, 2, 4); group > 0; --group) {
                    const auto first = pool.begin() + *rc::gen::element(0, 2, 4, 8);
                    (*rc::gen::arbitrary<bool>() ? findings.rings : findings.explained)
                        .push_back({.polarity = *rc::gen::element(Polarity::Praise, Polarity::Attack),
                                    .reviews = {first, first + *rc::gen::element(4, 8)}});
                }
                assignIds(findings, desk.log(), &earlier, {});
                RC_ASSERT(hasDistinctIds(findings));
                for (const Ring& old : earlier.rings) {
                    const std::optional<RingIndex> heir = findRing(findings, old.id);
                    if (heir)
                        RC_ASSERT(heir->in(findings).polarity == old.polarity);
                    RC_ASSERT(std::ranges::count(findings.lapsed, old.id, &RingOutline::id) ==
                              (heir ? 0 : 1));
                }
                earlier = findings;
            }
        }));
    }
};

const Suite<CorrectionsTest> suite;

} // namespace corrections_test

#include "CorrectionsTest.moc"
