#include "app/reports/Reports.h"
#include "core/analysis/Analysis.h"
#include "core/analysis/VerdictLearning.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/log/ReviewLogBuilder.h"
#include "core/sample/Marketplace.h"
#include "core/session/Decisions.h"
#include "core/session/Session.h"
#include "core/wording/EntityWords.h"
#include "core/wording/ReportWords.h"
#include "core/wording/RingWords.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QRegularExpression>
#include <format>

namespace reports_test {

using namespace lockstep;

namespace {

Workbench analysed(const Project& project)
{
    CpuBackend backend;
    return Workbench(analyze(project, backend,
                             {.settings = {{"oc-anchored", {{"epochs", "3"}}}, {"cp", {{"epochs", "2"}}}}}));
}

Workbench analysed(const Dataset& dataset)
{
    return analysed(Project{std::make_shared<const Dataset>(dataset)});
}

/// The words around the first marker, outside any embedded image.
QString markerIn(QString html)
{
    const qsizetype place =
        html.remove(QRegularExpression("base64,[^\"]*")).indexOf("zq", 0, Qt::CaseInsensitive);
    return place < 0 ? "" : html.mid(std::max<qsizetype>(place - 60, 0), 120);
}

void decide(Workbench& bench, Decision decision, const std::string& note = {},
            const std::string& analyst = "day shift")
{
    Project project = bench.project();
    decision.note = note;
    decision.analyst = analyst;
    project.journal.add(std::move(decision));
    bench.set(std::move(project));
}

QString reportOn(const Workbench& bench, const ReportOptions& options)
{
    return QString::fromUtf8(htmlOf(makeReport(bench, options)));
}

Entity firstOf(const Workbench& bench, Kind kind)
{
    return {kind, bench.findingsIndex()->order(kind).front()};
}

/// A report of every kind.
std::vector<ReportOptions> everyReport(const Workbench& bench)
{
    std::vector<ReportOptions> all{{}, {ProductIndex{0}}};
    for (const Kind kind : allKinds) {
        all.push_back({firstOf(bench, kind)});
        all.push_back({Entity{kind, bench.findingsIndex()->order(kind).back()}});
    }
    const Findings& findings = bench.findingsIndex()->values();
    if (!findings.rings.empty())
        all.push_back({RingIndex{0}});
    if (!findings.explained.empty())
        all.push_back({RingIndex{0, true}});
    for (const auto& run : bench.project().runs)
        all.push_back({.run = run->id});
    return all;
}

} // namespace

class ReportsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<const Workbench> m_bench;

private slots:
    void initTestCase()
    {
        Dataset dataset = generateMarketplace({.reviews = 3000}).dataset;
        dataset.source = {.name = "secret-shop.csv", .sha256 = "0123abcd"};
        m_bench = std::make_unique<const Workbench>(analysed(dataset));
    }

    void aCaseHasItsFindingVerdictMethodAndSource()
    {
        Workbench bench = *m_bench;
        const Entity seller = firstOf(bench, Kind::Seller);
        VERIFY_CONTAINS(reportOn(bench, {seller}), "None yet.");
        decide(bench, verdictOn(bench, seller, Status::NeedsMore), "Ask for invoices");
        const QString html = reportOn(bench, {seller});
        for (const std::string& words :
             {reasonsFor(*bench.findingsIndex(), seller).front(),
              std::string("Needs more. Decided by day shift"), std::string("Ask for invoices"),
              std::string("They are still the same"), std::string("not proof"), std::string("0123abcd"),
              std::string("oc-anchored with seed 1")})
            QVERIFY2(html.contains(QString::fromStdString(words).toHtmlEscaped()), words.c_str());
        QCOMPARE_GE(html.count("<svg"), 3);
    }

    void evidenceThatHasChangedIsQuotedAsItStood()
    {
        Workbench bench = *m_bench;
        const Ring ring = bench.findingsIndex()->values().rings.at(0);
        const QString then = QString::fromStdString(describeGroup(bench.log(), ring).front()).toHtmlEscaped();
        decide(bench, verdictOn(bench, RingIndex{0}, Status::Abusive));
        decide(bench, removal(bench, RingIndex{0}, {ring.members.front().reviewer}));
        const QString html = reportOn(bench, {subjectFromKey("ring:" + ring.id, *bench.findingsIndex())});
        QVERIFY(html.section("have changed since", 1).contains(then));
        QVERIFY(!html.section("have changed since", 0, 0).contains(then));
    }

