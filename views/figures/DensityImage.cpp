#include "views/figures/DensityImage.h"

#include <algorithm>
#include <cmath>

namespace lockstep {

QImage DensityImage::image() const
{
    // On a log scale, from a lone point up to several times the mean of the pixels that have any.
    const auto used = std::ranges::count_if(m_cells, [](const Cell& cell) { return cell.count > 0; });
    const double full = 1 + 4.0 * m_count / static_cast<double>(std::max<std::ptrdiff_t>(used, 1));
    std::vector<int> opacities(static_cast<int>(full) + 2);
    for (std::size_t count = 1; count < opacities.size(); ++count)
        opacities[count] = qRound(std::lerp(120, 255, std::min(std::log(count) / std::log(full), 1.0)));

    QImage image(m_size, QImage::Format_ARGB32);
    std::ranges::transform(m_cells, reinterpret_cast<QRgb*>(image.bits()), [&](const Cell& cell) {
        if (cell.count == 0)
            return QRgb();
        const auto mean = [share = 1 / static_cast<float>(cell.count)](unsigned sum) {
            return static_cast<int>(static_cast<float>(sum) * share + 0.01F);
        };
        return qRgba(mean(cell.red), mean(cell.green), mean(cell.blue),
                     opacities[std::min<std::size_t>(cell.count, opacities.size() - 1)]);
    });
    return image;
}

} // namespace lockstep
