#include "core/base/Sorting.h"

#include "core/base/Sequences.h"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>

namespace lockstep {

void sortNumbers(std::span<int> numbers)
{
    hwy::VQSort(numbers.data(), numbers.size(), hwy::SortAscending());
}

void sortNumbers(std::span<std::uint64_t> numbers)
{
    hwy::VQSort(numbers.data(), numbers.size(), hwy::SortAscending());
}

void sortNumbers(std::span<float> numbers)
{
    hwy::VQSort(numbers.data(), numbers.size(), hwy::SortAscending());
}

std::vector<int> descendingOrderOfFloats(std::span<const float> values)
{
    std::vector<std::uint64_t> numbers(values.size());
    for (int index = 0; index < countOf(values); ++index) {
        // A float's bits rise with its size, and the top one is its sign. Adding 0 turns −0 into 0.
        const auto bits = std::bit_cast<std::uint32_t>(values[index] + 0.0F);
        numbers[index] = keyed(bits >> 31U == 0 ? bits ^ 0x7FFF'FFFFU : bits, index);
    }
    sortNumbers(numbers);
    std::vector<int> order(values.size());
    std::ranges::transform(numbers, order.begin(), indexIn);
    return order;
}

} // namespace lockstep