    void pseudonymsLeaveNoIdInAnyReport()
    {
        Workbench bench = *m_bench;
        const ReviewLog& log = bench.log();
        const Entity seller = firstOf(bench, Kind::Seller);
        const Entity account = firstOf(bench, Kind::Reviewer);
        decide(bench, verdictOn(bench, seller, Status::Abusive), "Paid " + log.id(account) + ", it seems.");
        decide(bench, verdictOn(bench, account, Status::Cleared));
        decide(bench, allowing(bench, std::vector{account.index}, true));
        QSet<QString> secrets{"secret-shop"};
        for (const auto* ids : {&log.sellerIds, &log.productIds, &log.reviewerIds, &log.reviewId})
            for (const std::string& id : *ids)
                secrets.insert(QString::fromStdString(id));
        const auto secretsIn = [&](const QString& html) {
            const QStringList words = html.split(QRegularExpression("[^\\w-]+"));
            return QSet<QString>(words.begin(), words.end()).intersect(secrets).values();
        };
        VERIFY_CONTAINS(reportOn(bench, {.subject = account, .pseudonyms = true}),
                        QRegularExpression("Put account anon-r\\d+ on the allow-list"));
        for (ReportOptions options : everyReport(bench)) {
            QVERIFY(!secretsIn(reportOn(bench, options)).empty());
            options.pseudonyms = true;
            QCOMPARE(secretsIn(reportOn(bench, options)), QStringList());
        }
    }

    void pseudonymsShowNoTextThatAUserSupplied()
    {
        // Every such text has "zq" in it.
        const Scratch scratch;
        const ReviewLog& source = m_bench->log();
        std::string rows =
            "zqwho,zqwhat,zqshop,zqstars,zqwhen,zqtext,zqnumber,zqdevice,zqmode\nzq broken row\n";
        std::string labels = "seller,label,abuse\nzqnobody,zqbad,zqbought\n";
        for (int review = 0; review < source.size(); ++review)
            rows +=
                std::format("zq{},zq{},zq{},{},{},zq a text that is long enough to repeat,zq{},zq{},zq{}\n",
                            review % 90 == 0 ? "guest" : source.reviewerIds[source.reviewer[review]],
                            source.productIds[source.product[review]],
                            source.sellerIds[source.seller[review]], source.rating[review],
                            isoDate(source.day(review)), review, source.day(review) / 20, review % 2);
        for (int seller = 0; seller < source.count(Kind::Seller); ++seller)
            labels += std::format("zq{},{}\n", source.sellerIds[seller],
                                  seller % 3 == 0 ? "zqbad,zqbought" : "zqgood,");
        const ImportOptions options{.columns = {{Role::Reviewer, "1"},
                                                {Role::Product, "2"},
                                                {Role::Seller, "3"},
                                                {Role::Rating, "4"},
                                                {Role::Date, "5"},
                                                {Role::Text, "6"},
                                                {Role::ReviewId, "7"}},
                                    .keep = {"zqdevice"},
                                    .modes = {"zqmode"},
                                    .anonymous = {"zqguest"},
                                    .labels = scratch.write("zqlabels.csv", labels),
                                    .positive = "zqbad"};
        Workbench bench = analysed(readInput({scratch.write("zqlog.csv", rows)}, options, {}));
        const Entity renamed = firstOf(bench, Kind::Seller);
        std::string catalog;
        for (const int review : bench.findingsIndex()->reviewsOf(renamed))
            catalog += bench.log().productIds[bench.log().product[review]] + ",zqnew\n";
        for (const Subject& subject :
             {Subject(renamed), Subject(firstOf(bench, Kind::Reviewer)), Subject(RingIndex{0})})
            decide(bench, verdictOn(bench, subject, Status::Abusive), "zqnote", "zqanalyst");
        decide(bench, noting(bench, RingIndex{0}), "zqlater", "zqcolleague");

        Project project = extended(bench.project(), {scratch.write("zqmore.csv", rows)},
                                   {.catalog = scratch.write("zqcatalog.csv", catalog)});
        project = analysed(project).project();
        std::string scores = "id,score\n";
        for (const std::string& id : project.log().sellerIds)
            scores += id + ",1\n";
        bench.set(learnFromVerdicts(
            withAdditions(project, {.options = {.scores = scratch.write("zqscores.csv", scores)}}, {}), {}));

        std::vector<ReportOptions> reports = everyReport(bench);
        reports.push_back(
            {std::make_shared<const Shortlist>(Shortlist{"zqtitle", {0, 1}, {}, {"zqunknown"}})});
        for (ReportOptions report : reports) {
            if (report.run && bench.project().run(*report.run).changesSince > 0)
                continue;
            QVERIFY(!markerIn(reportOn(bench, report)).isEmpty());
            report.pseudonyms = true;
            QCOMPARE(markerIn(reportOn(bench, report)), "");
        }
    }

