#include "views/figures/CurvesFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Chart.h"

#include <cmath>

namespace lockstep {
namespace {

Caption captionOf(const Curves& curves)
{
    Caption caption{curves.title, curves.subtitle};
    for (const Curves::Line& line : curves.lines)
        caption.legend.push_back(
            {line.name, line.ink, line.dashed ? LegendEntry::Dashes : LegendEntry::Line});
    for (const Curves::Band& band : curves.bands)
        if (!band.name.isEmpty())
            caption.legend.push_back({band.name, band.ink, LegendEntry::Area});
    if (curves.level)
        caption.legend.push_back({curves.level->name, {Ink::Ordinary}, LegendEntry::Dashes});
    return caption;
}

int epochCount(const Curves& curves)
{
    int epochs = 0;
    for (const Curves::Line& line : curves.lines)
        epochs = std::max(epochs, countOf(line.values));
    return epochs;
}

QPointF placeOf(const Curves& curves, double epoch, double value)
{
    return {curves.style.logEpochs ? std::log10(epoch) : epoch,
            curves.style.logValues ? std::log10(value) : value};
}

Axis valueAxis(const Curves& curves)
{
    Axis axis{.title = curves.quantity,
              .low = INFINITY,
              .high = -INFINITY,
              .isLogarithmic = curves.style.logValues};
    const auto reach = [&](const auto& values) {
        for (const double raw : values)
            if (const double value = placeOf(curves, 1, raw).y(); std::isfinite(value)) {
                axis.low = std::min(axis.low, value);
                axis.high = std::max(axis.high, value);
            }
    };
    reach(curves.alwaysShown);
    for (const Curves::Line& line : curves.lines)
        reach(line.values);
    for (const Curves::Band& band : curves.bands) {
        reach(band.lower);
        reach(band.upper);
    }
    if (axis.low > axis.high)
        return {curves.quantity};
    const double padding = axis.high > axis.low ? (axis.high - axis.low) * 0.04 : 0.5;
    axis.low -= axis.low == 0 ? 0 : padding;
    axis.high += padding;
    return axis;
}

/// A few points per pixel are enough, however long the run.
QPolygonF pointsOf(const Curves& curves, const std::vector<float>& values, double floor = NAN)
{
    const int count = countOf(values);
    const int stride = count / 4000 + 1;
    QPolygonF points;
    for (int index = 0; index < count; ++index) {
        if (index % stride == 0 || index == count - 1 || (curves.style.logEpochs && index < 1000)) {
            points.append(placeOf(curves, index + 1.0, values[index]));
            if (!std::isfinite(points.back().y()))
                points.back().setY(floor);
        }
    }
    return points;
}

/// The running mean, corrected for its start.
std::vector<float> smoothed(std::vector<float> values, double past)
{
    double sum = 0;
    double weight = 0;
    for (float& value : values) {
        sum = past * sum + value;
        weight = past * weight + 1;
        value = static_cast<float>(sum / weight);
    }
    return values;
}

class CurvesLayout final : public Layout {
public:
    CurvesLayout(const Curves& curves, const Chart& chart)
        : m_curves(curves), m_plot(chart.plotArea()), m_toScene(chart.toScene())
    {
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        const int epochs = epochCount(m_curves);
        if (!m_plot.contains(position) || epochs == 0)
            return {};
        const double x = m_toScene.inverted().map(position).x();
        return std::clamp(qRound(m_curves.style.logEpochs ? std::pow(10, x) : x), 1, epochs);
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis /*emphasis*/) const override
    {
        for (const int epoch : keys) {
            const double x = m_toScene.map(placeOf(m_curves, epoch, 1)).x();
            canvas.line({{x, m_plot.top()}, {x, m_plot.bottom()}}, canvas.theme().accent);
            for (const Curves::Line& line : m_curves.lines)
                if (epoch <= countOf(line.values) &&
                    std::isfinite(placeOf(m_curves, 1, line.values[epoch - 1]).y()))
                    canvas.dot(m_toScene.map(placeOf(m_curves, epoch, line.values[epoch - 1])), 3.5,
                               canvas.theme().colour(line.ink));
        }
    }

private:
    const Curves& m_curves;
    QRectF m_plot;
    QTransform m_toScene;
};

void drawGuides(Canvas& canvas, const Curves& curves, const Chart& chart)
{
    const QRectF& plot = chart.plotArea();
    const QColor colour = withAlpha(canvas.theme().faintText, 0.6);
    TextStyle style{canvas.theme().faintText};
    if (curves.level) {
        const double y = chart.toScene().map(placeOf(curves, 1, curves.level->value)).y();
        canvas.line({{plot.left(), y}, {plot.right(), y}}, canvas.theme().ordinary, 1, true);
    }
    if (curves.epoch) {
        const double x = chart.toScene().map(placeOf(curves, curves.epoch->value, 1)).x();
        const bool isOnRight = x > plot.center().x();
        style.alignment = isOnRight ? Qt::AlignRight : Qt::AlignLeft;
        canvas.line({{x, plot.top() - 10}, {x, plot.bottom()}}, colour, 1, true);
        canvas.text({x + (isOnRight ? -4 : 4), plot.top() - 6}, curves.epoch->name, style);
    }
}

} // namespace

CurvesFigure::CurvesFigure(Curves curves) : Figure(captionOf(curves)), m_curves(std::move(curves)) {}

QStringList CurvesFigure::details(int key) const
{
    const auto number = [&](const std::vector<float>& values) {
        return QString::number(values[key - 1], 'g', 4);
    };
    QStringList lines{"Epoch " + QString::number(key)};
    for (const Curves::Line& line : m_curves.lines)
        if (key <= countOf(line.values))
            lines.append(line.name + ": " + number(line.values));
    for (const Curves::Band& band : m_curves.bands)
        if (key <= countOf(band.lower))
            lines.append((band.name.isEmpty() ? "± s.d." : band.name) + ": " + number(band.lower) + " to " +
                         number(band.upper));
    return lines;
}

std::unique_ptr<Layout> CurvesFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    const Theme& theme = scene.theme();
    const CurveStyle& style = m_curves.style;
    const Axis epochs{"Epoch", 0,     placeOf(m_curves, std::max(epochCount(m_curves), 10), 1).x(),
                      true,    false, style.logEpochs};
    const Axis values = valueAxis(m_curves);
    Chart chart(scene, area.adjusted(0, m_curves.epoch ? 6 : 0, 0, 0), epochs, values);
    for (const Curves::Band& band : m_curves.bands)
        chart.addBand(pointsOf(m_curves, band.lower, values.low), pointsOf(m_curves, band.upper, values.low),
                      withAlpha(theme.colour(band.ink), 0.18));
    for (const Curves::Line& line : m_curves.lines) {
        const QColor colour = theme.colour(line.ink);
        if (style.smoothing > 0)
            chart.addLine(pointsOf(m_curves, line.values), withAlpha(colour, 0.3), 1, false);
        chart.addLine(
            pointsOf(m_curves, style.smoothing > 0 ? smoothed(line.values, style.smoothing) : line.values),
            colour, line.dashed ? 1.4 : 2, line.dashed);
        if (line.values.size() == 1)
            chart.addDots(pointsOf(m_curves, line.values), std::array{colour.rgba()}, 5);
    }
    scene.sketch([this, chart](Canvas& canvas) { drawGuides(canvas, m_curves, chart); });
    return std::make_unique<CurvesLayout>(m_curves, chart);
}

} // namespace lockstep
