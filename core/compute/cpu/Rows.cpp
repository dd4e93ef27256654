#include "core/compute/cpu/Rows.h"

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/cpu/simd/NetworkLoops.h"

namespace lockstep {

Floats allocateFloats(std::size_t count)
{
    Floats floats = hwy::AllocateAligned<float>(count + 1);
    if (!floats)
        throw std::bad_alloc();
    return floats;
}

std::vector<int> nonZeroRows(const DeviceMatrix& matrix)
{
    std::vector<char> isUsed(matrix.rows);
    parallelFor(matrix.rows, 256, [&](int begin, int end) {
        for (int row = begin; row < end; ++row)
            isUsed[row] = static_cast<char>(!simd::isZero(matrix.row(row), matrix.columns));
    });
    return filtered(indicesUpTo(matrix.rows), [&](int row) { return isUsed[row] != 0; });
}

std::vector<int> placesAmong(std::span<const int> rows, int count)
{
    std::vector<int> places(count, -1);
    for (int place = 0; place < countOf(rows); ++place)
        places[rows[place]] = place;
    return places;
}

KeptEntries::KeptEntries(const DeviceSparse& matrix, std::span<const int> places)
    : entries(matrix.columns.size())
{
    int count = 0;
    for (int row = 0; row < matrix.size(); ++row) {
        for (int entry = matrix.offsets.data()[row]; entry < matrix.offsets.data()[row + 1]; ++entry) {
            entries[count] = entry;
            count += places[matrix.columns.data()[entry]] >= 0 ? 1 : 0;
        }
        offsets.push_back(count);
    }
    entries.resize(count);
}

} // namespace lockstep
