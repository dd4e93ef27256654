#include "views/figures/HeatmapFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Scene.h"

#include <cmath>

namespace lockstep {
namespace {

class HeatmapLayout final : public Layout {
public:
    HeatmapLayout(const Heatmap& heatmap, const QRectF& area) : m_heatmap(heatmap), m_area(area)
    {
        double widest = 0;
        for (const QString& name : heatmap.rows)
            widest = std::max(widest, TextStyle().width(name));
        m_plot = area.adjusted(std::min(widest, area.width() / 4) + 28, 6, -60, -38);
        for (const Heatmap::Cell& cell : heatmap.cells) {
            m_low = std::fmin(m_low, cell.value.value_or(NAN));
            m_high = std::fmax(m_high, cell.value.value_or(NAN));
        }
    }

    void draw(Canvas& canvas) const
    {
        const Theme& theme = canvas.theme();
        for (int key = 0; key < countOf(m_heatmap.cells); ++key) {
            const Heatmap::Cell& cell = m_heatmap.cells[key];
            const double share =
                m_high > m_low ? (cell.value.value_or(m_low) - m_low) / (m_high - m_low) : 0.5;
            const QRectF box = boxOf(key);
            canvas.box(box.adjusted(1, 1, -1, -1), cell.value ? colourAt(share, theme) : theme.window);
            const TextStyle style{cell.value && share > 0.65 ? theme.surface : theme.text, Qt::AlignHCenter};
            if (box.height() >= 13 && style.width(cell.text) < box.width())
                canvas.text(box.center(), cell.text, style);
        }
        TextStyle style{theme.faintText, Qt::AlignRight};
        for (int row = 0; row < m_heatmap.rows.size();
             row += static_cast<int>(std::ceil(13 / boxOf(0).height())))
            canvas.text({m_plot.left() - 6, boxOf(row * countOf(m_heatmap.columns)).center().y()},
                        style.fitted(m_heatmap.rows[row], m_area.width() / 4 + 1), style);
        style.alignment = Qt::AlignHCenter;
        for (int column = 0; column < m_heatmap.columns.size(); ++column)
            canvas.text({boxOf(column).center().x(), m_plot.bottom() + 10},
                        style.fitted(m_heatmap.columns[column], boxOf(0).width() - 2), style);
        canvas.text({m_plot.center().x(), m_plot.bottom() + 28}, m_heatmap.columnTitle, style);
        style.upwards = true;
        canvas.text({m_area.left() + 6, m_plot.center().y()}, m_heatmap.rowTitle, style);
        if (m_high > m_low)
            drawScale(canvas);
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        for (int key = 0; key < countOf(m_heatmap.cells); ++key)
            if (boxOf(key).contains(position))
                return key;
        return {};
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis emphasis) const override
    {
        for (const int key : keys)
            canvas.line(QPolygonF(boxOf(key)),
                        emphasis == Emphasis::Selected ? canvas.theme().accent : canvas.theme().text, 2);
    }

private:
    static QColor colourAt(double share, const Theme& theme)
    {
        return withAlpha(theme.stars.back(), 0.08 + 0.92 * share);
    }

    void drawScale(Canvas& canvas) const
    {
        constexpr int steps = 12;
        const double height = std::floor(std::min(m_plot.height(), 150.0) / steps);
        const double left = m_plot.right() + 10;
        for (int step = 0; step < steps; ++step)
            canvas.box({left, m_plot.top() + step * height, 10, height},
                       colourAt(1 - step / (steps - 1.0), canvas.theme()));
        const TextStyle style{canvas.theme().faintText};
        canvas.text({left + 15, m_plot.top() + 5}, QString::number(m_high, 'f', 1), style);
        canvas.text({left + 15, m_plot.top() + steps * height - 5}, QString::number(m_low, 'f', 1), style);
    }

    QRectF boxOf(int key) const
    {
        const int columns = countOf(m_heatmap.columns);
        const int row = key / columns;
        const QSizeF size(m_plot.width() / columns, std::max(m_plot.height(), 1.0) / countOf(m_heatmap.rows));
        return {QPointF(m_plot.left() + key % columns * size.width(),
                        m_plot.bottom() - (row + 1) * size.height()),
                size};
    }

    const Heatmap& m_heatmap;
    QRectF m_area;
    QRectF m_plot;
    double m_low = NAN;
    double m_high = NAN;
};

} // namespace

std::unique_ptr<Layout> HeatmapFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    auto layout = std::make_unique<HeatmapLayout>(m_heatmap, area);
    scene.sketch([&placed = *layout](Canvas& canvas) { placed.draw(canvas); });
    return layout;
}

} // namespace lockstep
