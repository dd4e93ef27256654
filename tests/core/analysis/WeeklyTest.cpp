// A project's life as data keeps coming, and the projects that released versions saved.

#include "core/analysis/Analysis.h"
#include "core/analysis/tables/Tables.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/sample/Marketplace.h"
#include "core/session/Decisions.h"
#include "core/session/Import.h"
#include "core/session/Opening.h"
#include "core/session/TeamDecisions.h"
#include "core/store/Migrations.h"
#include "core/store/ProjectFile.h"
#include "core/training/RunMeasures.h"
#include "core/wording/EntityWords.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <format>

namespace weekly_test {

using namespace lockstep;

namespace {

Project analysed(Project project)
{
    CpuBackend backend;
    return analyze(std::move(project), backend,
                   {.settings = {{"oc-anchored", {{"epochs", "2"}, {"layers", "2"}}},
                                 {"cp", {{"epochs", "2"}, {"rank", "2"}}}}});
}

/// Twelve accounts praise four products of a seller, in the week from this day.
std::string campaign(const std::string& accounts, const std::string& products, const std::string& seller,
                     int day)
{
    std::string rows;
    for (int account = 0; account < 12; ++account)
        for (int product = 0; product < 4; ++product)
            rows += std::format("{}{},{}{},{},5,{}\n", accounts, account, products, product, seller,
                                isoDate(day + (account + product) % 7));
    return rows;
}

Project withRows(Project project, const std::string& rows)
{
    return extended(std::move(project), {Scratch().write("more.csv", "user,item,seller,stars,date\n" + rows)},
                    {});
}

Entity sellerOf(const Project& project, const char* id)
{
    return project.log().find(Kind::Seller, id).value_or(Entity());
}

Project judged(Project project, const char* seller, Status status)
{
    Decision decision = verdictOn(Workbench(project), sellerOf(project, seller), status);
    decision.note = "Seen";
    project.journal.add(std::move(decision));
    return project;
}

const Ring& ringOfSeller(const Workbench& bench, const char* seller)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    return findings.values().rings.at(findings.involvements(sellerOf(bench.project(), seller)).front().ring);
}

} // namespace

class WeeklyTest : public QObject {
    Q_OBJECT

    int m_day = 0;
    Project m_first;  ///< with two rings, whose sellers are cleared
    Project m_second; ///< after one of them has gone on, and a third has begun

