// Two windows and the command line work on one project in a random order, against a simple model of what they
// did.

#include "Driver.h"
#include "Program.h"
#include "app/reports/Reports.h"
#include "core/analysis/tables/Tables.h"
#include "core/base/Random.h"
#include "core/sample/Marketplace.h"
#include "core/session/Conflict.h"
#include "core/session/Decisions.h"
#include "core/session/Opening.h"
#include "core/wording/DecisionWords.h"
#include "tests/support/Suite.h"

#include <QSettings>

#include <format>
#include <fstream>
#include <ranges>

namespace two_analysts_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

/// The ring of the accounts a0 to a11 praises "busy" and "other" each week. That of b0 to b11 praised "quiet"
/// once.
enum Case : std::uint8_t { Busy, Quiet, Account, GrowingRing, CaseCount };
const std::array<std::string, 2> analysts{"day shift", "night shift"};

std::string campaign(const std::string& accounts, const std::string& seller, int week)
{
    constexpr int firstDay = 19'900;
    std::string rows;
    for (int account = 0; account < 12; ++account)
        for (int product = 0; product < 3; ++product)
            rows += std::format("{0}{1},{2}-{3}-{4},{2},5,{5}\n", accounts, account, seller, week, product,
                                isoDate(firstDay + 7 * week + 2 * product + account % 2));
    return rows;
}

Subject subjectOf(Case which, const FindingsIndex& findings)
{
    const Subject entity = subjectFromKey(which == Busy    ? "sellers:busy"
                                          : which == Quiet ? "sellers:quiet"
                                                           : "reviewers:a0",
                                          findings);
    return which == GrowingRing ? ringOf(findings, entity).value() : entity;
}

/// What the analysts were told has been saved, and what follows from it.
struct Model {
    struct Verdict {
        Case subject = Busy;
        Status status = Status::Open;
        std::string analyst;
        int week = 0;
        bool isUndone = false;
    };

    std::vector<Verdict> verdicts;
    int decisions = 0; ///< with the undos
    int week = 0;

    Status statusOf(Case subject) const
    {
        const Verdict* last = nullptr;
        for (const Verdict& verdict : verdicts)
            last = verdict.subject == subject && !verdict.isUndone ? &verdict : last;
        if (last == nullptr)
            return Status::Open;
        const bool isOvertaken = last->status == Status::Cleared && last->week < week && subject != Quiet &&
                                 (subject == GrowingRing || statusOf(GrowingRing) != Status::Cleared);
        return isOvertaken ? Status::Open : last->status;
    }

    void add(Case subject, Status status, const std::string& analyst)
    {
        verdicts.push_back({subject, status, analyst, week});
        ++decisions;
    }

    /// Returns whether the analyst had anything to undo.
    bool undo(const std::string& analyst)
    {
        for (Verdict& verdict : verdicts | std::views::reverse) {
            if (verdict.analyst == analyst && !verdict.isUndone) {
                ++decisions;
                return verdict.isUndone = true;
            }
        }
        return false;
    }
};

std::string verdictInTable(const Project& project, Case which, const std::string& id)
{
    const Table table = makeTable(project, which == GrowingRing ? "rings"
                                           : which == Account   ? "reviewers"
                                                                : "sellers");
    const auto texts = [&](const char* name) {
        return std::get<Table::Texts>(std::ranges::find(table.columns, name, &Table::Column::name)->cells);
    };
    const Table::Texts ids = texts("id");
    return texts("verdict").at(std::ranges::find(ids, id) - ids.begin());
}

class Story {
public:
    explicit Story(int seed) : m_random(RandomKey(seed))
    {
        fs::copy_file("start.lockstep", "p.lockstep", fs::copy_options::overwrite_existing);
        reopen();
    }

    int conflicts() const { return m_conflicts; }

    void step()
    {
        const int roll = m_random.below(20);
        const int desk = m_random.below(2);
        if (roll < 9)
            decide(desk, static_cast<Case>(m_random.below(CaseCount)));
        else if (roll < 12)
            undo(desk);
        else if (roll < 14)
            decideAndKill();
        else if (roll < 16)
            append(roll == 15);
        else if (roll < 17)
            QCOMPARE(run("analyze p.lockstep" + quickly).status, 0);
        else if (roll < 19)
            learn(desk);
        else
            importAnew();
    }

