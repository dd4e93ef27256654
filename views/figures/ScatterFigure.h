#pragma once

// This figure draws a scatter plot that can be zoomed, such as the t-SNE map.

#include "views/Figure.h"

#include <functional>

namespace lockstep {

struct Scatter {
    struct Point {
        float x = 0; ///< NaN for one that is left out
        float y = 0;
        Ink ink;
        bool isBig = false;
        bool standsOut = false; ///< drawn larger and on top, and preferred by the pointer
    };

    /// One class's densities, at even steps from −reach to reach.
    struct Margins {
        Ink ink;
        double reach = 0;
        std::vector<float> across;
        std::vector<float> upwards;
    };

    Caption caption;
    QString xTitle;
    QString yTitle;
    std::vector<Point> points;
    /// Lines about a point, the first of which names it.
    std::function<QStringList(int)> details;
    std::vector<Margins> margins; ///< drawn above the points and to their right
    std::vector<std::pair<int, int>> links;
    std::vector<int> ringed;
    std::optional<double> circle; ///< the radius of one around the origin
};

/// A map of points with one scale on both axes. Its keys are the points' indices. Where too many are
/// in view, those that do not stand out become a density image.
class ScatterFigure final : public Figure {
public:
    explicit ScatterFigure(Scatter scatter);

    const Scatter& scatter() const { return m_scatter; }
    QStringList details(int key) const override { return m_scatter.details(key); }

private:
    /// What a frame needs of a point, in a form that a million are quickly read in.
    struct Speck {
        float x = 0;
        float y = 0;
        int ink = 0;
    };

    std::optional<QImage> densityOfCrowd(const Theme& theme, const QTransform& toPlot, QSize size) const;
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& whole, Zoom zoom) const override;

    Scatter m_scatter;
    QRectF m_bounds;
    std::vector<int> m_outstanding;
    std::vector<Speck> m_crowd; ///< the other points
    std::vector<Ink> m_inks;
};

} // namespace lockstep
