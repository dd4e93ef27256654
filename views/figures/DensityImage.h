#pragma once

#include <QImage>

#include <vector>

namespace lockstep {

/// Stands in for more dots than could be drawn or told apart. Each cell, of about a dot's size, has the mean
/// colour of its points, and is the stronger the more there are.
class DensityImage {
public:
    /// Of the area that it will be stretched over.
    explicit DensityImage(QSizeF size);

    /// A point that lies outside the area, or is NaN, is left out.
    void add(float x, float y, QRgb colour)
    {
        x *= m_cellsPerX;
        y *= m_cellsPerY;
        if (!(x >= 0 && y >= 0 && x < static_cast<float>(m_size.width()) &&
              y < static_cast<float>(m_size.height())))
            return;
        Cell& cell = m_cells[static_cast<int>(y) * m_size.width() + static_cast<int>(x)];
        cell = {cell.red + qRed(colour), cell.green + qGreen(colour), cell.blue + qBlue(colour),
                cell.count + 1};
        ++m_count;
    }

    int count() const { return m_count; }
    /// The fullest cells tend to this colour.
    QImage image(const QColor& densest) const;

private:
    struct Cell {
        unsigned red = 0;
        unsigned green = 0;
        unsigned blue = 0;
        int count = 0;
    };

    QSize m_size;
    float m_cellsPerX;
    float m_cellsPerY;
    std::vector<Cell> m_cells;
    int m_count = 0;
};

} // namespace lockstep
