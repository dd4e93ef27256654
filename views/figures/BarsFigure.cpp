#include "views/figures/BarsFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Scene.h"

namespace lockstep {
namespace {

constexpr double axisHeight = 20;

int lengthOf(const Bars::Row& row)
{
    return std::transform_reduce(row.parts.begin(), row.parts.end(), 0, std::plus(),
                                 std::mem_fn(&Bars::Part::count));
}

class BarsLayout final : public Layout {
public:
    BarsLayout(const Bars& bars, const QRectF& area)
        : m_bars(bars),
          m_area(area),
          m_pitch(std::min((area.height() - axisHeight) / std::max(countOf(bars.rows), 1), 34.0))
    {
    }

    void draw(Canvas& canvas) const
    {
        const Theme& theme = canvas.theme();
        const TextStyle text{theme.text};
        double names = 0;
        double figures = 0;
        int longest = 1;
        for (const Bars::Row& row : m_bars.rows) {
            names = std::max(names, std::min(text.width(row.name) + 1, 0.35 * m_area.width()));
            figures = std::max(figures, text.width(row.figure));
            longest = std::max(longest, lengthOf(row));
        }
        const double left = m_area.left() + names + 12;
        const double unit = std::max(m_area.right() - figures - 8 - left, 1.0) / longest;
        const double thickness = 0.56 * m_pitch;
        for (int index = 0; const Bars::Row& row : m_bars.rows) {
            const double y = m_area.top() + (index++ + 0.5) * m_pitch;
            canvas.text({m_area.left(), y}, text.fitted(row.name, names), text);
            double x = left;
            for (const auto& [ink, count] : filtered(row.parts, std::mem_fn(&Bars::Part::count))) {
                canvas.box({x, y - thickness / 2, std::max(count * unit - 1, 1.0), thickness},
                           theme.colour(ink));
                x += count * unit;
            }
            canvas.text({x + 6, y}, row.figure, text);
        }
        const double bottom = m_area.top() + countOf(m_bars.rows) * m_pitch;
        canvas.line({QPointF(left, m_area.top()), QPointF(left, bottom), QPointF(m_area.right(), bottom)},
                    theme.border);
        canvas.text({(left + m_area.right()) / 2, bottom + 0.6 * axisHeight}, m_bars.quantity,
                    {theme.faintText, Qt::AlignHCenter});
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        const int row = static_cast<int>((position.y() - m_area.top()) / m_pitch);
        return m_area.contains(position) && row >= 0 && row < countOf(m_bars.rows) ? std::optional(row)
                                                                                   : std::nullopt;
    }

private:
    const Bars& m_bars;
    QRectF m_area;
    double m_pitch;
};

} // namespace

std::unique_ptr<Layout> BarsFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    auto layout = std::make_unique<BarsLayout>(m_bars, area);
    scene.sketch([&placed = *layout](Canvas& canvas) { placed.draw(canvas); });
    return layout;
}

} // namespace lockstep
