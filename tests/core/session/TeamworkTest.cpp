#include "../analysis/Projects.h"
#include "Office.h"
#include "core/casework/Queue.h"
#include "core/casework/Takedowns.h"
#include "core/casework/Week.h"
#include "core/session/Conflict.h"
#include "core/wording/LetterWords.h"
#include "core/wording/TeamWords.h"
#include "tests/support/Suite.h"

namespace teamwork_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

std::vector<Subject> queueOf(const Office& office, QueueQuery::Show show, const std::string& analyst = {})
{
    const Queue queue(office.bench().findingsIndex(),
                      {.list = QueueQuery::List::Cases, .show = show, .analyst = analyst});
    std::vector<Subject> subjects(queue.size());
    for (int row = 0; row < queue.size(); ++row)
        subjects[row] = queue.subjectAt(row);
    return subjects;
}

int confirmedAt(const Office& office, const char* seller)
{
    return countOf(filtered(chargesAgainst(office.findings(), office.seller(seller).index),
                            [](const Takedown& one) { return one.confirmedBy.has_value(); }));
}

} // namespace

class TeamworkTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;
    std::unique_ptr<Office> m_office;

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_office = std::make_unique<Office>(m_scratch->path("p.lockstep"));
    }

    void anOwnCaseGainsAndLosesMembersAndItsVerdictFallsOnThem()
    {
        const Office& office = *m_office;
        const auto own = [&] { return office.findings().ownCases().at(0); };
        office.record(startingCase(office.bench(), " A tip ",
                                   office.listOf({office.account("t0"), office.account("t1")})));
        Shortlist more = office.listOf({office.seller("shirts"), office.account("t1")});
        more.reviews = {office.findings().reviewsOf(office.account("t5")).front()};
        office.record(including(office.bench(), *own(), more, true));
        office.record(including(office.bench(), *own(), office.listOf({office.account("t0")}), false));
        VERIFY_CONTAINS(inputErrorOf([&] { including(office.bench(), *own(), more, true); }), "already");
        office.judge(own(), Status::Abusive);

        const Workbench reopened(loadProject(office.session.path()));
        const FindingsIndex& findings = *reopened.findingsIndex();
        QCOMPARE(findings.ownCases().at(0)->title, "A tip");
        QCOMPARE(findings.ownCases().at(0)->nodes, more.nodes);
        QCOMPARE(findings.status(*findings.ownCases().at(0)), Status::Abusive);
        QCOMPARE(findings.status(office.account("t0")), Status::Open);
        QCOMPARE(findings.status(office.seller("shirts")), Status::Abusive);
        QCOMPARE(confirmedAt(office, "shirts"), 3); // both of t1, and one of t5
        QCOMPARE(cellsOf<Table::Texts>(makeTable(reopened.project(), "case-members"), "role"),
                 (Ids{"seller", "reviewer", "review"}));
        for (int step = 0; step < 4; ++step)
            office.session.undo("first");
        QVERIFY(office.findings().ownCases().empty());
    }

    void aVerdictOnOneReviewOverrulesItsRings()
    {
        const Office& office = *m_office;
        office.judge(office.seller("s0"), Status::Abusive);
        const int before = confirmedAt(office, "s0");
        const int review = chargesAgainst(office.findings(), office.seller("s0").index).front().review;
        office.record(verdictOnReview(office.bench(), review, Status::Cleared));
        QCOMPARE(confirmedAt(office, "s0"), before - 1);
        office.record(verdictOnReview(office.bench(), review, Status::Open));
        QCOMPARE(confirmedAt(office, "s0"), before);
    }

    void itTakesASecondAnalystToConfirmOrReturn()
    {
        using enum QueueQuery::Show;
        const Office& office = *m_office;
        const std::vector<Subject> seller{office.seller("s0")};
        office.record(assigning(office.bench(), seller[0], "first"), "lead");
        QCOMPARE(queueOf(office, Mine, "first"), seller);
        QVERIFY(queueOf(office, Mine, "second").empty() && queueOf(office, AwaitingReview).empty());
        office.record(assigning(office.bench(), seller[0], ""), "lead");

        office.judge(seller[0], Status::Abusive);
        QCOMPARE(queueOf(office, AwaitingReview), seller);
        VERIFY_CONTAINS(inputErrorOf([&] { reviewing(office.bench(), seller[0], true, "First"); }),
                        "your own");
        office.record(reviewing(office.bench(), seller[0], false, "second"), "second");
        QCOMPARE(statusOf(office.findings(), seller[0]), Status::Open);
        QCOMPARE(confirmedAt(office, "s0"), 0);
        QCOMPARE(queueOf(office, Mine, "first"), seller);

        office.judge(seller[0], Status::Cleared);
        office.record(reviewing(office.bench(), seller[0], true, "second"), "second");
        QVERIFY(queueOf(office, Mine, "first").empty() && queueOf(office, AwaitingReview).empty());
        QCOMPARE(cellsOf<Table::Texts>(makeTable(office.session.project(), "verdicts"), "confirmed_by"),
                 Ids{"second"});
        office.judge(seller[0], Status::Abusive);
        QCOMPARE(queueOf(office, AwaitingReview), seller);
    }

    void aVerdictThatChangedMeanwhileIsNotConfirmedUnseen()
    {
        const Office& office = *m_office;
        office.judge(office.seller("s0"), Status::Abusive);
        const Session colleague = Session::open(office.session.path());
        const Workbench seen = colleague.state().bench;
        office.judge(office.seller("s0"), Status::Cleared);
        QVERIFY_THROWS_EXCEPTION(
            Conflict, colleague.decide(seen, reviewing(seen, office.seller("s0"), true, "second"), "second"));
        colleague.decide(seen, assigning(seen, office.seller("s0"), "second"), "second");
    }

    void overturningRestoresEvenWhatAVerdictOnAnAccountRemoved()
    {
        const Office& office = *m_office;
        const Entity seller = office.seller("s0");
        const auto reach = [&](Action stage, int day) {
            office.record(appealing(office.bench(), seller, stage, day));
        };
        VERIFY_CONTAINS(inputErrorOf([&] { reach(Action::Notify, 1); }), "Nothing is decided");
        office.judge(office.account("x0"), Status::Abusive);
        office.judge(seller, Status::Abusive);
        const std::vector<int> removed = letterTo(office.findings(), seller.index).reviews;
        QCOMPARE(removed.size(), 24U);
        reach(Action::Notify, 1);
        VERIFY_CONTAINS(inputErrorOf([&] { reach(Action::Overturn, 2); }), "has not appealed");
        reach(Action::Appeal, 2);
        QCOMPARE(weekOf(office.bench(), timeNow()).openAppeals, 1);
        reach(Action::Overturn, 3);

        const Project project = loadProject(office.session.path());
        QCOMPARE(office.findings().status(seller), Status::Cleared);
        QCOMPARE(restoredReviews(office.findings()), removed);
        QCOMPARE(makeTable(project, "restored-reviews").rows(), 24);
        QCOMPARE(confirmedAt(office, "s0"), 0);
        QCOMPARE(confirmedAt(office, "s1"), 2);
        QCOMPARE(cellsOf<Table::Times>(makeTable(project, "cases"), "appealed").front(), 2 * secondsPerDay);
        VERIFY_CONTAINS(inOneText(letterTo(office.findings(), seller.index).decision),
                        "restoring 24 reviews");
        office.judge(seller, Status::Abusive);
        VERIFY_CONTAINS(inOneText(letterTo(office.findings(), seller.index).decision), "removing 24 reviews");
        QVERIFY(restoredReviews(office.findings()).empty());
        office.session.undo("first");
        QCOMPARE(restoredReviews(office.findings()), removed);
        office.session.undo("first");
        QCOMPARE(confirmedAt(office, "s0"), 24);
    }

    void aCaseSaysWhatItRemovesAndWhoWonAnAppeal()
    {
        const Office& office = *m_office;
        const Entity seller = office.seller("s0");
        office.record(startingCase(office.bench(), "Tip", office.listOf({seller})));
        const auto standing = [&] {
            return inOneText(describeTeamwork(office.findings(), office.findings().ownCases().front()));
        };
        office.judge(office.findings().ownCases().front(), Status::Abusive);
        VERIFY_CONTAINS(standing(), "It removes 24 reviews.");
        for (const Action stage : {Action::Appeal, Action::Overturn})
            office.record(appealing(office.bench(), seller, stage, 2));
        VERIFY_CONTAINS(standing(), "s0 won its appeal on 3 Jan 1970");
        QVERIFY(!standing().contains("It removes"));
    }

    void aLetterDoesNotChargeATarget()
    {
        m_office->judge(ringOf(m_office->findings(), m_office->account("z0")).value(), Status::Abusive);
        const Letter letter = letterTo(m_office->findings(), m_office->seller("s20").index);
        QVERIFY(letter.reviews.empty() && letter.facts.empty());
        QCOMPARE(inOneText(letter.decision), "We have made no decision against you.");
    }

    void aFileIsKeptInTheProjectAndComesBackAsItWas()
    {
        const Office& office = *m_office;
        const std::string bytes("#!/bin/sh\0\xff", 11);
        const fs::path file = m_scratch->write("=<b>&.sh", bytes);
        fs::permissions(file, fs::perms::owner_all);
        office.record(attaching(office.bench(), office.seller("s0"), file));
        fs::remove(file);

        const Office copy(m_scratch->path("copy.lockstep"), loadProject(office.session.path()));
        const Workbench bench(loadProject(copy.session.path()));
        const Decision& kept = *teamworkOn(*bench.findingsIndex(), copy.seller("s0")).files.at(0);
        QCOMPARE(kept.detail, "=<b>&.sh");
        saveAttachment(kept, file);
        QCOMPARE(readFile(file), bytes);
        QCOMPARE(fs::status(file).permissions() & fs::perms::owner_exec, fs::perms::none);
        copy.record(detaching(kept));
        QCOMPARE(makeTable(copy.session.project(), "attachments").rows(), 0);

        fs::resize_file(file, mostAttachedBytes + 1);
        VERIFY_CONTAINS(inputErrorOf([&] { attaching(office.bench(), office.seller("s0"), file); }),
                        "at most 25 MB");
    }

    void theWeekCountsOnlyItsOwnDays()
    {
        Project project = analysedMarket();
        project.firstFlagged = {{"s10", timeNow() - 40 * secondsPerDay},
                                {"s11", timeNow() - 5 * secondsPerDay}};
        const Office office(m_scratch->path("aged.lockstep"), project);
        office.judge(office.seller("s0"), Status::Abusive);
        office.judge(office.seller("s1"), Status::Abusive, "second");
        office.judge(office.seller("s2"), Status::Cleared, "second");
        office.judge(office.seller("s20"), Status::Cleared, "second"); // a target, which was never flagged

        const Week week = weekOf(Workbench(loadProject(office.session.path())), timeNow());
        QCOMPARE(week.analysts.at("second").cleared, 2);
        QCOMPARE(week.outcomes.at(clues::sameWindow).abusive, 2);
        QCOMPARE(week.outcomes.at(clues::sameWindow).cleared, 1);
        QCOMPARE(week.removed(), 48);
        QCOMPARE(week.backlog, (std::array{0, 1, 0, 1, 1}));
        QCOMPARE(week.oldest, 40);
        const Week later = weekOf(office.bench(), timeNow() + 8 * secondsPerDay);
        QVERIFY(later.analysts.empty() && later.outcomes.empty() && later.removed() == 0);
        QCOMPARE(later.awaitingReview, 4);
    }
};

const Suite<TeamworkTest> suite;

} // namespace teamwork_test

#include "TeamworkTest.moc"
