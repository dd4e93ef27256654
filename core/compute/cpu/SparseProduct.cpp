#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/Rows.h"
#include "core/compute/cpu/simd/NetworkLoops.h"

namespace lockstep {
namespace {

constexpr int tileWidth = 64;
constexpr int tileHeight = 1024;

/// A dense matrix without its rows of zeros, in tiles that each stay in a core's own cache.
class Tiles {
public:
    explicit Tiles(const DeviceMatrix& matrix)
        : m_rows(nonZeroRows(matrix)),
          m_places(placesAmong(m_rows, matrix.rows)),
          m_width(matrix.columns),
          m_values(allocateFloats(area(countOf(m_rows), blockCount(m_width, tileWidth) * tileWidth)))
    {
        parallelFor(countOf(m_rows), 128, [&](int begin, int end) {
            for (int place = begin; place < end; ++place)
                for (int first = 0; first < m_width; first += tileWidth)
                    std::copy_n(matrix.row(m_rows[place]) + first, std::min(tileWidth, m_width - first),
                                m_values.get() + area(countOf(m_rows), first) + area(place, tileWidth));
        });
    }

    /// Rows [begin, end) of left × this.
    void multiply(const DeviceSparse& left, int begin, int end, DeviceMatrix& product) const
    {
        const int rows = end - begin;
        const int bands = std::max(blockCount(countOf(m_rows), tileHeight), 1);
        const int* offsets = left.offsets.data() + begin;
        std::vector<int> columns(offsets[rows] - offsets[0] + 1);
        std::vector<float> values(columns.size());
        std::vector<int> starts(area(bands + 1, rows)); // of each row's entries, band by band
        for (int row = 0, count = 0; row < rows; ++row) {
            int first = starts[row] = count;
            for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
                columns[count] = m_places[left.columns.data()[entry]];
                values[count] = left.values.data()[entry];
                count += columns[count] >= 0 ? 1 : 0;
            }
            // Any cuts would give the product. These follow the bands where a row's columns are sorted.
            for (int band = 1; band <= bands; ++band) {
                while (first < count && columns[first] < band * tileHeight)
                    ++first;
                starts[area(band, rows) + row] = first;
            }
        }
        for (int first = 0; first < m_width; first += tileWidth) {
            const simd::Strip strip{m_values.get() + area(countOf(m_rows), first), tileWidth,
                                    std::min(tileWidth, m_width - first)};
            for (int band = 0; band < bands; ++band) {
                simd::SparseRows entries(&starts[area(band, rows)], columns.data(), values.data());
                entries.ends = entries.begins + rows;
                simd::multiplySparseRows(entries, 0, rows, strip, product.row(begin) + first, product.columns,
                                         band == 0 ? simd::Manner::Sets : simd::Manner::Adds);
            }
        }
    }

private:
    std::vector<int> m_rows;
    std::vector<int> m_places;
    int m_width;
    Floats m_values;
};

simd::Manner mannerFor(const DeviceMatrix& right, const DeviceMatrix& product)
{
    constexpr int floatsPerLine = 16;
    if (right.values.size() <= 1U << 20U)
        return simd::Manner::Sets;
    return product.values.size() > 1U << 23U && product.columns % floatsPerLine == 0
               ? simd::Manner::Streams
               : simd::Manner::SetsFromAfar;
}

} // namespace

void CpuBackend::multiplySparse(const DeviceSparse& left, const DeviceMatrix& right, DeviceMatrix& product)
{
    constexpr int widestAtOnce = 256;

    // Tiles repay their copying where each of their rows is used often, as by the transpose of sparse
    // features.
    const bool isReused = left.values.size() >= area(right.rows, 16) && left.size() < right.rows;
    if (right.columns > widestAtOnce || isReused) {
        const Tiles tiles(right);
        parallelFor(left.size(), std::clamp(blockCount(left.size(), 8), 1, 512),
                    [&](int begin, int end) { tiles.multiply(left, begin, end, product); });
        return;
    }
    parallelFor(left.size(), std::clamp(blockCount(left.size(), 8), 1, 128), [&](int begin, int end) {
        simd::multiplySparseRows({left.offsets.data(), left.columns.data(), left.values.data()}, begin, end,
                                 {right.row(0), right.columns, right.columns}, product.row(0),
                                 product.columns, mannerFor(right, product));
    });
}

} // namespace lockstep