    void check()
    {
        const Workbench stored(loadProject("p.lockstep"));
        QCOMPARE(stored.project().journal.size(), m_model.decisions);
        const Case which = static_cast<Case>(m_random.below(CaseCount));
        for (int one = 0; one < CaseCount; ++one)
            QCOMPARE(
                statusOf(*stored.findingsIndex(), subjectOf(static_cast<Case>(one), *stored.findingsIndex())),
                m_model.statusOf(static_cast<Case>(one)));
        const Status status = m_model.statusOf(which);
        const Subject subject = subjectOf(which, *stored.findingsIndex());
        const std::string key = keyOf(subject, *stored.findingsIndex());
        QCOMPARE(verdictInTable(stored.project(), which, key.substr(key.find(':') + 1)), keyOf(status));
        VERIFY_CONTAINS(
            QString::fromUtf8(htmlOf(makeReport(stored, {subject}))),
            QString::fromStdString(status == Status::Open ? "None yet." : nameOf(status) + ". Decided by"));
        for (Driver& window : m_windows) {
            catchUp(window);
            window.document().selection().select(subjectOf(which, *window.document().findingsIndex()));
            QVERIFY(window.settle());
            QCOMPARE(keyOf(window.document().subject(), *window.document().findingsIndex()), key);
            QCOMPARE(statusOf(*window.document().findingsIndex(), window.document().subject()), status);
            VERIFY_CONTAINS(window.visibleText(),
                            "Verdict: " + QString::fromStdString(status == Status::Open ? "none yet"
                                                                                        : mentionOf(status)));
            // What the analyst has seen now goes stale with the next steps.
            if (m_random.below(3) == 0 || m_seen.at(&window - m_windows.data()).project().dataset !=
                                              window.document().project().dataset)
                m_seen.at(&window - m_windows.data()) = window.document().bench();
        }
    }

private:
    static void catchUp(Driver& window)
    {
        window.document().refresh();
        QVERIFY(window.settle());
    }

    void reopen()
    {
        for (int desk = 0; desk < 2; ++desk) {
            QVERIFY(m_windows.at(desk).open("p.lockstep"));
            m_seen.at(desk) = m_windows.at(desk).document().bench();
        }
    }

    /// Returns whether the window was told that the decision is saved.
    bool record(int desk, std::function<ProjectState(const Session&)> decide,
                std::optional<Conflict>* conflict = nullptr)
    {
        bool isSaved = false;
        m_windows.at(desk).document().decide(
            std::move(decide), [&](const Decision&, const std::string&) { isSaved = true; },
            [&](const std::exception_ptr& failure) {
                try {
                    std::rethrow_exception(failure);
                } catch (const Conflict& theirs) {
                    *conflict = theirs;
                } catch (const InputError&) { // NOLINT(bugprone-empty-catch): there was nothing to undo
                }
            });
        return m_windows.at(desk).settle() && isSaved;
    }

    void decide(int desk, Case which)
    {
        const auto status = static_cast<Status>(m_random.below(4));
        const Workbench& seen = m_seen.at(desk);
        const Subject subject = subjectOf(which, *seen.findingsIndex());
        const Decision decision = verdictOn(seen, subject, status);
        const Workbench stored(loadProject("p.lockstep"));
        const Verdict* standing =
            verdictOf(*stored.findingsIndex(), subjectOf(which, *stored.findingsIndex()));
        const bool wouldOverrule = standing != nullptr && standing->index >= seen.project().journal.size() &&
                                   standing->decision->analyst != analysts.at(desk) &&
                                   standing->decision->status != status;
        std::optional<Conflict> conflict;
        bool isSaved = record(
            desk, [&](const Session& session) { return session.decide(seen, decision, analysts.at(desk)); },
            &conflict);
        QCOMPARE(isSaved, !conflict);
        QVERIFY(conflict || !wouldOverrule);
        m_conflicts += conflict ? 1 : 0;
        if (conflict && m_random.below(2) == 0) {
            isSaved = record(desk, [&](const Session& session) {
                return session.decide(conflict.value().bench(), decision, analysts.at(desk));
            });
            QVERIFY(isSaved);
        }
        if (isSaved)
            m_model.add(which, status, analysts.at(desk));
    }