    void pseudonymsHideAGraphsNamesToo()
    {
        const Scratch scratch;
        std::string nodes = "id,zqsize,label\n";
        std::string edges = "source,target\n";
        std::string scores = "id,score\n";
        for (int node = 0; node < 60; ++node) {
            nodes += std::format("zq{},{},zqclass{}\n", node, node % 7, node % 3 / 2);
            edges += std::format("zq{},zq{}\n", node, (node + 1) % 60);
            scores += std::format("zq{0},{0}\n", node);
        }
        const Workbench bench(withAdditions(
            {},
            {{scratch.write("zqnodes.csv", nodes)},
             {.edges = scratch.write("zqedges.csv", edges), .scores = scratch.write("zqscores.csv", scores)}},
            {}));
        QVERIFY(!markerIn(reportOn(bench, {})).isEmpty());
        QCOMPARE(markerIn(reportOn(bench, {.pseudonyms = true})), "");
        QCOMPARE(markerIn(reportOn(bench, {.run = 1, .pseudonyms = true})), "");
    }

    void aScoreThatTheVerdictRaisedIsNotGivenAsEvidence()
    {
        Workbench bench = *m_bench;
        const Entity seller{Kind::Seller, bench.findingsIndex()->order(Kind::Seller).back()};
        const QString standing = QString::fromStdString(describeStanding(*bench.findingsIndex(), seller));
        decide(bench, verdictOn(bench, seller, Status::Abusive));
        bench.set(learnFromVerdicts(bench.project(), {}));
        QCOMPARE_GT(bench.findingsIndex()->score(seller), m_bench->findingsIndex()->score(seller) + 10);
        VERIFY_CONTAINS(reportOn(bench, {seller}), standing);
    }

    void textsAreGivenWholeAndALaterNoteWithItsOwnTime()
    {
        Project project = m_bench->project();
        ReviewLog log = project.log();
        log.text.assign(log.size(), std::string(3000, 'w') + " the end");
        Dataset dataset = *project.dataset;
        dataset.log = std::make_shared<const ReviewLog>(std::move(log));
        project.dataset = std::make_shared<const Dataset>(std::move(dataset));
        Workbench bench(project);
        const Entity seller = firstOf(bench, Kind::Seller);
        decide(bench, verdictOn(bench, seller, Status::Abusive));
        Decision later = noting(bench, seller);
        later.time = 400 * secondsPerDay;
        decide(bench, later, "Appealed", "night shift");
        const QString html = reportOn(bench, {seller});
        VERIFY_CONTAINS(html, "w the end");
        VERIFY_CONTAINS(html, "Note by night shift, 5 Feb 1971, 00:00 UTC: Appealed");
    }

    void aLogOfBarePairsIsReportedToo()
    {
        const Marketplace source = generateMarketplace({.reviews = 1500});
        const ReviewLog& log = *source.dataset.log;
        ReviewLogBuilder pairs;
        for (int review = 0; review < log.size(); ++review)
            pairs.add({log.reviewerIds[log.reviewer[review]], log.productIds[log.product[review]]});
        const Workbench bench =
            analysed(Dataset{std::make_shared<const ReviewLog>(std::move(pairs).finish())});
        for (const ReportOptions& options : everyReport(bench)) {
            const QString html = reportOn(bench, options).section("<h2>", 1);
            VERIFY_CONTAINS(html, "This log has no dates");
            QVERIFY(!html.contains(QRegularExpression("\\b(nan|inf|Jan 1970)\\b")));
        }
    }
};

const Suite<ReportsTest> suite;

} // namespace reports_test

#include "ReportsTest.moc"
