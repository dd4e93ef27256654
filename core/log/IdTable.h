#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// This hash table gives each distinct id an index, in the order in which the ids first come.
class IdTable {
public:
    int indexOf(std::string_view id);
    /// Appends the index of each. This is several times as fast as one by one, which mostly waits for memory.
    void appendIndices(std::span<const std::string_view> ids, std::vector<int>& column);
    /// The ids in order, with `column` renumbered to match. It forgets them.
    std::vector<std::string> sorted(std::vector<int>& column);
    bool empty() const { return m_ids.empty(); }

private:
    struct Slot {
        std::uint32_t hash = 0;
        int index = -1;
    };

    int indexOf(std::uint32_t hash, std::string_view id);
    Slot& slotAt(std::size_t place) { return m_slots[place & (m_slots.size() - 1)]; }
    void grow();

    std::vector<std::string> m_ids;
    std::vector<Slot> m_slots = std::vector<Slot>(16); ///< open addressing, so that one can be fetched ahead
};

} // namespace lockstep