    void undo(int desk)
    {
        QCOMPARE(record(desk, [&](const Session& session) { return session.undo(analysts.at(desk)); }),
                 m_model.undo(analysts.at(desk)));
    }

    void learn(int desk)
    {
        bool hasLearnt = false;
        m_windows.at(desk).document().learn([&](const RankChanges&) { hasLearnt = true; },
                                            [](const std::exception_ptr&) {});
        decide(1 - desk, Quiet);
        QVERIFY(m_windows.at(desk).settle() && hasLearnt);
    }

    /// A decision that was not acknowledged may be there or not, but only whole.
    void decideAndKill()
    {
        Program program("decide p.lockstep abusive --seller quiet --analyst script");
        program.waitForFinished(m_random.below(300));
        program.killAndWait();
        if (!program.result().out.isEmpty() || loadProject("p.lockstep").journal.size() > m_model.decisions)
            m_model.add(Quiet, Status::Abusive, "script");
    }

    void append(bool isKilled)
    {
        const int week = ++m_model.week;
        std::ofstream("week.csv") << "reviewer,product,seller,rating,date\n"
                                  << campaign("a", "busy", week) << campaign("a", "other", week);
        const QString line = "analyze week.csv -o p.lockstep --append" + quickly;
        if (isKilled) {
            Program program(line);
            QVERIFY(program.reaches(std::array{"Sorting", "Saving", "Training"}.at(m_random.below(3))));
            program.killAndWait();
            for (Driver& window : m_windows)
                catchUp(window);
        }
        QCOMPARE(run(line).status, 0);
    }

    void importAnew()
    {
        const Result result = run("analyze log.csv first.csv -o p.lockstep --force --json" + quickly);
        QCOMPARE(result.json().contains("backup"), m_model.decisions > 0);
        if (m_model.decisions > 0) {
            QCOMPARE(loadProject(result.json()["backup"].toString().toStdString()).journal.size(),
                     m_model.decisions);
            for (Driver& window : m_windows) {
                catchUp(window);
                VERIFY_CONTAINS(window.visibleText(), "file was replaced");
            }
        }
        m_model = {};
        reopen();
    }

    RandomStream m_random;
    Model m_model;
    std::array<Driver, 2> m_windows{Driver(false), Driver(false)};
    std::array<Workbench, 2> m_seen;
    int m_conflicts = 0;
};

} // namespace

class TwoAnalystsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        fs::current_path(m_scratch.path());
        QCoreApplication::setOrganizationName("lockstep");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch.path().c_str());
        writeTable(reviewsTable(*generateMarketplace({.reviews = 1000, .withRings = false}).dataset.log),
                   "log.csv");
        m_scratch.write("first.csv", "reviewer,product,seller,rating,date\n" + campaign("a", "busy", 0) +
                                         campaign("a", "other", 0) + campaign("b", "quiet", -20) +
                                         campaign("b", "quiet", -19));
        QCOMPARE(run("analyze log.csv first.csv -o start.lockstep --json" + quickly).json()["rings"], 2);
    }

    void noAcknowledgedDecisionIsLostAndTableReportAndWindowAgree()
    {
        int conflicts = 0;
        for (int seed = 1; seed <= qEnvironmentVariable("LOCKSTEP_STORIES", "2").toInt(); ++seed) {
            Story story(seed);
            for (int step = 0; step < 40; ++step) {
                story.step();
                if (!QTest::currentTestFailed())
                    story.check();
                QVERIFY2(!QTest::currentTestFailed(), std::format("seed {}, step {}", seed, step).c_str());
            }
            conflicts += story.conflicts();
        }
        QCOMPARE_GT(conflicts, 0);
    }
};

const Suite<TwoAnalystsTest> suite;

} // namespace two_analysts_test

#include "TwoAnalystsTest.moc"
