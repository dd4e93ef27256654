#include "views/figures/ScatterFigure.h"

#include "core/base/Matrix.h"
#include "core/base/Sequences.h"
#include "views/figures/DensityImage.h"
#include "views/scene/Chart.h"

#include <QLineF>
#include <QPainter>

#include <cmath>
#include <map>
#include <ranges>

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
constexpr int mostDots = 20'000;

/// From a chart's values to the pixels of its plot area, much faster than a QTransform.
class ToPlot {
public:
    explicit ToPlot(const QTransform& transform) : m_transform(transform) {}

    float x(float value) const { return static_cast<float>(value * m_transform.m11() + m_transform.dx()); }
    float y(float value) const { return static_cast<float>(value * m_transform.m22() + m_transform.dy()); }
    QPointF operator()(const Scatter::Point& point) const { return {x(point.x), y(point.y)}; }

private:
    QTransform m_transform;
};

QTransform toPlotOf(const Chart& chart)
{
    return chart.toScene() * QTransform::fromTranslate(-chart.plotArea().left(), -chart.plotArea().top());
}

bool isWithin(QPointF place, QSizeF size)
{
    return place.x() >= 0 && place.y() >= 0 && place.x() < size.width() && place.y() < size.height();
}

/// Lets one point into each square of pixels, so that any number of them is drawn quickly.
class Patches {
public:
    Patches(QSizeF size, double side)
        : m_size(size),
          m_side(side),
          m_across(static_cast<int>(size.width() / side) + 1),
          m_isTaken(area(static_cast<int>(size.height() / side) + 1, m_across))
    {
    }

    bool admits(QPointF place)
    {
        if (!isWithin(place, m_size))
            return false;
        const std::size_t patch =
            area(static_cast<int>(place.y() / m_side), m_across) + static_cast<int>(place.x() / m_side);
        return std::exchange(m_isTaken[patch], 1) == 0;
    }

private:
    QSizeF m_size;
    double m_side;
    int m_across;
    std::vector<char> m_isTaken;
};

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
        : m_scatter(scatter), m_plot(chart.plotArea()), m_toPlot(toPlotOf(chart))
    {
    }

    QRectF zoomArea() const override { return m_plot; }

    Gesture gesture() const override { return Gesture::Lasso; }

    /// Only the points on pixels that the outline crosses are tested against all its sides.
    std::vector<int> keysWithin(const QPolygonF& outline) const override
    {
        constexpr int outside = 0;
        constexpr int inside = 255;
        const QPolygonF shape = outline.translated(-m_plot.topLeft());
        QImage mask(m_plot.size().toSize(), QImage::Format_Grayscale8);
        mask.fill(outside);
        QPainter painter(&mask);
        painter.setPen(QPen(Qt::gray, 3));
        painter.setBrush(QColor(inside, inside, inside));
        painter.drawPolygon(shape, Qt::WindingFill);
        painter.end();
        const uchar* shades = mask.constBits();
        const qsizetype stride = mask.bytesPerLine();
        return filtered(std::views::iota(0, countOf(m_scatter.points)), [&](int key) {
            const QPointF place = inPlot(key);
            const int shade = isWithin(place, m_plot.size())
                                  ? shades[static_cast<int>(place.y()) * stride + static_cast<int>(place.x())]
                                  : outside;
            return shade == inside || (shade != outside && shape.containsPoint(place, Qt::WindingFill));
        });
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        constexpr double reach = 6;
        constexpr double headStart = 3;
        if (!m_plot.contains(position))
            return {};
        position -= m_plot.topLeft();
        std::optional<int> best;
        double nearest = reach;
        for (int key = 0; key < countOf(m_scatter.points); ++key) {
            const QPointF offset = inPlot(key) - position;
            const double squared = QPointF::dotProduct(offset, offset);
            if (squared > (reach + headStart) * (reach + headStart))
                continue;
            if (const double distance =
                    std::sqrt(squared) - (m_scatter.points[key].standsOut ? headStart : 0);
                distance < nearest) {
                nearest = distance;
                best = key;
            }
        }
        return best;
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis emphasis) const override
    {
        constexpr int mostHalos = 5000;
        const Theme& theme = canvas.theme();
        const QColor halo = emphasis == Emphasis::Selected ? theme.accent : theme.text;
        if (countOf(keys) > mostHalos) {
            tint(canvas, keys, halo);
            return;
        }
        Patches patches(m_plot.size(), keys.size() > 500 ? 4 : 1);
        const std::vector<int> shown = filtered(keys, [&](int key) { return patches.admits(inPlot(key)); });
        // Halos first, so that a crowd gets one outline and keeps its colours.
        drawDots(canvas, shown, keys.size() == 1 ? 3.5 : 2, 3, halo);
        drawDots(canvas, shown, keys.size() == 1 ? 3.5 : 2, 1.2, theme.surface);
        drawDots(canvas, shown, keys.size() == 1 ? 3.5 : 2, 0, {});
        if (emphasis == Emphasis::Selected && keys.size() == 1 && !shown.empty()) {
            const QPointF point = inPlot(keys[0]) + m_plot.topLeft();
            canvas.tag(point + QPointF(0, point.y() < m_plot.top() + 28 ? 18 : -18),
                       m_scatter.details(keys[0]).value(0), m_plot);
        }
    }

