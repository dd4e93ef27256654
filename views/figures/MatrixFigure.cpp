#include "views/figures/MatrixFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Scene.h"

#include <cmath>
#include <set>

namespace lockstep {
namespace {

constexpr double gridTitleRoom = 18;
constexpr double largestCell = 30;
constexpr double leastPitchOfNames = 10.5;

double widestName(std::span<const Grid::Line> lines, double most)
{
    double widest = 0;
    for (const Grid::Line& line : lines)
        widest = std::max(widest, TextStyle().width(line.name));
    return std::min(widest + 8, most);
}

class MatrixLayout final : public Layout {
public:
    MatrixLayout(const Grid& grid, const QRectF& area) : m_grid(grid), m_area(area)
    {
        const int rows = countOf(grid.rows);
        const int columns = countOf(grid.columns);
        const QSizeF room = area.size() - QSizeF(gridTitleRoom, gridTitleRoom + 2);
        if (room.height() / rows >= leastPitchOfNames)
            m_nameRoom.setWidth(widestName(grid.rows, room.width() / 4));
        // The rows' names come first, since the columns are many and look alike.
        const double spare = std::min(
            room.height() * 0.35, room.height() - (m_nameRoom.width() > 0 ? rows * leastPitchOfNames : 0));
        if ((room.width() - m_nameRoom.width()) / columns >= leastPitchOfNames && spare >= 45)
            m_nameRoom.setHeight(widestName(grid.columns, spare));
        const QSizeF free = (room - m_nameRoom).expandedTo({1, 1});
        m_cell = QSizeF(free.width() / columns, free.height() / rows).boundedTo({largestCell, largestCell});
        m_plot = {area.left() + gridTitleRoom + m_nameRoom.width(), area.top() + 2, m_cell.width() * columns,
                  m_cell.height() * rows};
    }

    void draw(Canvas& canvas) const
    {
        const Theme& theme = canvas.theme();
        canvas.box(m_plot, withAlpha(theme.grid, 0.6));
        const double gapAcross = m_cell.width() >= 5 ? 0.5 : 0;
        const double gapDown = m_cell.height() >= 5 ? 0.5 : 0;
        for (const Grid::Cell& cell : m_grid.cells)
            canvas.box(boxOf(cell).adjusted(gapAcross, gapDown, -gapAcross, -gapDown),
                       theme.colour(cell.ink));

        TextStyle style{theme.text, Qt::AlignRight};
        for (int row = 0; m_nameRoom.width() > 0 && row < countOf(m_grid.rows); ++row)
            canvas.text({m_plot.left() - 6, rowBox(row).center().y()},
                        style.fitted(m_grid.rows[row].name, m_nameRoom.width() - 7, Qt::ElideMiddle), style);
        style = {.colour = theme.faintText, .alignment = Qt::AlignRight, .upwards = true};
        for (int column = 0; m_nameRoom.height() > 0 && column < countOf(m_grid.columns); ++column)
            canvas.text({columnBox(column).center().x(), m_plot.bottom() + 6},
                        style.fitted(m_grid.columns[column].name, m_nameRoom.height() - 7, Qt::ElideMiddle),
                        style);
        style.alignment = Qt::AlignHCenter;
        canvas.text({m_area.left() + 5,
                     std::max(m_plot.center().y(), m_area.top() + style.width(m_grid.rowTitle) / 2)},
                    m_grid.rowTitle, style);
        style.upwards = false;
        canvas.text({m_plot.center().x(), m_plot.bottom() + m_nameRoom.height() + 11}, m_grid.columnTitle,
                    style);
    }

    Gesture gesture() const override { return Gesture::Box; }

    std::optional<int> keyAt(QPointF position) const override
    {
        if (!m_plot.adjusted(-m_nameRoom.width(), 0, 0, m_nameRoom.height()).contains(position))
            return {};
        const int row = static_cast<int>(std::floor((position.y() - m_plot.top()) / m_cell.height()));
        const int column = static_cast<int>(std::floor((position.x() - m_plot.left()) / m_cell.width()));
        if (column < 0)
            return row < countOf(m_grid.rows) ? std::optional(m_grid.rows[row].key) : std::nullopt;
        for (const Grid::Cell& cell : m_grid.cells)
            if (cell.row == row && cell.column == column)
                return cell.key;
        return column < countOf(m_grid.columns) ? std::optional(m_grid.columns[column].key) : std::nullopt;
    }

    std::vector<int> keysWithin(const QPolygonF& outline) const override
    {
        const QRectF box = outline.boundingRect();
        std::vector<int> keys;
        for (int column = 0; column < countOf(m_grid.columns); ++column)
            if (const double x = columnBox(column).center().x(); x >= box.left() && x <= box.right())
                keys.push_back(m_grid.columns[column].key);
        return keys;
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis emphasis) const override
    {
        const QColor colour = emphasis == Emphasis::Selected ? canvas.theme().accent : canvas.theme().text;
        const std::set<int> wanted(keys.begin(), keys.end());
        const double room = std::min(m_cell.width(), m_cell.height()) < 3 ? 2 : 0; // or it would hide them
        // Neighbours get one outline.
        const auto outline = [&](std::span<const Grid::Line> lines, auto boxOfLine) {
            QRectF run;
            for (int line = 0; line <= countOf(lines); ++line) {
                if (line < countOf(lines) && wanted.contains(lines[line].key))
                    run |= (this->*boxOfLine)(line);
                else if (!run.isNull())
                    canvas.line(QPolygonF(std::exchange(run, {}).adjusted(-room, -room, room, room)), colour,
                                2);
            }
        };
        outline(m_grid.rows, &MatrixLayout::rowBox);
        outline(m_grid.columns, &MatrixLayout::columnBox);
        for (const Grid::Cell& cell : m_grid.cells)
            if (wanted.contains(cell.key))
                canvas.line(QPolygonF(boxOf(cell)), colour, 2);
    }

private:
    QRectF rowBox(int row) const
    {
        return {m_plot.left(), m_plot.top() + row * m_cell.height(), m_plot.width(), m_cell.height()};
    }
    QRectF columnBox(int column) const
    {
        return {m_plot.left() + column * m_cell.width(), m_plot.top(), m_cell.width(), m_plot.height()};
    }
    QRectF boxOf(const Grid::Cell& cell) const
    {
        return {QPointF(columnBox(cell.column).left(), rowBox(cell.row).top()), m_cell};
    }

    const Grid& m_grid;
    QRectF m_area;
    QSizeF m_nameRoom{0, 0};
    QSizeF m_cell;
    QRectF m_plot;
};

} // namespace

std::unique_ptr<Layout> MatrixFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    auto layout = std::make_unique<MatrixLayout>(m_grid, area);
    scene.sketch([&placed = *layout](Canvas& canvas) { placed.draw(canvas); });
    return layout;
}

} // namespace lockstep
