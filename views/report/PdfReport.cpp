// Lays a report out on pages. QTextDocument would leave a heading at the foot of a page, and draw figures as
// images.

#include "core/base/Sequences.h"
#include "views/report/Report.h"

#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>

namespace lockstep {
namespace {

constexpr QSizeF paper(794, 1123); // A4
constexpr double sideMargin = (paper.width() - Report::width) / 2;
constexpr double top = 56;
constexpr double bottom = paper.height() - 64;
constexpr double cellGap = 12;
constexpr int cellText = 10;

using Drawing = std::function<void(QPainter&)>;

/// A line of text, a row or a figure: whatever a page does not break.
struct Strip {
    double gap = 0; ///< above it, unless it starts a page
    double height = 0;
    Drawing draw;
    bool keepsNext = false;
    std::shared_ptr<const Strip> header; ///< repeated above it if it starts a page
};

std::shared_ptr<const QTextLayout> laidOut(QString text, const QFont& font, double width, double leading)
{
    QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTextDirection(Qt::LeftToRight);
    option.setUseDesignMetrics(true);
    auto layout = std::make_shared<QTextLayout>(text.replace('\n', QChar::LineSeparator), font);
    layout->setTextOption(option);
    layout->beginLayout();
    for (QTextLine line = layout->createLine(); line.isValid(); line = layout->createLine()) {
        line.setLineWidth(width);
        // By the baseline, since a fallback font may be much taller.
        line.setPosition({0, line.lineNumber() * leading + font.pixelSize() - line.ascent()});
    }
    layout->endLayout();
    return layout;
}

Drawing rule(double y, const QColor& colour)
{
    return [=](QPainter& painter) { painter.fillRect(QRectF(0, y, Report::width, 0.75), colour); };
}

/// Each column gets what it needs, and the widest share what is left.
std::vector<double> columnWidths(const Report::Table& table)
{
    const QFontMetricsF metrics(Theme::font(cellText));
    std::vector<double> widths(table.rows.empty() ? table.header.size() : table.rows.front().size());
    const auto measure = [&](const QStringList& row) {
        for (int column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], metrics.horizontalAdvance(row[column]) + cellGap + 3);
    };
    measure(table.header);
    std::ranges::for_each(table.rows, measure);
    const double spare = std::max(Report::width - std::reduce(widths.begin(), widths.end()), 0.0);
    std::vector<int> narrowestFirst = descendingOrder(widths);
    std::ranges::reverse(narrowestFirst);
    double room = Report::width;
    for (int left = countOf(widths); const int column : narrowestFirst) {
        widths[column] = std::min(widths[column] + std::min(spare / countOf(widths), 40.0), room / left--);
        room -= widths[column];
    }
    return widths;
}

class Composer {
public:
    std::vector<Strip> strips;

    void write(const QString& text, const QFont& font, const QColor& colour, double gap,
               bool keepsNext = false)
    {
        const double leading = 1.45 * font.pixelSize();
        const auto layout = laidOut(text, font, Report::width, leading);
        for (int line = 0; line < layout->lineCount(); ++line) {
            const auto draw = [=](QPainter& painter) {
                painter.setPen(colour);
                layout->lineAt(line).draw(&painter, {0, -line * leading});
            };
            const bool wouldStrandALine =
                line + 1 < layout->lineCount() && (line == 0 || line + 2 == layout->lineCount());
            strips.push_back({line == 0 ? gap : 0, leading, draw, keepsNext || wouldStrandALine});
        }
    }

    void operator()(const Report::Heading& heading)
    {
        write(heading.text, Theme::font(heading.isMinor ? 12 : 16, true), m_theme.text,
              heading.isMinor ? 12 : 22, true);
        if (!heading.isMinor)
            strips.push_back({0, 3, rule(1, m_theme.border), true});
    }

    void operator()(const Report::Paragraph& paragraph)
    {
        write(paragraph.text, Theme::font(12), paragraph.isQuiet ? m_theme.faintText : m_theme.text, 4);
    }

    void operator()(const Report::Table& table)
    {
        const std::vector<double> widths = columnWidths(table);
        std::shared_ptr<const Strip> header;
        const int first = countOf(strips);
        if (!table.header.empty()) {
            header = std::make_shared<const Strip>(stripsOf(table.header, widths, countOf(widths)).front());
            strips.push_back(*header);
            strips.back().keepsNext = true;
        }
        for (const QStringList& row : table.rows) {
            for (const Strip& strip : stripsOf(row, widths, header ? 0 : 1)) {
                strips.push_back(strip);
                strips.back().header = header;
            }
        }
        if (first < countOf(strips))
            strips[first].gap = 8;
        strips.push_back({0, 4, [](QPainter&) {}});
    }