private:
    QPointF inPlot(int key) const { return m_toPlot(m_scatter.points[key]); }

    /// In their own colours, if none is given.
    void drawDots(Canvas& canvas, std::span<const int> keys, double smallRadius, double border,
                  const QColor& colour) const
    {
        for (const bool isBig : {false, true}) {
            QPolygonF places;
            std::vector<QRgb> colours;
            for (const int key :
                 filtered(keys, [&](int one) { return m_scatter.points[one].isBig == isBig; })) {
                places.append(inPlot(key) + m_plot.topLeft());
                colours.push_back(
                    (colour.isValid() ? colour : canvas.theme().colour(m_scatter.points[key].ink)).rgba());
            }
            canvas.dots(places, colours, (isBig ? 3.5 : smallRadius) + border);
        }
    }

    /// Marks more points than halos could. Those that stand out stay on top.
    void tint(Canvas& canvas, std::span<const int> keys, const QColor& colour) const
    {
        DensityImage density(m_plot.size());
        Patches patches(m_plot.size(), 3);
        std::vector<int> outstanding;
        for (const QRgb shade = colour.rgb(); const int key : keys) {
            const Scatter::Point& point = m_scatter.points[key];
            density.add(m_toPlot.x(point.x), m_toPlot.y(point.y), shade);
            if (point.standsOut && patches.admits(inPlot(key)))
                outstanding.push_back(key);
        }
        canvas.image(m_plot, density.image(colour));
        drawDots(canvas, outstanding, 2, -0.5, {});
    }

    const Scatter& m_scatter;
    QRectF m_plot;
    ToPlot m_toPlot;
};

} // namespace

ScatterFigure::ScatterFigure(Scatter scatter) : Figure(scatter.caption), m_scatter(std::move(scatter))
{
    constexpr float scoreSteps = 64;
    QPolygonF places;
    std::map<std::pair<Ink::Role, float>, int> inks;
    for (int key = 0; key < countOf(m_scatter.points); ++key) {
        const Scatter::Point& point = m_scatter.points[key];
        if (!std::isfinite(point.x + point.y))
            continue;
        places.append(placeOf(point));
        if (point.standsOut) {
            m_outstanding.push_back(key);
            continue;
        }
        const Ink ink{point.ink.role, std::floor(point.ink.level * scoreSteps) / scoreSteps};
        const auto [known, isNew] = inks.try_emplace({ink.role, ink.level}, countOf(m_inks));
        if (isNew)
            m_inks.push_back(ink);
        m_crowd.push_back({point.x, point.y, known->second});
    }
    if (const std::optional<double> radius = m_scatter.circle)
        places << QPointF(-*radius, -*radius) << QPointF(*radius, *radius);
    m_bounds = places.boundingRect();
    if (m_bounds.isNull())
        m_bounds.adjust(-1, -1, 1, 1);
}

/// Nothing if so few are in view that they can be dots.
std::optional<QImage> ScatterFigure::densityOfCrowd(const Theme& theme, const QTransform& toPlot,
                                                    QSize size) const
{
    if (countOf(m_crowd) <= mostDots)
        return {};
    std::vector<QRgb> colours(m_inks.size());
    std::ranges::transform(m_inks, colours.begin(), [&](Ink ink) { return theme.colour(ink).rgb(); });
    DensityImage density(size);
    for (const ToPlot place(toPlot); const Speck& speck : m_crowd)
        density.add(place.x(speck.x), place.y(speck.y), colours[speck.ink]);
    return density.count() > mostDots ? std::optional(density.image(theme.faintText)) : std::nullopt;
}

std::unique_ptr<Layout> ScatterFigure::compose(Scene& scene, const QRectF& whole, Zoom zoom) const
{
    const QRectF area = m_scatter.margins.empty() ? whole : whole.adjusted(0, marginRoom, -marginRoom + 4, 0);
    // The labels' width depends a little on the range, so a first guess at the range measures them.
    const QSizeF plot = Chart::plotArea(area, axesFor(m_scatter, m_bounds, area.size(), zoom).second,
                                        !m_scatter.xTitle.isEmpty())
                            .size();
    const auto [x, y] = axesFor(m_scatter, m_bounds, plot, zoom);
    Chart chart(scene, area, x, y);

    const double spacing =
        zoom.factor * std::min(plot.width(), plot.height()) / std::sqrt(countOf(m_scatter.points) + 1.0);
    const double diameter = std::clamp(0.75 * spacing, 1.6, 5.0);
    const ToPlot toPlot(toPlotOf(chart));
    const QSizeF size = chart.plotArea().size();
    const auto addDots = [&](std::span<const int> keys, double opacity, double extra) {
        for (const bool isBig : {false, true}) {
            Patches patches(size, 1.5);
            QPolygonF places;
            std::vector<QRgb> colours;
            for (const int key : keys) {
                const Scatter::Point& point = m_scatter.points[key];
                if (point.isBig == isBig &&
                    (countOf(keys) <= mostDots / 4 || patches.admits(toPlot(point)))) {
                    places.append(placeOf(point));
                    colours.push_back(withAlpha(scene.theme().colour(point.ink), opacity).rgba());
                }
            }
            chart.addDots(places, colours, (diameter + extra) * (isBig ? 1.9 : 1));
        }
    };
    const auto isInView = [&](int key) { return isWithin(toPlot(m_scatter.points[key]), size); };
    if (const std::optional<QImage> density = densityOfCrowd(scene.theme(), toPlotOf(chart), size.toSize()))
        chart.addImage(*density);
    else
        addDots(filtered(std::views::iota(0, countOf(m_scatter.points)),
                         [&](int key) { return isInView(key) && !m_scatter.points[key].standsOut; }),
                0.6, 0);
    addDots(filtered(m_outstanding, isInView), 0.9, 1.4);
    addGuides(scene, m_scatter, chart);
    return std::make_unique<ScatterLayout>(m_scatter, chart);
}

} // namespace lockstep
