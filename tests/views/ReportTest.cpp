#include "views/report/Report.h"
#include "core/base/Error.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"
#include "views/figures/MatrixFigure.h"
#include "views/figures/ScatterFigure.h"

#include <QProcess>
#include <QRawFont>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTextLayout>

namespace report_test {

using namespace lockstep;

namespace {

const QStringList oddIds{"店铺七号", "Магазин", "متجر", "$a_1$", "a|b", "<script>&amp;", "office"};

Report::Picture pictureOf(const QStringList& ids)
{
    Grid grid{.caption = {"Matrix"}, .columns = {{-1, "account"}}};
    for (const QString& id : ids) {
        grid.cells.push_back({.row = static_cast<int>(grid.rows.size())});
        grid.rows.push_back({0, id});
    }
    return {std::make_shared<MatrixFigure>(grid), 300};
}

/// Empty without Poppler's tools.
QString textOfPdf(const std::filesystem::path& path)
{
    QProcess reader;
    reader.start("pdftotext", {"-layout", path.c_str(), "-"});
    reader.waitForFinished(-1);
    return QString::fromUtf8(reader.readAllStandardOutput());
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void everyScriptHasGlyphs()
    {
        for (const QString& id : oddIds) {
            QTextLayout layout(id, Theme::font(12));
            layout.beginLayout();
            layout.createLine();
            layout.endLayout();
            QVERIFY(!layout.glyphRuns().empty());
            for (const QGlyphRun& run : layout.glyphRuns())
                QVERIFY2(!run.glyphIndexes().contains(0), qPrintable(id));
        }
    }

    void htmlKeepsTextAsTextAndNeedsNoOtherFile()
    {
        const QString text = oddIds.join(' ');
        const QString html = QString::fromUtf8(
            htmlOf({text,
                    text,
                    {Report::Heading{text}, Report::Paragraph{text}, Report::Table{{text}, {{text}}},
                     pictureOf(oddIds), pictureOf({"%1"})}}));
        QCOMPARE(html.count(text.toHtmlEscaped()), 7);
        QCOMPARE(html.count("&lt;script&gt;&amp;amp;"), 8);
        QVERIFY(!html.contains(QRegularExpression("<script|<image|src=|href=")));
    }

    void figuresOnOnePageDoNotShareIds()
    {
        const auto clipped = std::make_shared<ScatterFigure>(Scatter{.points = {{0, 0}, {1, 1}}});
        const QString html = QString::fromUtf8(
            htmlOf({.blocks = {Report::Picture{clipped, 200}, Report::Picture{clipped, 300}}}));
        QStringList ids;
        for (const auto& match : QRegularExpression(" id=\"([^\"]*)\"").globalMatch(html))
            ids.append(match.captured(1));
        QCOMPARE_GE(ids.size(), 2);
        QCOMPARE(ids.removeDuplicates(), 0);
        for (const auto& match : QRegularExpression("url\\(#([^)]*)\\)").globalMatch(html))
            QVERIFY(ids.contains(match.captured(1)));
    }

    void aPdfHasNumberedPagesAndTextThatCanBeSelected()
    {
        if (QStandardPaths::findExecutable("pdftotext").isEmpty())
            QSKIP("It takes pdftotext.");
        Report::Table table{{"Account", "Remark"}};
        for (int row = 0; row < 150; ++row)
            table.rows.push_back({QString("row-%1.").arg(row), QString("word ").repeated(row % 40)});
        const Scratch scratch;
        exportReport(
            {.title = "Case", .blocks = {Report::Paragraph{oddIds.join('\n')}, pictureOf(oddIds), table}},
            scratch.path("case.PDF"));
        QCOMPARE(textOfPdf(scratch.path("case.PDF")).count("office"), 2); // letter by letter
        const QString text = textOfPdf(scratch.path("case.PDF")).normalized(QString::NormalizationForm_KC);
        for (const QString& id : oddIds)
            QVERIFY2(text.count(id) == 2, qPrintable(id + " in " + text.left(600)));
        for (const QStringList& row : table.rows)
            QCOMPARE(text.count(row.front()), 1);
        const QStringList pages = text.split('\f', Qt::SkipEmptyParts);
        QCOMPARE_GE(pages.size(), 4);
        for (int number = 0; const QString& page : pages) {
            VERIFY_CONTAINS(page, QString("Page %1 of %2").arg(++number).arg(pages.size()));
            VERIFY_CONTAINS(page, "Remark");
        }
    }

    void aFailedExportReplacesNothing()
    {
        const Scratch scratch;
        const auto path = scratch.write("case.html", "earlier");
        const auto halfWay = [](QIODevice& out) {
            out.write("<html>");
            throw InputError("No good.");
        };
        QCOMPARE(inputErrorOf([&] { writeWhole(path, halfWay); }), "No good.");
        VERIFY_CONTAINS(inputErrorOf([&] { exportReport({}, scratch.path("case.docx")); }), ".html or .pdf");
        VERIFY_CONTAINS(inputErrorOf([&] { exportReport({}, scratch.path("nowhere/case.pdf")); }), "nowhere");
        QCOMPARE(scratch.fileNames(), QStringList{"case.html"});
        QCOMPARE(readFile(path), "earlier");
    }
};

const Suite<ReportTest> suite;

} // namespace report_test

#include "ReportTest.moc"
