#pragma once

// This figure draws a grid of numbers as shaded cells, such as a sweep's AUC over two settings.

#include "views/Figure.h"

namespace lockstep {

/// A number for each pair of two settings.
struct Heatmap {
    struct Cell {
        std::optional<double> value;
        QString text;
        QStringList details;
    };

    Caption caption;
    QString rowTitle;
    QString columnTitle;
    QStringList rows; ///< from the bottom up
    QStringList columns;
    std::vector<Cell> cells; ///< row by row
};

/// Its keys are the cells' indices. The colours span the values that there are,
/// and a scale beside it says so.
class HeatmapFigure final : public Figure {
public:
    explicit HeatmapFigure(Heatmap heatmap) : Figure(heatmap.caption), m_heatmap(std::move(heatmap)) {}

    const Heatmap& heatmap() const { return m_heatmap; }
    QStringList details(int key) const override { return m_heatmap.cells[key].details; }

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    Heatmap m_heatmap;
};

} // namespace lockstep
