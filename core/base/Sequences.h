#pragma once

// Small helpers for the vectors of indices that stand for reviews, accounts and nodes everywhere.

#include <algorithm>
#include <iterator>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace lockstep {

template <typename Range>
constexpr int countOf(const Range& range)
{
    return static_cast<int>(std::size(range));
}

/// 0, 1, …, count − 1.
inline std::vector<int> indicesUpTo(int count)
{
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

std::vector<int> descendingOrderOfFloats(std::span<const float> values);

/// The indices of `values`, largest first; ties keep their order.
template <typename Range>
std::vector<int> descendingOrder(const Range& values)
{
    if constexpr (std::is_convertible_v<const Range&, std::span<const float>>)
        return descendingOrderOfFloats(values);
    std::vector<int> order = indicesUpTo(countOf(values));
    std::ranges::stable_sort(order, [&](int a, int b) { return values[a] > values[b]; });
    return order;
}

template <typename T>
void sortUnique(std::vector<T>& values)
{
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Where a sorted list has this value, if it does.
template <typename T, typename Value>
std::optional<int> placeIn(const std::vector<T>& sorted, const Value& value)
{
    const auto found = std::ranges::lower_bound(sorted, value);
    if (found == sorted.end() || *found != value)
        return std::nullopt;
    return static_cast<int>(found - sorted.begin());
}

/// Those of the items that pass the test.
template <typename Range, typename Test>
auto filtered(const Range& items, Test test)
{
    std::vector<std::ranges::range_value_t<Range>> passed;
    std::ranges::copy_if(items, std::back_inserter(passed), test);
    return passed;
}

template <typename T, typename Range>
void append(std::vector<T>& items, const Range& more)
{
    items.insert(items.end(), std::begin(more), std::end(more));
}

/// values[indices[0]], values[indices[1]], …
template <typename T>
std::vector<T> gather(const std::vector<T>& values, std::span<const int> indices)
{
    std::vector<T> gathered;
    gathered.reserve(indices.size());
    for (const int index : indices)
        gathered.push_back(values[index]);
    return gathered;
}

/// The values that `column` takes at these indices, sorted and without repeats.
inline std::vector<int> distinctValues(const std::vector<int>& column, std::span<const int> indices)
{
    std::vector<int> values = gather(column, indices);
    sortUnique(values);
    return values;
}

inline int countDistinct(const std::vector<int>& column, std::span<const int> indices)
{
    return countOf(distinctValues(column, indices));
}

/// Calls `visit(run)` on each run of neighbours that have the same `key(item)`.
template <typename T, typename Key, typename Visit>
void forEachRun(const std::vector<T>& items, Key key, Visit visit)
{
    for (auto begin = items.begin(); begin != items.end();) {
        const auto end =
            std::find_if(begin, items.end(), [&](const T& item) { return key(item) != key(*begin); });
        visit(std::span<const T>(begin, end));
        begin = end;
    }
}

/// The indices of a column, grouped by its value: `groups[v]` lists where v stands, in order.
struct Groups {
    std::vector<int> offsets{0};
    std::vector<int> members;

    Groups() = default;
    Groups(std::span<const int> keys, int keyCount) : offsets(keyCount + 1), members(keys.size())
    {
        for (const int key : keys)
            ++offsets[key + 1];
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
        std::vector<int> next(offsets);
        for (int index = 0; index < countOf(keys); ++index)
            members[next[keys[index]]++] = index;
    }

    int size() const { return countOf(offsets) - 1; }
    std::span<const int> operator[](int key) const
    {
        return std::span(members).subspan(offsets[key], offsets[key + 1] - offsets[key]);
    }
};

/// How many values two sorted lists have in common.
template <typename T>
int countShared(const std::vector<T>& first, const std::vector<T>& second)
{
    std::vector<T> shared;
    std::ranges::set_intersection(first, second, std::back_inserter(shared));
    return countOf(shared);
}

/// The middle value, or the higher of the two middle ones. 0 if there are none.
template <typename T>
T medianOf(std::vector<T> values)
{
    std::ranges::sort(values);
    return values.empty() ? T() : values[values.size() / 2];
}

} // namespace lockstep
