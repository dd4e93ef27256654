#include "views/figures/TimelineFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Chart.h"

namespace lockstep {
namespace {

int totalOf(const Timeline::Bar& bar)
{
    int total = 0;
    for (const Timeline::Part& part : bar.parts)
        total += part.count;
    return total;
}

class TimelineLayout final : public Layout {
public:
    TimelineLayout(const Timeline& timeline, const Chart& chart)
        : m_timeline(timeline), m_plot(chart.plotArea()), m_toScene(chart.toScene())
    {
    }

    void draw(Canvas& canvas) const
    {
        const Theme& theme = canvas.theme();
        QPolygonF usual;
        for (int key = 0; key < countOf(m_timeline.bars); ++key) {
            const Timeline::Bar& bar = m_timeline.bars[key];
            const QRectF lane = laneOf(key);
            const double gap = std::min(lane.width() * 0.15, 2.0);
            if (bar.marked > 0) {
                canvas.box(lane, withAlpha(theme.colour(m_timeline.markedInk), 0.13));
                canvas.box({lane.left(), lane.bottom() + 1, lane.width(), 3},
                           theme.colour(m_timeline.markedInk));
            }
            for (int below = 0; const Timeline::Part& part : bar.parts) {
                canvas.box(QRectF(QPointF(lane.left() + gap / 2, heightOf(below + part.count)),
                                  QPointF(lane.right() - gap / 2, heightOf(below))),
                           theme.colour(part.ink));
                below += part.count;
            }
            usual.append({lane.center().x(), heightOf(bar.usual)});
        }
        canvas.line(usual, theme.faintText, 1.5, true);
    }

    Gesture gesture() const override { return Gesture::Band; }

    std::optional<int> keyAt(QPointF position) const override
    {
        const std::vector<int> keys =
            m_plot.contains(position) ? keysWithin(QPolygonF{position}) : std::vector<int>();
        return keys.empty() ? std::nullopt : std::optional(keys.front());
    }

    std::vector<int> keysWithin(const QPolygonF& outline) const override
    {
        const QRectF band = outline.boundingRect();
        return filtered(indicesUpTo(countOf(m_timeline.bars)), [&](int key) {
            return laneOf(key).right() > band.left() && laneOf(key).left() <= band.right();
        });
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis emphasis) const override
    {
        const Theme& theme = canvas.theme();
        const QRectF band = laneOf(keys.front()).united(laneOf(keys.back()));
        if (emphasis == Emphasis::Hovered) {
            canvas.box(band, withAlpha(theme.text, 0.15));
            return;
        }
        const QColor veil = withAlpha(theme.surface, 0.65);
        canvas.box(QRectF(m_plot.topLeft(), band.bottomLeft()), veil);
        canvas.box(QRectF(band.topRight(), m_plot.bottomRight()), veil);
        canvas.line(QPolygonF(band), theme.accent, 1.5);
    }

private:
    QRectF laneOf(int key) const
    {
        const Timeline::Bar& bar = m_timeline.bars[key];
        return {QPointF(m_toScene.map(QPointF(bar.firstDay, 0)).x(), m_plot.top()),
                QPointF(m_toScene.map(QPointF(bar.lastDay + 1, 0)).x(), m_plot.bottom())};
    }
    double heightOf(double count) const { return m_toScene.map(QPointF(0, count)).y(); }

    const Timeline& m_timeline;
    QRectF m_plot;
    QTransform m_toScene;
};

} // namespace

std::unique_ptr<Layout> TimelineFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    double highest = 2;
    for (const Timeline::Bar& bar : m_timeline.bars)
        highest = std::max({highest, bar.usual, 1.0 * totalOf(bar)});
    Chart chart(scene, area,
                {.low = 1.0 * m_timeline.bars.front().firstDay,
                 .high = m_timeline.bars.back().lastDay + 1.0,
                 .isDays = true},
                {m_timeline.quantity, 0, 1.05 * highest, true});
    // VTK draws no axes for a chart without a plot.
    chart.addLine(
        {QPointF(m_timeline.bars.front().firstDay, 0), QPointF(m_timeline.bars.back().lastDay + 1, 0)},
        scene.theme().border, 1, false);
    auto layout = std::make_unique<TimelineLayout>(m_timeline, chart);
    scene.sketch([&placed = *layout](Canvas& canvas) { placed.draw(canvas); });
    return layout;
}

} // namespace lockstep
