#include "views/figures/RangesFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Scene.h"

#include <cmath>

namespace lockstep {
namespace {

class RangesLayout final : public Layout {
public:
    RangesLayout(const Ranges& ranges, const QRectF& area)
        : m_rows(ranges.rows),
          m_area(area),
          m_pitch(std::min(area.height() / std::max(countOf(m_rows), 1), 40.0))
    {
        for (const Ranges::Row& row : ranges.hasOneScale ? m_rows : m_rows.first(0))
            m_largest = std::max({m_largest, row.high, row.value});
    }

    void draw(Canvas& canvas) const
    {
        const Theme& theme = canvas.theme();
        const TextStyle name{theme.text};
        const TextStyle value{.colour = theme.text, .alignment = Qt::AlignRight, .bold = true};
        const TextStyle middle{theme.faintText, Qt::AlignRight};
        const auto widest = [&](const TextStyle& style, QString Ranges::Row::* text) {
            double width = 0;
            for (const Ranges::Row& row : m_rows)
                width = std::max(width, style.width(row.*text));
            return width;
        };
        const double valuesEnd = m_area.right() - widest(middle, &Ranges::Row::middleText) - 6;
        const double left = m_area.left() + widest(name, &Ranges::Row::name) + 14;
        const double right = std::max(valuesEnd - widest(value, &Ranges::Row::valueText) - 14, left + 1);
        for (int index = 0; index < countOf(m_rows); ++index) {
            const Ranges::Row& row = m_rows[index];
            const double y = m_area.top() + (index + 0.5) * m_pitch;
            const double least = m_largest > 0 ? 0 : std::min(row.low, row.value);
            const double span = std::max({row.high, row.value, m_largest}) - least;
            const auto at = [&](double x) {
                return std::lerp(left, right, 0.08 + 0.84 * (span > 0 ? (x - least) / span : 0));
            };
            canvas.text({m_area.left(), y}, row.name, name);
            canvas.line({QPointF(left, y), QPointF(right, y)}, theme.border);
            canvas.box({at(row.low) - 2, y - 4, at(row.high) - at(row.low) + 4, 8},
                       withAlpha(theme.faintText, 0.25));
            canvas.box({at(row.middle) - 0.75, y - 6, 1.5, 12}, theme.faintText);
            canvas.dot({at(row.value), y}, 4.5, theme.colour(row.ink));
            canvas.text({valuesEnd, y}, row.valueText, value);
            canvas.text({m_area.right(), y}, row.middleText, middle);
        }
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        const int row = static_cast<int>((position.y() - m_area.top()) / m_pitch);
        return m_area.contains(position) && row < countOf(m_rows) ? std::optional(row) : std::nullopt;
    }

private:
    std::span<const Ranges::Row> m_rows;
    QRectF m_area;
    double m_pitch;
    double m_largest = 0; ///< where the rows have one scale
};

} // namespace

std::unique_ptr<Layout> RangesFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    auto layout = std::make_unique<RangesLayout>(m_ranges, area);
    scene.sketch([&placed = *layout](Canvas& canvas) { placed.draw(canvas); });
    return layout;
}

} // namespace lockstep
