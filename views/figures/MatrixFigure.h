#pragma once

// This figure draws a grid in which some cells are coloured, such as which account reviewed which product.

#include "views/Figure.h"

#include <functional>

namespace lockstep {

/// A table of coloured cells, with its rows and columns in the order in which they are drawn.
struct Grid {
    struct Line {
        int key = 0;
        QString name;
    };
    struct Cell {
        int key = 0;
        int row = 0;
        int column = 0;
        Ink ink;
    };

    Caption caption;
    QString rowTitle;
    QString columnTitle;
    std::vector<Line> rows;
    std::vector<Line> columns;
    std::vector<Cell> cells; ///< at least one
    /// Lines about a row, a column or a cell, the first of which names it.
    std::function<QStringList(int)> details;
};

/// It stays legible with hundreds of columns, where lines would not. A box dragged over it takes columns.
class MatrixFigure final : public Figure {
public:
    explicit MatrixFigure(Grid grid) : Figure(grid.caption), m_grid(std::move(grid)) {}

    QStringList details(int key) const override { return m_grid.details(key); }

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    Grid m_grid;
};

} // namespace lockstep
