#include "views/figures/DensityImage.h"

#include "core/base/Matrix.h"

#include <algorithm>
#include <cmath>

namespace lockstep {

DensityImage::DensityImage(QSizeF size)
    : m_size((size / 2).toSize().expandedTo({1, 1})),
      m_cellsPerX(static_cast<float>(m_size.width() / size.width())),
      m_cellsPerY(static_cast<float>(m_size.height() / size.height())),
      m_cells(area(m_size.height(), m_size.width()))
{
}

QImage DensityImage::image(const QColor& densest) const
{
    // On a log scale, from a lone point up to several times the mean of the cells that have any.
    const auto used = std::ranges::count_if(m_cells, [](const Cell& cell) { return cell.count > 0; });
    const double full = 1 + 6.0 * m_count / static_cast<double>(std::max<std::ptrdiff_t>(used, 1));
    std::vector<double> strengths(static_cast<int>(std::min(full, 1e4)) + 2);
    for (std::size_t count = 1; count < strengths.size(); ++count)
        strengths[count] = std::log(count) / std::log(strengths.size());

    QImage image(m_size, QImage::Format_ARGB32);
    std::ranges::transform(
        m_cells, reinterpret_cast<QRgb*>(image.bits()), [&, end = densest.rgb()](const Cell& cell) {
            if (cell.count == 0)
                return QRgb();
            const double strength = strengths[std::min<std::size_t>(cell.count, strengths.size() - 1)];
            const double pull = 0.7 * strength * strength;
            const auto shade = [pull, share = (1 - pull) / cell.count](unsigned sum, int last) {
                return qRound(sum * share + last * pull);
            };
            return qRgba(shade(cell.red, qRed(end)), shade(cell.green, qGreen(end)),
                         shade(cell.blue, qBlue(end)), std::min(qRound(150 + 210 * strength), 255));
        });
    return image;
}

} // namespace lockstep
