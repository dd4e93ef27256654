#include "views/Figure.h"

#include "core/base/Error.h"
#include "views/scene/Scene.h"

namespace lockstep {
namespace {

constexpr double margin = 12;
constexpr double captionLineHeight = 16;
constexpr double buttonRoom = 28; ///< at the top right, where a view puts its menu

double markWidth(LegendEntry::Mark mark)
{
    if (mark == LegendEntry::Dot || mark == LegendEntry::BigDot || mark == LegendEntry::Ring ||
        mark == LegendEntry::Square)
        return 8;
    return mark == LegendEntry::ScoreRamp ? 48 : 16;
}

void drawMark(Canvas& canvas, const LegendEntry& entry, QPointF left)
{
    const QColor colour = canvas.theme().colour(entry.ink);
    const double width = markWidth(entry.mark);
    switch (entry.mark) {
    case LegendEntry::Dot:
    case LegendEntry::BigDot:
        canvas.dot(left + QPointF(width / 2, 0), entry.mark == LegendEntry::Dot ? 2.75 : 4.5, colour);
        break;
    case LegendEntry::Ring:
        canvas.circle(left + QPointF(width / 2, 0), 4.5, canvas.theme().text, 1);
        break;
    case LegendEntry::Line:
    case LegendEntry::Dashes:
        canvas.line({left, left + QPointF(width, 0)}, colour, entry.mark == LegendEntry::Line ? 2.5 : 1.5,
                    entry.mark == LegendEntry::Dashes);
        break;
    case LegendEntry::Square:
    case LegendEntry::Area:
        canvas.box({left.x(), left.y() - 4, width, 8},
                   withAlpha(colour, entry.mark == LegendEntry::Area ? 0.25 : 1));
        break;
    case LegendEntry::ScoreRamp:
        for (int x = 0; x < width; x += 2)
            canvas.box({left.x() + x, left.y() - 4, std::min(3.0, width - x), 8},
                       canvas.theme().colour({Ink::Score, static_cast<float>(x / (width - 2))}));
        break;
    }
}

/// Returns how far down it reaches.
double addCaption(Scene& scene, const Caption& caption)
{
    const Theme& theme = scene.theme();
    const double width = scene.size().width() - 2 * margin;
    const auto write = [&](QPointF at, const QString& text, const TextStyle& style) {
        scene.sketch([=](Canvas& canvas) { canvas.text(at, text, style); });
    };

    const TextStyle heading{.colour = theme.text, .pixels = Theme::bodyText, .bold = true};
    const TextStyle small{theme.faintText};
    double y = margin + 7;
    write({margin, y}, heading.fitted(caption.title, width - buttonRoom), heading);
    const double besideTitle = caption.title.isEmpty() ? margin : margin + heading.width(caption.title) + 10;
    const double lineEnd = margin + width - buttonRoom;
    double x = margin + width;
    if (const double subtitleEnd = besideTitle + small.width(caption.subtitle); subtitleEnd <= lineEnd) {
        write({besideTitle, y + 1}, caption.subtitle, small);
        double legendWidth = 0;
        for (const LegendEntry& entry : caption.legend)
            legendWidth += markWidth(entry.mark) + small.width(entry.label) + 17;
        if (subtitleEnd + 16 + legendWidth <= lineEnd) {
            x = lineEnd - legendWidth;
            y -= 2;
        }
    } else {
        for (const QString& line : small.wrapped(caption.subtitle, width))
            write({margin, y += captionLineHeight}, line, small);
    }

    y += 3;
    for (const LegendEntry& entry : caption.legend) {
        const double labelStart = markWidth(entry.mark) + 5;
        if (x + labelStart + small.width(entry.label) > margin + width) {
            x = margin;
            y += captionLineHeight;
        }
        scene.sketch([&entry, x, y](Canvas& canvas) { drawMark(canvas, entry, {x, y}); });
        write({x + labelStart, y}, entry.label, {theme.text});
        x += labelStart + small.width(entry.label) + 12;
    }
    return y + captionLineHeight * 0.75;
}

} // namespace

std::unique_ptr<Layout> Figure::paint(QPainter& painter, const Theme& theme, QSize size, Zoom zoom,
                                      const Restyling& restyling) const
{
    Scene scene(theme, size);
    scene.ranges = restyling.ranges;
    Caption caption = m_caption;
    caption.title = restyling.title.value_or(caption.title);
    scene.sketch([&](Canvas& canvas) { canvas.box(QRectF(QPointF(), size), theme.surface); });
    const double top = addCaption(scene, caption);
    const QRectF area(margin, top, size.width() - 2 * margin,
                      std::max(size.height() - top - margin / 2, 1.0));
    std::unique_ptr<Layout> layout = compose(scene, area, zoom);
    if (scene.ranges[0] || scene.ranges[1])
        throw InputError("This figure has no axis of numbers to take that range.");
    scene.paint(painter);
    return layout;
}

std::unique_ptr<Layout> EmptyFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    scene.sketch([this, area](Canvas& canvas) {
        constexpr double leading = 19;
        const TextStyle style{canvas.theme().faintText, Qt::AlignHCenter, Theme::bodyText};
        const QStringList lines = style.wrapped(m_reason, std::min(area.width() - 16, 340.0));
        double y = area.center().y() - leading * static_cast<double>(lines.size() + 1) / 2;
        for (const QString& line : lines)
            canvas.text({area.center().x(), y += leading}, line, style);
    });
    return std::make_unique<Layout>();
}

void paintHighlight(QPainter& painter, const Theme& theme, QSize size, const Layout& layout,
                    std::span<const int> keys, Layout::Emphasis emphasis)
{
    if (keys.empty())
        return;
    Scene scene(theme, size);
    scene.sketch([&](Canvas& canvas) { layout.highlight(canvas, keys, emphasis); });
    scene.paint(painter);
}

} // namespace lockstep
