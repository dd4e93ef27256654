#pragma once

#include <QImage>

#include <vector>

namespace lockstep {

/// Stands in for more dots than could be drawn or told apart. Each pixel has the mean colour of its points,
/// and is the more opaque the more there are.
class DensityImage {
public:
    explicit DensityImage(QSize size)
        : m_size(size), m_cells(static_cast<std::size_t>(size.width()) * size.height())
    {
    }

    /// In pixels. A point that lies outside, or is NaN, is left out.
    void add(float x, float y, QRgb colour)
    {
        if (!(x >= 0 && y >= 0 && x < static_cast<float>(m_size.width()) &&
              y < static_cast<float>(m_size.height())))
            return;
        Cell& cell =
            m_cells[static_cast<std::size_t>(static_cast<int>(y)) * m_size.width() + static_cast<int>(x)];
        cell = {cell.red + qRed(colour), cell.green + qGreen(colour), cell.blue + qBlue(colour),
                cell.count + 1};
        ++m_count;
    }

    int count() const { return m_count; }
    QImage image() const;

private:
    struct Cell {
        unsigned red = 0;
        unsigned green = 0;
        unsigned blue = 0;
        int count = 0;
    };

    QSize m_size;
    std::vector<Cell> m_cells;
    int m_count = 0;
};

} // namespace lockstep
