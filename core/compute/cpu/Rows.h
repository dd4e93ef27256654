#pragma once

// These helpers let the CPU's matrix products skip rows of zeros, and allocate room for copies of the other
// rows. Most rows of a one-class network's gradient are 0, since only training nodes outside the sphere and
// their neighbourhoods have any. Only this folder's sources include them.

#include "core/compute/Buffer.h"

#include <hwy/aligned_allocator.h>

#include <vector>

namespace lockstep {

/// Room for copies of rows, left as it is found.
using Floats = hwy::AlignedFreeUniquePtr<float[]>;
Floats allocateFloats(std::size_t count);

/// In order. A row with a NaN is one of them.
std::vector<int> nonZeroRows(const DeviceMatrix& matrix);

/// For each row, its place among these, or −1.
std::vector<int> placesAmong(std::span<const int> rows, int count);

/// Those entries of a sparse matrix whose columns have a place.
struct KeptEntries {
    std::vector<int> offsets{0};
    std::vector<int> entries;

    KeptEntries(const DeviceSparse& matrix, std::span<const int> places);
};

} // namespace lockstep
