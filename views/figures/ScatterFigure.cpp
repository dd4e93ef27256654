#include "views/figures/ScatterFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Chart.h"

#include <QLineF>

#include <cmath>
#include <set>

namespace lockstep {
namespace {

QPointF placeOf(const Scatter::Point& point)
{
    return {point.x, point.y};
}

/// The axes that show this part of the bounds with the same scale across and up.
std::pair<Axis, Axis> axesFor(const Scatter& scatter, const QRectF& bounds, QSizeF plot, Zoom zoom)
{
    const double unitsPerPixel =
        1.06 * std::max(bounds.width() / plot.width(), bounds.height() / plot.height());
    const QSizeF whole = plot * unitsPerPixel;
    const QSizeF half = whole / zoom.factor / 2;
    const double x = bounds.center().x() + (zoom.centre.x() - 0.5) * whole.width();
    const double y = bounds.center().y() - (zoom.centre.y() - 0.5) * whole.height();
    return {{scatter.xTitle, x - half.width(), x + half.width()},
            {scatter.yTitle, y - half.height(), y + half.height()}};
}

constexpr double marginRoom = 30;

/// Each class is scaled by the highest density of any.
void drawMargins(Canvas& canvas, const Scatter& scatter, const Chart& chart)
{
    const QRectF& plot = chart.plotArea();
    float highest = 1e-30F;
    for (const Scatter::Margins& margins : scatter.margins)
        highest = std::max({highest, std::ranges::max(margins.across), std::ranges::max(margins.upwards)});
    for (const Scatter::Margins& margins : scatter.margins) {
        QPolygonF above;
        QPolygonF beside;
        for (int step = 0; step < countOf(margins.across); ++step) {
            const double value = margins.reach * (2.0 * step / (countOf(margins.across) - 1) - 1);
            const QPointF at = chart.toScene().map(QPointF(value, value));
            if (at.x() >= plot.left() && at.x() <= plot.right())
                above.append({at.x(), plot.top() - 2 - marginRoom * margins.across[step] / highest});
            if (at.y() >= plot.top() && at.y() <= plot.bottom())
                beside.append({plot.right() + 2 + marginRoom * margins.upwards[step] / highest, at.y()});
        }
        for (const QPolygonF& curve : {above, beside})
            if (curve.size() > 1)
                canvas.line(curve, canvas.theme().colour(margins.ink), 1.5);
    }
}

void addGuides(Scene& scene, const Scatter& scatter, Chart& chart)
{
    constexpr int mostLinks = 300;
    constexpr int sides = 180;
    for (const auto& [from, to] : std::span(scatter.links).first(std::min(countOf(scatter.links), mostLinks)))
        chart.addLine({placeOf(scatter.points[from]), placeOf(scatter.points[to])},
                      withAlpha(scene.theme().text, 0.6), 1, false);
    QPolygonF circle;
    for (int side = 0; scatter.circle && side <= sides; ++side)
        circle.append(QLineF::fromPolar(*scatter.circle, 360.0 * side / sides).p2());
    chart.addLine(circle, scene.theme().text, 1.5, false);
    scene.sketch([&scatter, chart](Canvas& canvas) {
        drawMargins(canvas, scatter, chart);
        for (const int key : scatter.ringed)
            if (const QPointF at = chart.toScene().map(placeOf(scatter.points[key]));
                chart.plotArea().contains(at))
                canvas.circle(at, 4.5, canvas.theme().text, 1);
    });
}

class ScatterLayout final : public Layout {
public:
    ScatterLayout(const Scatter& scatter, const Chart& chart)
        : m_scatter(scatter), m_plot(chart.plotArea()), m_toScene(chart.toScene())
    {
    }

    QRectF zoomArea() const override { return m_plot; }

    Gesture gesture() const override { return Gesture::Lasso; }

