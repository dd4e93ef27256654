#pragma once

// For tests only: the two sorts of CUB that gpu/ calls. Like those, they need room for a copy of their input.

// NOLINTBEGIN(readability-identifier-naming): the names are CUB's

#include <cuda_runtime.h>

#include <numeric>
#include <vector>

namespace cub::DeviceRadixSort {

inline cudaError_t SortKeys(void* memory, std::size_t& bytes, const float* keys, float* sorted, int count,
                            int /*firstBit*/, int /*endBit*/, cudaStream_t stream)
{
    bytes = count * sizeof(float) + 1;
    return memory == nullptr ? cudaSuccess : emulator::enqueue(stream, [=] {
        std::memset(memory, 0xFF, bytes);
        std::partial_sort_copy(keys, keys + count, sorted, sorted + count);
    });
}

inline cudaError_t SortPairs(void* memory, std::size_t& bytes, const int* keys, int* sortedKeys,
                             const int* values, int* sortedValues, int count, int /*firstBit*/, int endBit,
                             cudaStream_t stream)
{
    bytes = 2 * sizeof(int) * count + 1;
    return memory == nullptr ? cudaSuccess : emulator::enqueue(stream, [=] {
        std::memset(memory, 0xFF, bytes);
        std::vector<int> order(count);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {},
                                 [&](int index) { return keys[index] % (std::int64_t{1} << endBit); });
        for (int place = 0; place < count; ++place) {
            sortedKeys[place] = keys[order[place]];
            sortedValues[place] = values[order[place]];
        }
    });
}

} // namespace cub::DeviceRadixSort

// NOLINTEND(readability-identifier-naming)