    /// With a side table, an own case that has a file, and an appeal that was won in another copy.
    void saveWithTeamwork(const std::filesystem::path& path) const
    {
        const Scratch scratch;
        ProjectFile(path).create(m_second);
        const Session session = Session::open(path);
        const auto decide = [](const Session& in, const std::function<Decision(const Workbench&)>& make) {
            const Workbench bench = in.state().bench;
            in.decide(bench, make(bench), "day shift");
        };
        const Entity busy = sellerOf(m_second, "busy");
        const Session copy = saveCopy(session.project(), scratch.path("copy.lockstep"));
        decide(copy, [&](const Workbench& bench) { return verdictOn(bench, busy, Status::Abusive); });
        for (const Action stage : {Action::Appeal, Action::Overturn})
            decide(copy, [&](const Workbench& bench) { return appealing(bench, busy, stage, 20'000); });
        decide(session,
               [&](const Workbench& bench) { return startingCase(bench, "A tip", {.reviews = {0}}); });
        decide(session, [&](const Workbench& bench) {
            return attaching(bench, bench.findingsIndex()->ownCases().front(),
                             scratch.write("tip.txt", "Look"));
        });
        session.merge({copy.path()}, {});
        session.add({.options = {.attach = scratch.write("shops.csv", "seller,name\nbusy,Busy & Co\n")}}, {});
    }

private slots:
    void initTestCase()
    {
        const Project honest{std::make_shared<const Dataset>(
            generateMarketplace({.reviews = 1500, .withRings = false}).dataset)};
        m_day = honest.log().day(honest.log().size() - 1);
        m_first = analysed(withRows(honest, campaign("a", "p", "busy", m_day - 200) +
                                                campaign("b", "q", "quiet", m_day - 100)));
        QCOMPARE(m_first.findings->rings.size(), 2U);
        m_first = judged(judged(m_first, "busy", Status::Cleared), "quiet", Status::Cleared);
        m_second = analysed(withRows(
            m_first, campaign("a", "r", "busy", m_day - 190) + campaign("b", "q", "quiet", m_day - 100) +
                         campaign("c", "s", "fresh", m_day - 50) + "x,q0,quiet,5,2020-01-01\n"));
    }

    void theNextAnalysisMarksWhatIsNewOrHasGrown()
    {
        const Workbench before(m_first);
        const Workbench after(m_second);
        for (const auto& [seller, change] :
             {std::pair{"busy", Change::Grown}, {"quiet", Change::None}, {"fresh", Change::New}}) {
            QVERIFY(after.findingsIndex()->isFlagged(sellerOf(m_second, seller)));
            QCOMPARE(after.findingsIndex()->change(sellerOf(m_second, seller)), change);
            QCOMPARE(changeOf(*m_second.dataset, ringOfSeller(after, seller)), change);
            if (change != Change::New)
                QCOMPARE(ringOfSeller(after, seller).id, ringOfSeller(before, seller).id);
        }
        QCOMPARE(before.findingsIndex()->change(sellerOf(m_first, "busy")), Change::None);
    }

    void aClearedSellerComesBackOnlyWithNewEvidence()
    {
        const auto statusOf = [](const Project& project, const char* seller) {
            return Workbench(project).findingsIndex()->status(sellerOf(project, seller));
        };
        QCOMPARE(statusOf(m_second, "quiet"), Status::Cleared);
        QCOMPARE(statusOf(m_second, "busy"), Status::Open);
        QCOMPARE(std::get<Table::Texts>(makeTable(m_second, "verdicts").columns.front().cells),
                 Table::Texts{"quiet"});
        VERIFY_CONTAINS(
            QString::fromStdString(
                reasonsFor(*Workbench(m_second).findingsIndex(), sellerOf(m_second, "busy")).at(1)),
            "rings wrote 48 reviews");
        QCOMPARE(statusOf(analysed(withRows(judged(m_second, "busy", Status::Cleared),
                                            "y,r0,busy,5,2021-01-01\n")),
                          "busy"),
                 Status::Cleared);
    }

    void aCatalogueLeavesTheMarks()
    {
        const Project project =
            analysed(extended(m_second, {}, {.catalog = Scratch().write("c.csv", "s0,fresh\n")}));
        QCOMPARE(Workbench(project).findingsIndex()->change(sellerOf(project, "fresh")), Change::New);
    }

    void whatWasSaidOfAProductNeverFallsOnTheSellerOfThatId()
    {
        const Scratch scratch;
        std::string rows = "user,item\n";
        for (int review = 0; review < 60; ++review)
            rows += std::format("u{},{}\n", review % 23, review % 5);
        Project products = analysed({std::make_shared<const Dataset>(
            readInput({scratch.write("log.csv", rows)},
                      {.labels = scratch.write("labels.csv", "product,label\n1,1\n2,0\n")}, {}))});
        products = judged(judged(products, "1", Status::Abusive), "2", Status::Cleared);
        const ProjectFile file(scratch.path("p.lockstep"));
        file.create(products);
        products = file.load();
        const Project sellers =
            extended(products, {}, {.catalog = scratch.write("c.csv", "product,seller\n0,1\n1,7\n")});
        file.saveChanges(products, sellers);
        QVERIFY(file.holds(*products.dataset));
        for (const Project& project : {analysed(sellers), analysed(file.load())}) {
            const Workbench bench(project);
            QCOMPARE(bench.findingsIndex()->status(sellerOf(project, "1")), Status::Open);
            QCOMPARE(bench.findingsIndex()->status(sellerOf(project, "(no seller) 2")), Status::Cleared);
            QCOMPARE(project.dataset->labels.sellers.size(), 1U);
            QCOMPARE(project.dataset->labels.sellers[0].entity, sellerOf(project, "(no seller) 2").index);
        }
    }

    void earlierRunsKeepTheirScoresAndSaySo()
    {
        const Run& run = m_second.run(1);
        QCOMPARE(run.scores.sellers[sellerOf(m_second, "quiet").index],
                 m_first.run(1).scores.sellers[sellerOf(m_first, "quiet").index]);
        QCOMPARE(m_second.run(2).history, m_first.run(2).history);
        VERIFY_CONTAINS(QString::fromStdString(warningsOf(run).at(0)), "before the data last changed");
        QCOMPARE(makeTable(m_second, "sellers", 1).rows(), m_second.log().count(Kind::Seller));
        VERIFY_CONTAINS(inputErrorOf([&] { makeTable(m_second, "rings", 1); }), "Train it again");
    }

    /// tests/projects holds `m_second` as each format saved it, with all else that it could hold. A missing
    /// one is written to the working folder.
    void everyFormatStillOpensWhole()
    {
        for (int version = 1; version <= countOf(migrations()) + 1; ++version) {
            const std::string name = std::format("format-{}.lockstep", version);
            const std::filesystem::path kept = std::filesystem::path(LOCKSTEP_PROJECTS) / name;
            if (!exists(kept))
                saveWithTeamwork(name);
            QVERIFY2(
                exists(kept),
                ("Move " + absolute(std::filesystem::path(name)).string() + " to tests/projects").c_str());

            const Scratch scratch;
            const ProjectFile file(scratch.write(name, readFile(kept)));
            const Project project = file.load();
            const Workbench bench(project);
            QCOMPARE(project.log().size(), 1500 + 4 * 48 + 1);
            QCOMPARE(project.dataset->source.appended.at(1).rowsMerged, 48);
            QCOMPARE(project.findings->rings.size(), 3U);
            QCOMPARE(project.log().nameOf(sellerOf(project, "busy")), version > 1 ? "Busy & Co" : "busy");
            QCOMPARE(ringOfSeller(bench, "busy").reviews.size(), 96U);
            QCOMPARE(bench.findingsIndex()->change(sellerOf(project, "fresh")), Change::New);
            const Verdict* verdict = bench.findingsIndex()->verdictOn(sellerOf(project, "quiet"));
            QVERIFY(verdict != nullptr && verdict->decision->note == "Seen" &&
                    verdict->entry->reviews.size() == 48);
            for (const std::string& table : tableNames())
                if (table != "rejected" && table != "conflicts" && !table.starts_with("explained") &&
                    (version > 1 || !std::set<std::string>{"decision-clues", "case-members", "attachments",
                                                           "restored-reviews"}
                                         .contains(table)))
                    QVERIFY2(makeTable(project, table).rows() > 0, table.c_str());
            file.saveChanges(project, analysed(withRows(project, "y,r0,busy,5,2021-01-01\n")));
            QCOMPARE(ringOfSeller(Workbench(file.load()), "fresh").id, ringOfSeller(bench, "fresh").id);
        }
    }
};

const Suite<WeeklyTest> suite;

} // namespace weekly_test

#include "WeeklyTest.moc"