    std::vector<int> keysWithin(const QPolygonF& outline) const override
    {
        const QRectF bounds = outline.boundingRect() & m_plot;
        return filtered(indicesUpTo(countOf(m_scatter.points)), [&](int key) {
            return bounds.contains(at(key)) && outline.containsPoint(at(key), Qt::WindingFill);
        });
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        constexpr double reach = 6;
        constexpr double headStart = 3;
        if (!m_plot.contains(position))
            return {};
        std::optional<int> best;
        double nearest = reach;
        for (int key = 0; key < countOf(m_scatter.points); ++key) {
            const QPointF offset = at(key) - position;
            const double distance = std::sqrt(QPointF::dotProduct(offset, offset)) -
                                    (m_scatter.points[key].standsOut ? headStart : 0);
            if (distance < nearest) {
                nearest = distance;
                best = key;
            }
        }
        return best;
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis emphasis) const override
    {
        const Theme& theme = canvas.theme();
        // One to a patch of pixels, so that any number of them is drawn quickly.
        const double patch = keys.size() > 500 ? 4 : 1;
        std::set<std::pair<int, int>> taken;
        const std::vector<int> shown = filtered(keys, [&](int key) {
            return std::isfinite(at(key).x()) && m_plot.contains(at(key)) &&
                   taken.emplace(qRound(at(key).x() / patch), qRound(at(key).y() / patch)).second;
        });
        // Halos first, so that a crowd gets one outline and keeps its colours.
        const auto radiusOf = [&](int key) {
            return keys.size() == 1 || m_scatter.points[key].isBig ? 3.5 : 2.0;
        };
        for (const int key : shown)
            canvas.dot(at(key), radiusOf(key) + 3,
                       emphasis == Emphasis::Selected ? theme.accent : theme.text);
        for (const int key : shown)
            canvas.dot(at(key), radiusOf(key) + 1.2, theme.surface);
        for (const int key : shown)
            canvas.dot(at(key), radiusOf(key), theme.colour(m_scatter.points[key].ink));
        if (emphasis == Emphasis::Selected && keys.size() == 1 && !shown.empty()) {
            const QPointF point = at(keys[0]);
            canvas.tag(point + QPointF(0, point.y() < m_plot.top() + 28 ? 18 : -18),
                       m_scatter.details(keys[0]).value(0), m_plot);
        }
    }

private:
    QPointF at(int key) const { return m_toScene.map(placeOf(m_scatter.points[key])); }

    const Scatter& m_scatter;
    QRectF m_plot;
    QTransform m_toScene;
};

} // namespace

ScatterFigure::ScatterFigure(Scatter scatter) : Figure(scatter.caption), m_scatter(std::move(scatter))
{
    QPolygonF places;
    for (const Scatter::Point& point : m_scatter.points)
        if (std::isfinite(point.x + point.y))
            places.append(placeOf(point));
    if (const std::optional<double> radius = m_scatter.circle)
        places << QPointF(-*radius, -*radius) << QPointF(*radius, *radius);
    m_bounds = places.boundingRect();
    if (m_bounds.isNull())
        m_bounds.adjust(-1, -1, 1, 1);
}

std::unique_ptr<Layout> ScatterFigure::compose(Scene& scene, const QRectF& whole, Zoom zoom) const
{
    const QRectF area = m_scatter.margins.empty() ? whole : whole.adjusted(0, marginRoom, -marginRoom + 4, 0);
    // The labels' width depends a little on the range, so a first guess at the range measures them.
    const QSizeF plot = Chart::plotArea(area, axesFor(m_scatter, m_bounds, area.size(), zoom).second).size();
    const auto [x, y] = axesFor(m_scatter, m_bounds, plot, zoom);
    Chart chart(scene, area, x, y);

    const double spacing =
        zoom.factor * std::min(plot.width(), plot.height()) / std::sqrt(countOf(m_scatter.points) + 1.0);
    const double diameter = std::clamp(0.75 * spacing, 1.6, 5.0);
    const QRectF visible(QPointF(x.low, y.low), QPointF(x.high, y.high));
    for (const bool standsOut : {false, true})
        for (const bool isBig : {false, true}) {
            QPolygonF places;
            std::vector<QRgb> colours;
            for (const Scatter::Point& point : m_scatter.points)
                if (point.standsOut == standsOut && point.isBig == isBig &&
                    std::isfinite(point.x + point.y) && visible.contains(placeOf(point))) {
                    places.append(placeOf(point));
                    colours.push_back(
                        withAlpha(scene.theme().colour(point.ink), standsOut ? 0.9 : 0.6).rgba());
                }
            chart.addDots(places, colours, (diameter + (standsOut ? 1.4 : 0)) * (isBig ? 1.9 : 1));
        }
    addGuides(scene, m_scatter, chart);
    return std::make_unique<ScatterLayout>(m_scatter, chart);
}

} // namespace lockstep
