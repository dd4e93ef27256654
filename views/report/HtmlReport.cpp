#include "views/report/Report.h"

namespace lockstep {
namespace {

constexpr auto opening = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { max-width: %1px; margin: 40px auto; padding: 0 20px; color: %2; background: %3;
       font: 14px/1.5 Ubuntu, "Noto Sans", system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3 { font-weight: 600; line-height: 1.25; break-after: avoid; }
h1 { font-size: 26px; margin: 0; }
h2 { font-size: 18px; margin: 32px 0 10px; padding-bottom: 4px; border-bottom: 1px solid %5; }
h3 { font-size: 14px; margin: 18px 0 4px; }
p { margin: 6px 0; white-space: pre-line; }
.quiet, th { color: %4; }
table { width: 100%; margin: 10px 0; border-collapse: collapse; font-size: 12px; }
th, td { padding: 3px 12px 3px 0; text-align: left; vertical-align: top; font-weight: 400; border-bottom: 1px solid %6; }
th, .short { white-space: nowrap; }
figure { margin: 14px 0; border: 1px solid %5; break-inside: avoid; }
svg { display: block; width: 100%; height: auto; }
</style>
)html";

QString element(const QString& tag, const QString& text, const QString& style = {})
{
    return '<' + tag + (style.isEmpty() ? "" : " class=\"" + style + '"') + '>' + text.toHtmlEscaped() +
           "</" + tag + ">\n";
}

struct Writer {
    int pictures = 0;

    QString operator()(const Report::Heading& heading) const
    {
        return element(heading.isMinor ? "h3" : "h2", heading.text);
    }
    QString operator()(const Report::Paragraph& paragraph) const
    {
        return element("p", paragraph.text, paragraph.isQuiet ? "quiet" : "");
    }

    QString operator()(const Report::Table& table) const
    {
        constexpr int longestUnbroken = 16;
        QString html = "<table>\n";
        if (!table.header.empty()) {
            html += "<thead><tr>";
            for (const QString& name : table.header)
                html += element("th", name);
            html += "</tr></thead>\n";
        }
        for (const QStringList& row : table.rows) {
            html += "<tr>";
            for (qsizetype cell = 0; cell < row.size(); ++cell)
                html += element(cell == 0 && table.header.empty() ? "th" : "td", row[cell],
                                row[cell].size() <= longestUnbroken ? "short" : "");
            html += "</tr>\n";
        }
        return html + "</table>\n";
    }

    QString operator()(const Report::Picture& picture)
    {
        QString svg = QString::fromUtf8(
            svgOf(*picture.figure, {Report::width, picture.height}, {.selection = picture.selection}));
        // Qt numbers each drawing's clips from 1, and here they share one page.
        const QString prefix = "figure" + QString::number(++pictures);
        svg.replace("<clipPath id=\"", "<clipPath id=\"" + prefix)
            .replace("clip-path=\"url(#", "clip-path=\"url(#" + prefix);
        return "<figure>" + svg.mid(svg.indexOf("<svg")) + "</figure>\n";
    }
};

} // namespace

QByteArray htmlOf(const Report& report)
{
    const Theme& theme = Theme::light();
    QString html =
        QString(opening).arg(QString::number(Report::width), theme.text.name(), theme.surface.name(),
                             theme.faintText.name(), theme.border.name(), theme.grid.name());
    html += element("title", report.title) + "</head>\n<body>\n" + element("h1", report.title) +
            element("p", report.subtitle, "quiet");
    Writer writer;
    for (const Report::Block& block : report.blocks)
        html += std::visit(writer, block);
    return (html + "</body>\n</html>\n").toUtf8();
}

} // namespace lockstep
