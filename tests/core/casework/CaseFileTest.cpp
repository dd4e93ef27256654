#include "core/session/CaseFile.h"
#include "Desk.h"
#include "core/casework/Pseudonyms.h"
#include "core/casework/RingTrial.h"
#include "core/casework/Shortlists.h"
#include "core/wording/SubjectWords.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QRegularExpression>

namespace case_file_test {

using namespace lockstep;

namespace {

ShortlistPointer pasted(const Desk& desk, const Ids& ids)
{
    return std::make_shared<const Shortlist>(shortlistOf(desk.findingsIndex(), join(ids, " ")));
}

/// Empty if there is no such section.
QString sectionOf(const CaseFile& evidence, const std::string& title)
{
    const auto section = std::ranges::find(evidence.sections, title, &Section::title);
    return section == evidence.sections.end() ? QString() : inOneText(section->sentences);
}

QString sectionOf(const Desk& desk, const Subject& subject, const std::string& title)
{
    return sectionOf(gatherCaseFile(desk.bench, subject), title);
}

QString allWordsOf(const CaseFile& evidence)
{
    std::vector<std::string> sentences = evidence.reasons;
    for (const Section& section : evidence.sections)
        append(sentences, section.sentences);
    return inOneText(sentences);
}

/// Culprits, targets and bystanders of every kind.
std::vector<Subject> everyKindOfSubject(const Desk& desk)
{
    std::vector<Subject> subjects{desk.account("x0"),
                                  desk.account("z0"),
                                  desk.account("t0"),
                                  desk.account("u1"),
                                  pasted(desk, {}),
                                  pasted(desk, {"u1"}),
                                  pasted(desk, names("u", 30)),
                                  pasted(desk, names("x", 5)),
                                  pasted(desk, names("t", 8)),
                                  pasted(desk, {"p0", "p1", "p90", "ghost"})};
    for (const char* id : {"p0", "p40", "p90", "small"})
        append(subjects,
               std::array<Subject, 2>{desk.product(id), sellerOf(desk.findingsIndex(), desk.product(id))});
    for (const auto* groups : {&desk.findings().rings, &desk.findings().explained})
        for (const Ring& group : *groups)
            append(subjects, std::array<Subject, 2>{findRing(desk.findings(), group.id).value(),
                                                    pasted(desk, {group.id})});
    return subjects;
}

Reviews reviewsOfSeller(const std::string& seller)
{
    return filtered(market(), [&](const DatedReview& review) { return review.seller == seller; });
}

double meanStars(const Reviews& reviews)
{
    return std::transform_reduce(reviews.begin(), reviews.end(), 0.0, std::plus(),
                                 std::mem_fn(&DatedReview::stars)) /
           countOf(reviews);
}

struct WordedTrial : RingTrial {
    Sentences sentences;
};

WordedTrial trialOf(const Desk& desk, const Ids& ids)
{
    const RingTrial trial = tryAsRing(desk.bench, *pasted(desk, ids));
    return {trial, describeTrial(desk.findingsIndex(), *pasted(desk, ids), trial)};
}

Desk deskThatMissedTheRingX()
{
    return Desk(withoutRing(analysedMarket(), Desk().placeOf("x0")));
}

} // namespace

class CaseFileTest : public QObject {
    Q_OBJECT

private slots:
    void theFiguresInASellersCaseAreThoseOfItsReviews()
    {
        const Desk desk;
        const Reviews own = reviewsOfSeller("s0");
        const Reviews others = filtered(own, [](const DatedReview& one) { return one.reviewer[0] != 'x'; });
        const CaseFile evidence = gatherCaseFile(desk.bench, desk.seller("s0"));
        VERIFY_CONTAINS(inOneText(evidence.reasons), QString("wrote 24 of its %1 reviews").arg(own.size()));
        VERIFY_CONTAINS(sectionOf(evidence, "Rating"),
                        QString::asprintf("It is rated %.2f with the ring, and %.2f without.", meanStars(own),
                                          meanStars(others)));
        QCOMPARE(
            sectionOf(evidence, "In common"),
            "24 of the 24 reviews, by 12 accounts, have the device \"kiosk\", against 2% of other reviews. "
            "24 reviews by 12 accounts nearly repeat one text.");
        QCOMPARE(evidence.group, &desk.ringWith("x0"));
        QCOMPARE(evidence.core.reviews, evidence.group->reviews);

        QCOMPARE(evidence.reviews.size(), own.size());
        for (int row = 0; const CaseFile::Review& review : evidence.reviews) {
            const bool isSuspect = row++ < 24;
            QCOMPARE(desk.log().reviewerIds[desk.log().reviewer[review.index]].starts_with('x'), isSuspect);
            QVERIFY(review.ring.has_value() == isSuspect && review.textGroup == (isSuspect ? 1 : 0));
        }
    }

