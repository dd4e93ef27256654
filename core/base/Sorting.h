#pragma once

// Ascending sorts of plain numbers, several times as fast as std::sort on long lists.

#include <cstdint>
#include <span>

namespace lockstep {

void sortNumbers(std::span<int> numbers);
void sortNumbers(std::span<std::uint64_t> numbers);
/// None may be NaN.
void sortNumbers(std::span<float> numbers);

/// A number that sorts by the key, and then by the index.
constexpr std::uint64_t keyed(std::uint32_t key, int index)
{
    return std::uint64_t{key} << 32U | static_cast<std::uint32_t>(index);
}

constexpr std::uint32_t keyIn(std::uint64_t number)
{
    return static_cast<std::uint32_t>(number >> 32U);
}

constexpr int indexIn(std::uint64_t number)
{
    return static_cast<int>(number & 0xFFFF'FFFFU);
}

/// Sorts such numbers by `keyOf(index)`, and calls `onTies(numbers)` on each run of several with one key.
template <typename KeyOf, typename OnTies>
void sortByKey(std::span<std::uint64_t> numbers, KeyOf keyOf, OnTies onTies)
{
    for (std::uint64_t& number : numbers)
        number = keyed(keyOf(indexIn(number)), indexIn(number));
    sortNumbers(numbers);
    while (!numbers.empty()) {
        std::size_t tied = 1;
        while (tied < numbers.size() && keyIn(numbers[tied]) == keyIn(numbers.front()))
            ++tied;
        if (tied > 1)
            onTies(numbers.first(tied));
        numbers = numbers.subspan(tied);
    }
}

} // namespace lockstep
