#include "core/log/IdTable.h"

#include "core/base/Sequences.h"
#include "core/base/Sorting.h"

#include <utility>

namespace lockstep {
namespace {

std::uint32_t hashOf(std::string_view id)
{
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(id));
}

/// Four bytes at a time, from this one on, while there are many.
void sortByText(std::span<std::uint64_t> items, const std::vector<std::string>& texts, std::size_t from)
{
    constexpr std::size_t few = 16;
    constexpr std::size_t deepest = 128;
    if (items.size() <= few || from >= deepest) {
        std::ranges::sort(items, {},
                          [&](std::uint64_t item) { return std::string_view(texts[indexIn(item)]); });
        return;
    }
    const auto bytesOf = [&](int index) {
        std::uint32_t bytes = 0;
        for (std::size_t place = from; place < from + sizeof(bytes); ++place)
            bytes = bytes << 8U |
                    (place < texts[index].size() ? static_cast<unsigned char>(texts[index][place]) : 0U);
        return bytes;
    };
    sortByKey(items, bytesOf, [&](std::span<std::uint64_t> tied) { sortByText(tied, texts, from + 4); });
}

} // namespace

void IdTable::grow()
{
    for (const Slot slot : std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()))) {
        if (slot.index < 0)
            continue;
        std::size_t place = slot.hash;
        while (slotAt(place).index >= 0)
            ++place;
        slotAt(place) = slot;
    }
}

int IdTable::indexOf(std::uint32_t hash, std::string_view id)
{
    if (2 * m_ids.size() >= m_slots.size())
        grow();
    for (std::size_t place = hash;; ++place) {
        Slot& slot = slotAt(place);
        if (slot.index < 0) {
            slot = {hash, countOf(m_ids)};
            m_ids.emplace_back(id);
            return slot.index;
        }
        if (slot.hash == hash && m_ids[slot.index] == id)
            return slot.index;
    }
}

int IdTable::indexOf(std::string_view id)
{
    return indexOf(hashOf(id), id);
}

void IdTable::appendIndices(std::span<const std::string_view> ids, std::vector<int>& column)
{
    constexpr std::size_t lookahead = 8;
    std::vector<std::uint32_t> hashes(ids.size() + 2 * lookahead);
    std::ranges::transform(ids, hashes.begin(), hashOf);
    for (std::size_t place = 0; place < ids.size(); ++place) {
        __builtin_prefetch(&slotAt(hashes[place + 2 * lookahead]));
        __builtin_prefetch(m_ids.data() + std::max(slotAt(hashes[place + lookahead]).index, 0));
        column.push_back(indexOf(hashes[place], ids[place]));
    }
}

std::vector<std::string> IdTable::sorted(std::vector<int>& column)
{
    std::vector<std::string> unsorted = std::exchange(*this, {}).m_ids;
    std::vector<std::uint64_t> order(unsorted.size());
    std::iota(order.begin(), order.end(), 0);
    sortByText(order, unsorted, 0);
    std::vector<std::string> ids;
    ids.reserve(order.size());
    std::vector<int> renumbered(order.size());
    for (const std::uint64_t item : order) {
        renumbered[indexIn(item)] = countOf(ids);
        ids.push_back(std::move(unsorted[indexIn(item)]));
    }
    for (int& index : column)
        index = renumbered[index];
    return ids;
}

} // namespace lockstep