    void productsAccountsAndRingsHaveTheirOwnFigures()
    {
        const Desk desk;
        const auto reviews = std::ranges::count(market(), "p1", &DatedReview::product);
        VERIFY_CONTAINS(allWordsOf(gatherCaseFile(desk.bench, desk.product("p1"))),
                        QString("That is 12 of its %1 reviews. Its seller is s0").arg(reviews));
        VERIFY_CONTAINS(sectionOf(desk, desk.account("x0"), "In common"),
                        "In its ring, 72 of the 72 reviews");
        QCOMPARE(sectionOf(desk, desk.placeOf("y0"), "In common"),
                 "Nothing beyond chance in \"device\", \"verified\" or the texts.");
        VERIFY_CONTAINS(sectionOf(desk, RingIndex{0, true}, "Rating"), "rated 4.00, and by nobody else");
    }

    void aPeriodNarrowsTheReviewsButNotTheAccusationOrTheDefence()
    {
        const Desk desk;
        const Period days{300, 301};
        const CaseFile whole = gatherCaseFile(desk.bench, desk.placeOf("x0"));
        const CaseFile part = gatherCaseFile(desk.bench, desk.placeOf("x0"), {days});
        const int count = countOf(filtered(market(), [&](const DatedReview& one) {
            return one.reviewer[0] == 'x' && days.contains(one.day);
        }));
        QCOMPARE(countOf(part.reviews), count);
        QCOMPARE(countOf(part.core.reviews), count);
        VERIFY_CONTAINS(sectionOf(part, "In common, in these dates"),
                        QString("%1 of the %1 reviews").arg(count));
        QCOMPARE(part.reasons, whole.reasons);
        QCOMPARE(sectionOf(part, "In its favour"), sectionOf(whole, "In its favour"));
        QCOMPARE(part.volume.bins.size(), whole.volume.bins.size());
    }

    void aStepOutwardAddsWhatTheAccountsReviewedElsewhere()
    {
        Reviews reviews = market();
        append(reviews, Reviews{reviewOf("x0", 150, 3, 20), reviewOf("x1", 151, 2, 600)});
        const Desk desk(analysed(logOf(reviews)));
        const Core core = gatherCaseFile(desk.bench, desk.seller("s0"), {.stepsOutward = true}).core;
        QCOMPARE(core.reviewsElsewhere, 2);
        QCOMPARE(sorted(gather(desk.log().sellerIds, core.entities.sellers)), (Ids{"s0", "s1", "s2", "s75"}));
    }

    void onlyTheAccusedHaveADefence()
    {
        Desk desk;
        const auto defence = [&](const Subject& subject) {
            return sectionOf(desk, subject, "In its favour");
        };
        QCOMPARE(defence(desk.seller("s50")), "");
        QCOMPARE(defence(RingIndex{0, true}), "");
        VERIFY_CONTAINS(defence(desk.seller("s20")), "These reviews attack it.");
        VERIFY_CONTAINS(defence(desk.seller("s0")), "stopped over a year before the log ends");
        QVERIFY(!defence(desk.seller("s10")).contains("stopped"));

        desk.judge(pasted(desk, {"x0", "x1", "y0"}), Status::Cleared);
        VERIFY_CONTAINS(defence(desk.seller("s0")), "2 of the 12 accounts have been cleared.");
        desk.judge(desk.placeOf("x0"), Status::Cleared);
        QCOMPARE(defence(desk.account("x5")), "");
    }

    void aWellLikedSellerAndOldAccountsAreSpokenFor()
    {
        Reviews reviews = market();
        for (int number = 0; number < 700; ++number)
            reviews.push_back(reviewOf(std::format("fan{}", number), 20, 5, number));
        for (int number = 0; number < 6; ++number)
            reviews.push_back(reviewOf(std::format("y{}", number), 100 + number, 3, 10));
        const Desk desk(analysed(logOf(reviews)));
        const QString defence = sectionOf(desk, desk.seller("s10"), "In its favour");
        const int own = 700 + countOf(reviewsOfSeller("s10"));
        VERIFY_CONTAINS(defence, QString("%1 of its %2 reviews have nothing to do").arg(own - 20).arg(own));
        VERIFY_CONTAINS(defence, "so it gained little");
        VERIFY_CONTAINS(defence, "6 of the 10 accounts had been reviewing for over a year");
    }

