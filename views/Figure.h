#pragma once

// This file has the base class of all figures, with their captions and the layout that tells which part lies
// under the pointer. A figure knows nothing of reviews: app/figures fills it with a project's data.

#include "views/Restyling.h"
#include "views/Theme.h"

#include <QPolygonF>

#include <memory>
#include <optional>
#include <span>
#include <vector>

class QPainter;

namespace lockstep {

class Canvas;
class Scene;

struct LegendEntry {
    enum Mark { Dot, BigDot, Ring, Square, Line, Dashes, Area, ScoreRamp };

    QString label;
    Ink ink;
    Mark mark = Dot;
};

struct Caption {
    QString title;
    QString subtitle;
    std::vector<LegendEntry> legend;
};

/// The part of a figure that is in view: its centre in fractions of the whole, with y pointing down.
struct Zoom {
    static constexpr double closest = 200;

    QPointF centre{0.5, 0.5};
    double factor = 1;

    bool operator==(const Zoom&) const = default;
};

/// Where a figure's parts landed when it was painted. It refers to the figure, which must outlive it.
/// Each part has a key, which means whatever the figure's maker chose.
class Layout {
public:
    enum class Emphasis { Hovered, Selected };
    /// What a drag draws. A band spans the height, and takes keys that count up from left to right.
    enum class Gesture { None, Lasso, Box, Band };

    virtual ~Layout() = default;

    virtual std::optional<int> keyAt(QPointF /*position*/) const { return {}; }
    virtual Gesture gesture() const { return Gesture::None; }
    virtual std::vector<int> keysWithin(const QPolygonF& /*outline*/) const { return {}; }
    virtual void highlight(Canvas& /*canvas*/, std::span<const int> /*keys*/, Emphasis /*emphasis*/) const {}
    /// Empty if the figure cannot be zoomed.
    virtual QRectF zoomArea() const { return {}; }
};

/// A picture made from plain values. It is immutable, so any thread may make one.
class Figure {
public:
    explicit Figure(Caption caption) : m_caption(std::move(caption)) {}
    virtual ~Figure() = default;

    const Caption& caption() const { return m_caption; }

    /// It takes the title and the ranges of the restyling, and throws InputError if it has no such axes.
    std::unique_ptr<Layout> paint(QPainter& painter, const Theme& theme, QSize size, Zoom zoom = {},
                                  const Restyling& restyling = {}) const;
    /// Lines of plain text about one part, the first of which names it.
    virtual QStringList details(int /*key*/) const { return {}; }

private:
    /// Adds what goes below the caption.
    virtual std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const = 0;

    Caption m_caption;
};

using FigurePointer = std::shared_ptr<const Figure>;

/// Stands in for a figure that has nothing to show, and says why.
class EmptyFigure final : public Figure {
public:
    EmptyFigure(QString title, QString reason) : Figure({std::move(title)}), m_reason(std::move(reason)) {}

    const QString& reason() const { return m_reason; }

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    QString m_reason;
};

/// Paints the marks of a selection or a hover over a figure that has been painted.
void paintHighlight(QPainter& painter, const Theme& theme, QSize size, const Layout& layout,
                    std::span<const int> keys, Layout::Emphasis emphasis);

} // namespace lockstep