    void operator()(const Report::Picture& picture)
    {
        strips.push_back({10, picture.height + 4.0, [picture, border = m_theme.border](QPainter& painter) {
                              const QSize size(Report::width, picture.height);
                              paintFigure(painter, *picture.figure, size, {.selection = picture.selection});
                              painter.setPen(QPen(border, 0.75));
                              painter.drawRect(QRect(QPoint(), size));
                          }});
    }

private:
    /// A row is one strip, unless it is so long that a page may break it.
    std::vector<Strip> stripsOf(const QStringList& cells, const std::vector<double>& widths,
                                int quietCells) const
    {
        constexpr double leading = 14;
        constexpr int mostLines = 12;
        std::vector<std::shared_ptr<const QTextLayout>> layouts;
        int lines = 1;
        for (const QString& cell : cells) {
            layouts.push_back(
                laidOut(cell, Theme::font(cellText), widths[layouts.size()] - cellGap, leading));
            lines = std::max(lines, layouts.back()->lineCount());
        }
        std::vector<Strip> parts;
        for (int first = 0; first < lines; first += mostLines) {
            const int end = std::min(first + mostLines, lines);
            const double height = (end - first) * leading + (end == lines ? 5 : 0);
            parts.push_back(
                {0, height, [=, &theme = m_theme](QPainter& painter) {
                     double x = 0;
                     for (int cell = 0; cell < countOf(layouts); x += widths[cell++]) {
                         painter.setPen(cell < quietCells ? theme.faintText : theme.text);
                         for (int line = first; line < std::min(layouts[cell]->lineCount(), end); ++line)
                             layouts[cell]->lineAt(line).draw(&painter, {x, 2.5 - first * leading});
                     }
                     if (end == lines)
                         rule(height - 0.75, theme.grid)(painter);
                 }});
        }
        return parts;
    }

    const Theme& m_theme = Theme::light();
};

/// Each strip with the height at which it stands.
using Page = std::vector<std::pair<const Strip*, double>>;

std::vector<Page> paginate(std::span<const Strip> strips)
{
    std::vector<Page> pages(1);
    double y = top;
    const auto place = [&](const Strip& strip) {
        y += pages.back().empty() ? 0 : strip.gap;
        pages.back().emplace_back(&strip, y);
        y += strip.height;
    };
    for (int index = 0; index < countOf(strips); ++index) {
        double needed = strips[index].gap + strips[index].height;
        for (int next = index;
             strips[next].keepsNext && next + 1 < countOf(strips) && needed < paper.height() / 2; ++next)
            needed += strips[next + 1].gap + strips[next + 1].height;
        if (y + needed > bottom + 4 && !pages.back().empty()) {
            pages.emplace_back();
            y = top;
            if (strips[index].header)
                place(*strips[index].header);
        }
        place(strips[index]);
    }
    return pages;
}

} // namespace

void writePdf(const Report& report, QIODevice& out)
{
    const Theme& theme = Theme::light();
    Composer composer;
    composer.write(report.title, Theme::font(24, true), theme.text, 0);
    composer.write(report.subtitle, Theme::font(12), theme.faintText, 0);
    for (const Report::Block& block : report.blocks)
        std::visit(composer, block);
    const std::vector<Page> pages = paginate(composer.strips);

    QPdfWriter pdf(&out);
    preparePdf(pdf, QPageSize(QPageSize::A4), report.title);
    QPainter painter(&pdf);
    for (int number = 1; const Page& page : pages) {
        if (number > 1)
            pdf.newPage();
        for (const auto& [strip, y] : page) {
            painter.save();
            painter.translate(sideMargin, y);
            strip->draw(painter);
            painter.restore();
        }
        const QRectF foot(sideMargin, bottom + 18, Report::width, 16);
        painter.setFont(Theme::font(cellText));
        painter.setPen(theme.faintText);
        painter.drawText(
            foot, Qt::AlignLeft,
            painter.fontMetrics().elidedText(report.title, Qt::ElideMiddle, Report::width - 120));
        painter.drawText(foot, Qt::AlignRight, QString("Page %1 of %2").arg(number++).arg(pages.size()));
    }
}

} // namespace lockstep
