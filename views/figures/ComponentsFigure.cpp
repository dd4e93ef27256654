#include "views/figures/ComponentsFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Scene.h"

#include <cmath>

namespace lockstep {
namespace {

constexpr double headerHeight = 22;
constexpr double footerHeight = 24;
constexpr double oneLine = 17;
constexpr double twoLines = 34;
constexpr double numberWidth = 26;
constexpr double gap = 12;

class ComponentsLayout final : public Layout {
public:
    ComponentsLayout(const ComponentRows& rows, const QRectF& area) : m_rows(rows), m_area(area)
    {
        const double room = std::max(area.height() - headerHeight - footerHeight, 0.0);
        m_shown = std::min(countOf(rows.rows), static_cast<int>(room / oneLine));
        m_rowHeight = std::min(room / std::max(m_shown, 1), 1.3 * twoLines);
        m_membersLeft = area.left() + numberWidth + std::clamp(0.17 * area.width(), 80.0, 190.0);
        m_profileLeft = area.right() - (rows.ticks.empty() ? 0 : 0.3 * area.width());
        for (const ComponentRows::Row& row : rows.rows)
            m_summaryWidth = std::max(m_summaryWidth, TextStyle().width(row.summary) + gap);
    }

    void draw(Canvas& canvas) const
    {
        const TextStyle faint{canvas.theme().faintText};
        const double headerY = m_area.top() + headerHeight / 2;
        canvas.text({m_area.left() + numberWidth, headerY}, m_rows.weightTitle, faint);
        canvas.text({m_membersLeft, headerY}, "Leading members", faint);
        drawTicks(canvas, headerY);
        for (int index = 0; index < m_shown; ++index)
            drawRow(canvas, m_rows.rows[index], boxOf(index));

        QStringList notes{m_rows.switchedOff};
        if (const int hidden = countOf(m_rows.rows) - m_shown; hidden > 0)
            notes.prepend(QString("%1 more would show in a taller figure.").arg(hidden));
        const QRectF end = boxOf(m_shown);
        canvas.line({end.topLeft(), end.topRight()}, canvas.theme().grid);
        canvas.text({end.left() + numberWidth, end.top() + footerHeight / 2 + 2},
                    faint.fitted(notes.join(' ').trimmed(), end.width() - numberWidth), faint);
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        for (int index = 0; index < m_shown; ++index)
            if (boxOf(index).contains(position))
                return m_rows.rows[index].key;
        return {};
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis emphasis) const override
    {
        const Theme& theme = canvas.theme();
        for (int index = 0; index < m_shown; ++index)
            if (std::ranges::count(keys, m_rows.rows[index].key) > 0)
                canvas.box(boxOf(index).adjusted(-6, 0, 6, 0), emphasis == Emphasis::Selected
                                                                   ? withAlpha(theme.accent, 0.14)
                                                                   : withAlpha(theme.text, 0.05));
    }

private:
    QRectF boxOf(int index) const
    {
        return {m_area.left(), m_area.top() + headerHeight + index * m_rowHeight, m_area.width(),
                m_rowHeight};
    }

    /// As many of them as leave room for their labels.
    void drawTicks(Canvas& canvas, double y) const
    {
        const TextStyle style{canvas.theme().faintText};
        const double width = m_area.right() - m_profileLeft;
        int step = 1;
        if (m_rows.ticks.size() > 1)
            step += static_cast<int>((style.width(m_rows.ticks[0].label) + gap) /
                                     (width * (m_rows.ticks[1].place - m_rows.ticks[0].place)));
        while (step < 12 && 12 % step != 0) // so that the same months come round
            ++step;
        for (int index = 0; index < countOf(m_rows.ticks); index += step) {
            const auto& [place, label] = m_rows.ticks[index];
            const double x = m_profileLeft + place * width;
            canvas.line({QPointF(x, y - 5), QPointF(x, boxOf(m_shown).top())}, canvas.theme().grid);
            if (x + 3 + style.width(label) <= m_area.right() + gap / 2)
                canvas.text({x + 3, y}, label, style);
        }
    }

    void drawRow(Canvas& canvas, const ComponentRows::Row& row, const QRectF& box) const
    {
        const Theme& theme = canvas.theme();
        const TextStyle plain{theme.text};
        const TextStyle faint{theme.faintText};
        const QColor colour = theme.colour(row.ink);
        const double y = box.center().y();
        canvas.line({box.topLeft(), box.topRight()}, theme.grid);
        canvas.text({box.left() + numberWidth - 10, y}, QString::number(row.key),
                    {theme.faintText, Qt::AlignRight});

        const double barLeft = box.left() + numberWidth;
        const double longest =
            m_membersLeft - barLeft - gap - plain.width(m_rows.rows.front().weightText) - 4;
        const double length = std::max(1.0, longest * row.weight / m_rows.rows.front().weight);
        canvas.box({barLeft, y - 4, length, 8}, colour);
        canvas.text({barLeft + length + 4, y}, row.weightText, plain);

        const double room = m_profileLeft - m_membersLeft - gap;
        if (m_rowHeight >= twoLines - 4) {
            canvas.text({m_membersLeft, y - 7}, plain.fitted(row.summary, room), plain);
            canvas.text({m_membersLeft, y + 7}, faint.fitted(row.leaders, room), faint);
        } else {
            canvas.text({m_membersLeft, y}, plain.fitted(row.summary, room), plain);
            if (const double rest = room - m_summaryWidth; rest > 60)
                canvas.text({m_membersLeft + m_summaryWidth, y}, faint.fitted(row.leaders, rest), faint);
        }

        const double pitch = (box.right() - m_profileLeft) / std::max(countOf(row.profile), 1);
        for (int step = 0; step < countOf(row.profile); ++step)
            if (const double height = row.profile[step] * (box.height() - 6); height >= 0.5)
                canvas.box(
                    {m_profileLeft + step * pitch, box.bottom() - 1 - height, std::max(pitch, 1.0), height},
                    colour);
    }

    const ComponentRows& m_rows;
    QRectF m_area;
    int m_shown = 0;
    double m_rowHeight = 0;
    double m_membersLeft = 0;
    double m_summaryWidth = 0;
    double m_profileLeft = 0;
};

} // namespace

ComponentsFigure::ComponentsFigure(ComponentRows rows) : Figure(rows.caption), m_rows(std::move(rows)) {}

int ComponentsFigure::fullHeight() const
{
    constexpr double captionRoom = 70;
    return static_cast<int>(captionRoom + headerHeight + twoLines * countOf(m_rows.rows) + footerHeight);
}

QStringList ComponentsFigure::details(int key) const
{
    const auto row = std::ranges::find(m_rows.rows, key, &ComponentRows::Row::key);
    return row == m_rows.rows.end() ? QStringList() : row->details;
}

std::unique_ptr<Layout> ComponentsFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    auto layout = std::make_unique<ComponentsLayout>(m_rows, area);
    scene.sketch([&placed = *layout](Canvas& canvas) { placed.draw(canvas); });
    return layout;
}

} // namespace lockstep
