#include "app/reports/Reports.h"
#include "core/analysis/Analysis.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/log/ReviewLogBuilder.h"
#include "core/sample/Marketplace.h"
#include "core/session/Decisions.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QRegularExpression>

namespace reports_test {

using namespace lockstep;

namespace {

Workbench analysed(const Dataset& dataset)
{
    CpuBackend backend;
    return Workbench(analyze({std::make_shared<const Dataset>(dataset)}, backend,
                             {.settings = {{"oc-anchored", {{"epochs", "3"}}}, {"cp", {{"epochs", "2"}}}}}));
}

void decide(Workbench& bench, Decision decision, const std::string& note = {})
{
    Project project = bench.project();
    decision.note = note;
    decision.analyst = "day shift";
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
                        "Put 1 account on the allow-list");
        for (ReportOptions options : everyReport(bench)) {
            QVERIFY(!secretsIn(reportOn(bench, options)).empty());
            options.pseudonyms = true;
            QCOMPARE(secretsIn(reportOn(bench, options)), QStringList());
        }
    }

    void aLogOfBarePairsIsReportedToo()
    {
        const Marketplace source = generateMarketplace({.reviews = 1500});
        const ReviewLog& log = *source.dataset.log;
        ReviewLogBuilder pairs;
        for (int review = 0; review < log.size(); ++review)
            pairs.add({log.reviewerIds[log.reviewer[review]], log.productIds[log.product[review]]});
        const Workbench bench = analysed({std::make_shared<const ReviewLog>(std::move(pairs).finish())});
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
