#include "../analysis/Projects.h"
#include "Office.h"
#include "core/casework/Takedowns.h"
#include "tests/support/Suite.h"

namespace merge_test {

using namespace lockstep;

namespace {

/// All that is exported of the decisions, as the file has them.
std::string workIn(const Office& office, const Scratch& scratch)
{
    const Project project = loadProject(office.session.path());
    std::string text;
    for (const char* table :
         {"decisions", "verdicts", "cases", "case-members", "conflicts", "flagged-reviews", "ring-members"}) {
        writeTable(makeTable(project, table), scratch.path("table.csv"));
        text += readFile(scratch.path("table.csv"));
    }
    return text;
}

void decideAtRandom(const Office& office, const std::string& analyst, RandomStream& random)
{
    const Workbench bench = office.bench();
    const Entity seller = office.seller(std::format("s{}", random.below(3)));
    const Entity account = office.account(std::format("x{}", random.below(4)));
    const std::vector<std::function<Decision()>> choices{
        [&] { return verdictOn(bench, seller, static_cast<Status>(random.below(4))); },
        [&] { return verdictOn(bench, seller, Status::Abusive); },
        [&] {
            return removal(bench, ringOf(*bench.findingsIndex(), office.account("x11")).value(),
                           {account.index});
        },
        [&] { return reviewing(bench, seller, random.chance(0.5), analyst); },
        [&] { return assigning(bench, seller, analyst); },
        [&] { return startingCase(bench, analyst, office.listOf({account})); },
        [&] { return undoing(bench.project().journal); },
        [&] { return redoing(bench.project().journal); }};
    inputErrorOf([&] { office.record(choices[random.below(countOf(choices))](), analyst); });
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

private slots:
    void verdictsThatDisagreeAreListedAndNeitherStandsUntilSomeoneDecides()
    {
        const Scratch scratch;
        const Office one(scratch.path("one.lockstep"));
        one.judge(one.seller("s2"), Status::NeedsMore);
        const Office two(scratch.path("two.lockstep"), one.session.project());
        one.judge(one.seller("s0"), Status::Abusive);
        one.judge(one.seller("s1"), Status::Abusive);
        two.judge(two.seller("s0"), Status::Cleared, "second");
        two.judge(two.seller("s1"), Status::Abusive, "second");
        two.judge(two.seller("s2"), Status::Cleared, "second");

        QCOMPARE(one.merge(two).decisions, 3);
        QCOMPARE(one.merge(two).decisions, 0);
        QCOMPARE(cellsOf<Table::Texts>(makeTable(one.session.project(), "conflicts"), "id"),
                 (Ids{"s0", "s0"}));
        QCOMPARE(one.findings().status(one.seller("s0")), Status::Open);
        QCOMPARE(one.findings().status(one.seller("s1")), Status::Abusive);
        QCOMPARE(one.findings().status(one.seller("s2")), Status::Cleared);

        one.judge(one.seller("s0"), Status::Cleared);
        QCOMPARE(two.merge(one).decisions, 3);
        QCOMPARE(two.findings().status(two.seller("s0")), Status::Cleared);
        QCOMPARE(makeTable(two.session.project(), "conflicts").rows(), 0);
    }

    void copiesAgreeHoweverTheyWereMerged()
    {
        for (int seed = 1; seed <= 4; ++seed) {
            const Scratch scratch;
            RandomStream random{RandomKey(seed)};
            const std::array copies{Office(scratch.path("a.lockstep")), Office(scratch.path("b.lockstep")),
                                    Office(scratch.path("c.lockstep"))};
            std::set<std::string> made;
            for (int step = 0; step < 50; ++step) {
                const int place = random.below(3);
                if (random.chance(0.15))
                    copies.at(place).merge(copies.at(random.below(3)));
                else
                    decideAtRandom(copies.at(place), std::format("analyst {}", place % 2), random);
                const Journal journal = copies.at(place).session.project().journal;
                for (const int index : journal.order())
                    made.insert(journal[index].id);
            }
            for (const auto& [into, from] : {std::pair{0, 1}, {2, 1}, {0, 2}, {1, 2}, {2, 0}, {1, 0}})
                copies.at(into).merge(copies.at(from));
            QCOMPARE(copies[0].session.project().journal.size(), countOf(made));
            QCOMPARE(workIn(copies[1], scratch), workIn(copies[0], scratch));
            QCOMPARE(workIn(copies[2], scratch), workIn(copies[0], scratch));
            QCOMPARE(copies[0].merge(copies[2]).decisions, 0);
        }
    }

    void aVerdictFromAnOlderCopyDoesNotCoverLaterReviews()
    {
        const Scratch scratch;
        const Office one(scratch.path("one.lockstep"));
        const Office two(scratch.path("two.lockstep"));
        two.judge(two.account("t0"), Status::Abusive, "second");
        one.session.add(
            {{scratch.write("week.csv", "reviewer,product,seller,rating,date\nt0,p9,s4,5,1972-01-01\n")}},
            {});
        QCOMPARE(two.merge(one).missingFiles, Ids{"week.csv"});
        one.merge(two);

        Project project = loadProject(one.session.path());
        project.findings = analysed(project.log()).findings;
        const Workbench bench(project);
        std::map<std::string, bool> areConfirmed;
        for (const Takedown& takedown : takedownsOf(*bench.findingsIndex()))
            if (!takedown.ring)
                areConfirmed[bench.log().productIds[bench.log().product[takedown.review]]] =
                    takedown.confirmedBy.has_value();
        QCOMPARE(areConfirmed,
                 (std::map<std::string, bool>{{"large", true}, {"p9", false}, {"small", true}}));
    }

    void runsComeOverOnce()
    {
        const Scratch scratch;
        const Office one(scratch.path("one.lockstep"));
        const Office two(scratch.path("two.lockstep"));
        CpuBackend backend;
        one.session.train({.model = "iforest"}, backend, {});
        two.session.train({.model = "iforest", .seeds = 2}, backend, {});
        QCOMPARE(one.merge(two).runs, 1);
        QCOMPARE(one.merge(two).runs, 0);
        QCOMPARE(loadProject(one.session.path()).run(2).scores, two.session.project().run(2).scores);
    }

    void anotherProjectIsRefusedBeforeAnyIsMerged()
    {
        const Scratch scratch;
        const Office one(scratch.path("one.lockstep"));
        const Office two(scratch.path("two.lockstep"));
        two.judge(two.seller("s0"), Status::Abusive);
        Project other = analysedMarket();
        other.dataset = std::make_shared<const Dataset>(
            Dataset{other.dataset->log, {.name = "other.csv", .sha256 = "00"}});
        saveCopy(other, scratch.path("other.lockstep"));
        VERIFY_CONTAINS(inputErrorOf([&] {
                            one.session.merge({two.session.path(), scratch.path("other.lockstep")}, {});
                        }),
                        "no copy");
        QCOMPARE(loadProject(one.session.path()).journal.size(), 0);
    }
};

const Suite<MergeTest> suite;

} // namespace merge_test

#include "MergeTest.moc"