    void detectorsAgreeIfTheyPutItInTheirTopTenth()
    {
        const Desk desk;
        const Run high{.model = "cp", .scores = {desk.findings().rankings.sellers.score}};
        const Run flat{.model = "m-zoom", .scores = {std::vector<float>(desk.log().count(Kind::Seller))}};
        const auto agreement = [&](const char* seller) {
            return agreementOn(desk.findingsIndex(), std::array{&high, &flat},
                               scopeOf(desk.findingsIndex(), desk.seller(seller)));
        };
        QCOMPARE(agreement("s0").title, "1 of 2 detectors points to it");
        VERIFY_CONTAINS(inOneText(agreement("s0").sentences), "(top 3%). Not so by the model m-zoom.");
        const int last = desk.findingsIndex().order(Kind::Seller).back();
        QCOMPARE(agreement(desk.log().sellerIds[last].c_str()).title, "0 of 2 detectors point to it");
    }

    void everySubjectHasACaseInEveryShapeOfLog_data()
    {
        QTest::addColumn<Shape>("shape");
        QTest::newRow("whole") << Shape();
        QTest::newRow("no sellers") << Shape{.hasSellers = false};
        QTest::newRow("no ratings") << Shape{.hasRatings = false};
        QTest::newRow("no dates") << Shape{.hasDates = false};
        QTest::newRow("ids alone") << Shape{false, false, false};
    }

    void everySubjectHasACaseInEveryShapeOfLog()
    {
        QFETCH(const Shape, shape);
        const QRegularExpression nonsense(shape.hasDates ? R"(\b(nan|inf)\b)" : R"(\b(nan|inf|1970)\b)");
        const Desk desk(analysed(detailedLogOf(market(), shape)));
        QVERIFY(!desk.findings().rings.empty());
        QVERIFY(gatherCaseFile(desk.bench, {}).reviews.empty());
        for (const Subject& subject : everyKindOfSubject(desk)) {
            for (const CaseFileOptions& options :
                 {CaseFileOptions(), {Period{300, 300}, true}, {Period{9000, 9000}, false, true}}) {
                const CaseFile evidence = gatherCaseFile(desk.bench, subject, options);
                const QString words = allWordsOf(evidence);
                QVERIFY(!evidence.reasons.empty());
                QVERIFY2(!words.contains(nonsense), qPrintable(words));
                QVERIFY(shape.hasDates || evidence.volume.bins.empty());
                QVERIFY(shape.hasRatings || sectionOf(evidence, "Rating").isEmpty());
            }
            if (!judgedIn(desk.findingsIndex(), subject).empty())
                QVERIFY(!verdictOn(desk.bench, subject, Status::Abusive).entries.at(0).evidence.empty());
        }
    }

    void aFewOfARingsAccountsLeadToTheKnownRing()
    {
        const Desk desk;
        const WordedTrial trial = trialOf(desk, {"y0", "y1", "y2", "y3", "u1", "ghost"});
        QVERIFY(trial.known == desk.placeOf("y0") && !trial.found);
        QCOMPARE(trial.sentences.at(0), "5 accounts (4 flagged). The log does not have \"ghost\".");
        QCOMPARE(trial.sentences.at(1),
                 std::format("They pass the test as a ring. 4 of these 5 accounts are in ring {}.",
                             desk.placeOf("y0").index + 1));
    }

    void aMissedRingIsFoundFromItsAccountsOrItsSellers()
    {
        const Desk desk = deskThatMissedTheRingX();
        for (const Ids& ids : {names("x", 4), names("s", 3)}) {
            const WordedTrial trial = trialOf(desk, ids);
            QVERIFY(trial.found && !trial.known);
            QCOMPARE(desk.membersOf(*trial.found), sorted(names("x", 12)));
            VERIFY_CONTAINS(inOneText(trial.sentences), "a ring that the findings lack");
            const CaseFile evidence = gatherCaseFile(desk.bench, pasted(desk, ids));
            QVERIFY(evidence.group == evidence.tested.get() && evidence.reviews.size() == 72);
        }
    }

