#include "views/figures/RatesFigure.h"

#include "views/scene/Chart.h"

#include <cmath>

namespace lockstep {
namespace {

/// Of the last point that is not to the right.
double heightAt(const Rates::Line& line, int percent)
{
    const auto after = std::ranges::upper_bound(line.points, percent / 100.0, {}, &QPointF::x);
    return (after == line.points.begin() ? after : after - 1)->y();
}

QTransform toAxes(const Rates& rates)
{
    return QTransform::fromScale(rates.decades > 0 ? rates.decades : 1, 1);
}

class RatesLayout final : public Layout {
public:
    RatesLayout(const Rates& rates, const Chart& chart)
        : m_rates(rates), m_plot(chart.plotArea()), m_toScene(toAxes(rates) * chart.toScene())
    {
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        return m_plot.contains(position) ? std::optional(qRound(100 * m_toScene.inverted().map(position).x()))
                                         : std::nullopt;
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis /*emphasis*/) const override
    {
        for (const int key : keys)
            for (const Rates::Line& line : m_rates.lines)
                canvas.dot(m_toScene.map(QPointF(key / 100.0, heightAt(line, key))), 3.5,
                           canvas.theme().colour(line.ink));
    }

private:
    const Rates& m_rates;
    QRectF m_plot;
    QTransform m_toScene;
};

} // namespace

QStringList RatesFigure::details(int key) const
{
    QStringList lines{
        QString("%1 %2")
            .arg(m_rates.xTitle)
            .arg(m_rates.decades > 0 ? std::ceil(std::pow(10, m_rates.decades * key / 100)) : key / 100.0)};
    for (const Rates::Line& line : m_rates.lines)
        lines.append(line.name + ": " + QString::number(heightAt(line, key), 'f', 3));
    return lines;
}

std::unique_ptr<Layout> RatesFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    Chart chart(
        scene, area,
        {.title = m_rates.xTitle, .high = toAxes(m_rates).m11(), .isLogarithmic = m_rates.decades > 0},
        {m_rates.yTitle, 0, 1.02});
    chart.addLine({m_rates.chance.p1(), m_rates.chance.p2()}, scene.theme().ordinary, 1, true);
    for (const Rates::Line& line : m_rates.lines)
        chart.addLine(toAxes(m_rates).map(line.points), scene.theme().colour(line.ink),
                      m_rates.lines.size() > 4 ? 1.2 : 2, false);
    return std::make_unique<RatesLayout>(m_rates, chart);
}

} // namespace lockstep
