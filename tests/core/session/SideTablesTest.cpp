#include "../analysis/Projects.h"
#include "Office.h"
#include "core/casework/Queue.h"
#include "core/session/CaseFile.h"
#include "core/wording/EntityWords.h"
#include "tests/support/Suite.h"

namespace side_tables_test {

using namespace lockstep;

namespace {

QString sectionsOf(const Office& office, const Subject& subject)
{
    Sentences all;
    for (const Section& section : gatherCaseFile(office.bench(), subject).sections)
        append(all, section.sentences);
    return inOneText(all);
}

} // namespace

class SideTablesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;
    std::unique_ptr<Office> m_office;

    void attach(const std::string& rows, const std::string& about = {})
    {
        m_office->session.add({.options = {.attach = m_scratch->write("side.csv", rows), .about = about}},
                              {});
    }

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        ReviewLog log = detailedLogOf(market());
        log.keptColumns.front().trace = Trace::Device;
        m_office = std::make_unique<Office>(m_scratch->path("p.lockstep"), analysed(log));
    }

    void titlesStandForIdsAndOtherColumnsFilter()
    {
        const Office& office = *m_office;
        attach("seller,product,Title,publisher\ns0,p0,Waves™,Tide\ns0,p1,Ripples,Tide\ns1,p2,Foam,Tide\ns1,"
               "p3,Spray,Tide\ns9,gone,Unsold,Dune\n");
        const Workbench bench(loadProject(office.session.path()));
        QVERIFY(bench.findingsIndex() != nullptr);
        QCOMPARE(bench.log().productName(0), "large");
        QCOMPARE(bench.log().productName(bench.log().findProduct("p0").value()), "Waves™");
        QCOMPARE(bench.search().named("RIPP").size(), 1U);
        QCOMPARE(bench.search().pivot({"publisher", "tide"}).nodes,
                 office.listOf({office.seller("s0"), office.seller("s1")}).nodes);
        QCOMPARE(
            Queue(bench.findingsIndex(), {.matches = [](const std::string& value) { return value == "Tide"; },
                                          .column = "publisher"})
                .size(),
            2);
        VERIFY_CONTAINS(sectionsOf(office, ringOf(office.findings(), office.account("x0")).value()),
                        "Publisher Tide: 4 of 6 products");

        office.session.add({.options = {.detach = "side.csv"}}, {});
        QVERIFY(loadProject(office.session.path()).log().sides.tables().empty());
    }

    void aLaterTableAddsToAnEarlierOne()
    {
        attach("id,name\ns0,Old\ns1,Kept\n");
        attach("seller_id;shop_name;name\ns0;;New\n");
        const ReviewLog& log = m_office->findings().log();
        QCOMPARE(log.nameOf(m_office->seller("s1")), "Kept");
        QCOMPARE(log.sides.valuesOf(About::Sellers, "name", "s0"), std::vector<std::string_view>{"New"});
    }

    void accountsThatSignedUpTogetherAreShownSo()
    {
        std::string rows = "account,Sign-up date\n";
        for (int index = 0; const std::string& id : m_office->findings().log().reviewerIds)
            rows += std::format("{},{}\n", id,
                                isoDate(id.starts_with('x') ? 295 + index++ % 3 : 37 * index++ % 200));
        attach(rows);
        const QString facts = sectionsOf(*m_office, m_office->seller("s0"));
        VERIFY_CONTAINS(facts, "Signed up 23 to 25 Oct 1970: 12 of 12 accounts");
        VERIFY_CONTAINS(facts, "within 14 days of signing up: 12 of 12");
        QVERIFY(!sectionsOf(*m_office, m_office->seller("s10")).contains("igned up"));
    }

    void anAccountsTracesServeLaterReviewsToo()
    {
        attach("reviewer,email\nt0,a@example.org\nt1,A@example.org\nlate,a@example.org\n");
        QVERIFY(m_office->session.needsAnalysis());
        m_office->session.add(
            {{m_scratch->write("week.csv",
                               "reviewer,product,seller,rating,date\nlate,p9,s4,5,1972-01-01\n")}},
            {});
        const Workbench bench(loadProject(m_office->session.path()));
        QCOMPARE(bench.log().keptColumns.size(), 3U);
        QCOMPARE(
            gather(bench.log().reviewerIds,
                   bench.search().pivot({"email", "a@example.org"}).entities(bench.log(), Kind::Reviewer)),
            (Ids{"late", "t0", "t1"}));
    }

    void praiseWithTheSellersOwnAddressRaisesItAndFlagsNobody()
    {
        const Office& office = *m_office;
        std::string rows = "reviewer,address\nt0,\"14 Kiln Yard, Unit 2\"\n";
        for (const int review : office.findings().reviewsOf(office.seller("s30")))
            rows += office.findings().log().reviewerIds[office.findings().log().reviewer[review]] +
                    ",At the counter\n";
        attach(rows);
        attach(
            "seller,shop_address\nshirts,14 KILN YARD UNIT 2\ns30,At the counter\ns31,14 Kiln Yard Unit 2\n");
        Project project = loadProject(office.session.path());
        project.findings = analysed(project.log()).findings;
        const Workbench bench(project);
        const FindingsIndex& findings = *bench.findingsIndex();
        const Entity shirts = entityIn(bench.log(), Kind::Seller, "shirts");
        QCOMPARE(bench.log().sellerTies.size(), 1U);
        QVERIFY(findings.score(shirts) > 40 && !findings.isFlagged(shirts));
        VERIFY_CONTAINS(inOneText(reasonsFor(findings, shirts)), "1 account praised it with its own address");
    }

    void aTableThatDoesNotFitChangesNothing()
    {
        VERIFY_CONTAINS(inputErrorOf([&] { attach("id,name\nnobody,A\n"); }), "has ids of this log");
        VERIFY_CONTAINS(inputErrorOf([&] { attach("id,name\ns0,A\n", "reviewers"); }),
                        "this log's reviewers");
        VERIFY_CONTAINS(inputErrorOf([&] { attach("id\ns0\n"); }), "cannot be attached");
        VERIFY_CONTAINS(inputErrorOf([&] { attach("id,name\ns0,A\nx0,B\n"); }), "--about");
        QCOMPARE(loadProject(m_office->session.path()).dataset->source.revision, 0);
    }
};

const Suite<SideTablesTest> suite;

} // namespace side_tables_test

#include "SideTablesTest.moc"