    void aTrialSparesTheAllowListAndStrangers()
    {
        Desk desk = deskThatMissedTheRingX();
        desk.allow({"x0"});
        const WordedTrial trial = trialOf(desk, names("x", 6));
        QVERIFY(trial.found);
        QCOMPARE(desk.membersOf(*trial.found), sorted(names("x", 11, 1)));

        const WordedTrial strangers = trialOf(desk, names("u", 200));
        QVERIFY(!strangers.found && !strangers.known);
        VERIFY_CONTAINS(inOneText(strangers.sentences), "They do not pass the test as a ring.");
        VERIFY_CONTAINS(inOneText(trialOf(desk, {"x1"}).sentences), "takes from 2 to 5,000 accounts");
    }

    void noRealIdLeaksThroughPseudonyms()
    {
        const QRegularExpression realId(
            R"((?<!anon-)\b([psutxyzR]\d+|shirts|small|large|kiosk|phone-\d+)\b)");
        for (const bool hasSellers : {true, false}) {
            const Desk desk(analysed(detailedLogOf(market(), {hasSellers})));
            const Workbench bench = withPseudonyms(desk.bench);
            QVERIFY(!linesOf(bench.log()).join(' ').contains(realId));
            QCOMPARE(bench.project().dataset->source.name, withheld);
            for (const Subject& real : everyKindOfSubject(desk)) {
                const Subject subject = withPseudonyms(real);
                const QString words = allWordsOf(gatherCaseFile(bench, subject)) +
                                      QString::fromStdString(nameOf(subject, bench.log()));
                QVERIFY2(!words.contains(realId), qPrintable(words));
            }
            VERIFY_CONTAINS(allWordsOf(gatherCaseFile(desk.bench, desk.product("p0"))), realId);
        }
    }

    void pseudonymsAreDistinctAndKeepTheVerdicts()
    {
        Desk desk;
        desk.judge(desk.seller("s0"), Status::Abusive);
        const Workbench bench = withPseudonyms(desk.bench);
        const ReviewLog& log = bench.log();
        std::set<std::string> distinct;
        for (const Ids* ids : {&log.sellerIds, &log.reviewerIds, &log.productIds})
            distinct.insert(ids->begin(), ids->end());
        QCOMPARE(countOf(distinct), log.nodeCount() + countOf(log.productIds));
        QCOMPARE(log.id(desk.seller("s0")),
                 std::format("anon-s{}", desk.findingsIndex().rank(desk.seller("s0"))));
        QCOMPARE(log.keptColumns.at(1).values, (Ids{"no", "yes"}));
        QCOMPARE(bench.findingsIndex()->status(desk.seller("s0")), Status::Abusive);
    }

    void repeatedTextsAreCountedAmongTheReviewsThatAreListed()
    {
        ReviewLog log = detailedLogOf(market());
        std::ranges::replace(log.text, std::string("Fine"),
                             std::string("A stock phrase that honest buyers pick from a list"));
        const Desk desk(analysed(log));
        const CaseFile evidence = gatherCaseFile(desk.bench, desk.seller("s0"));
        QCOMPARE(countOf(filtered(evidence.reviews,
                                  [](const CaseFile::Review& review) { return review.textGroup > 0; })),
                 24);
        VERIFY_CONTAINS(allWordsOf(evidence), "24 reviews by 12 accounts nearly repeat one text");
    }

    void aSecondNetworkSpeaksForItself()
    {
        Project project = analysedMarket();
        Findings findings = *project.findings;
        findings.rankings.sellers.unusualness = findings.rankings.sellers.score;
        project.findings = std::make_shared<const Findings>(std::move(findings));
        const Desk desk(project);
        Run sphere{.model = "oc-anchored", .scores = {std::vector<float>(desk.log().count(Kind::Seller))}};
        sphere.embedding = Matrix(1, 1);
        Run other = sphere;
        other.model = "gae";
        const Section section = agreementOn(desk.findingsIndex(), std::array<const Run*, 2>{&sphere, &other},
                                            scopeOf(desk.findingsIndex(), desk.seller("s0")));
        VERIFY_CONTAINS(inOneText(section.sentences), "Not so by the model gae.");
    }

    void aProductsRingIsOneThatAccusesIt()
    {
        Desk desk(analysed(detailedLogOf(with(market(), {.prefix = "w", .accounts = 8, .firstDay = 620}))));
        const ProductIndex product{desk.log().product[desk.ringWith("w0").reviews.front()]};
        const std::string first = ringOf(desk.findingsIndex(), product).value().in(desk.findings()).id;
        desk.judge(ringOf(desk.findingsIndex(), product).value(), Status::Cleared);
        QCOMPARE_NE(ringOf(desk.findingsIndex(), product).value().in(desk.findings()).id, first);
    }
};

const Suite<CaseFileTest> suite;

} // namespace case_file_test

#include "CaseFileTest.moc"
