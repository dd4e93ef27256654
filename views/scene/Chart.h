#pragma once

#include "views/scene/Scene.h"
#include "views/scene/Ticks.h"

#include <QTransform>

#include <span>

class vtkChartXY;

namespace lockstep {

/// A VTK chart in the theme's style, added to a scene that then owns it.
class Chart {
public:
    /// The axes and their labels fit inside `area`. They have the scene's ranges, if it has any.
    Chart(Scene& scene, const QRectF& area, Axis x, Axis y);

    /// Where `area` leaves room for the data, given this y axis.
    static QRectF plotArea(const QRectF& area, const Axis& y, bool hasTitleBelow = true);

    const QRectF& plotArea() const { return m_plotArea; }
    /// From the data's coordinates to the scene's.
    const QTransform& toScene() const { return m_toScene; }

    void addLine(const QPolygonF& points, const QColor& colour, double width, bool dashed);
    /// Fills between two lines that have the same x values.
    void addBand(const QPolygonF& lower, const QPolygonF& upper, const QColor& colour);
    /// It fills the plot area.
    void addImage(const QImage& image);
    void addDots(const QPolygonF& points, std::span<const QRgb> colours, double diameter);

private:
    vtkChartXY* m_chart = nullptr;
    QRectF m_plotArea;
    QTransform m_toScene;
};

} // namespace lockstep
