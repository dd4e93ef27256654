#pragma once

// Figures draw through the classes in this file, which wrap VTK's 2D scene in Qt's types.

#include "views/Restyling.h"
#include "views/Theme.h"

#include <QPolygonF>

#include <functional>
#include <memory>
#include <span>

class QImage;
class QPainter;
class vtkAbstractContextItem;
class vtkContext2D;

namespace lockstep {

struct TextStyle {
    QColor colour;
    Qt::Alignment alignment = Qt::AlignLeft; ///< where the anchor is, across; it is always half way up
    int pixels = Theme::smallText;
    bool bold = false;
    bool upwards = false;

    double width(const QString& text) const;
    /// Cut with an ellipsis to fit.
    QString fitted(const QString& text, double width, Qt::TextElideMode mode = Qt::ElideRight) const;
    QStringList wrapped(const QString& text, double width) const;
};

/// Draws on a VTK context in Qt's terms: logical pixels, with y pointing down.
class Canvas {
public:
    Canvas(vtkContext2D& context, const Theme& theme, QSize size);

    const Theme& theme() const { return m_theme; }

    void text(QPointF anchor, const QString& text, const TextStyle& style);
    void line(const QPolygonF& points, const QColor& colour, double width = 1, bool dashed = false);
    void box(const QRectF& box, const QColor& colour);
    void dot(QPointF centre, double radius, const QColor& colour);
    void dots(const QPolygonF& centres, std::span<const QRgb> colours, double radius);
    void image(const QRectF& box, const QImage& image);
    void circle(QPointF centre, double radius, const QColor& colour, double width);
    /// A name on the accent colour, centred on the point as far as `within` allows.
    void tag(QPointF centre, const QString& text, const QRectF& within);

private:
    float up(double y) const { return static_cast<float>(m_height - y); }

    vtkContext2D& m_context;
    const Theme& m_theme;
    int m_height;
};

/// A VTK scene of a fixed size. Its items are painted in the order in which they were added.
class Scene {
public:
    Scene(const Theme& theme, QSize size);
    ~Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    const Theme& theme() const { return m_theme; }
    QSize size() const { return m_size; }

    void add(vtkAbstractContextItem* item);
    void sketch(std::function<void(Canvas&)> draw);
    void paint(QPainter& painter);

    /// Those that the user asked for. A chart takes them.
    decltype(Restyling::ranges) ranges;

private:
    struct Items;

    const Theme& m_theme;
    QSize m_size;
    std::unique_ptr<Items> m_items;
};

} // namespace lockstep
