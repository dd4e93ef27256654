#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>

namespace lockstep {

/// Finds a node by its id, as another file spells it. The ids must outlive it.
class NodeIndex {
public:
    explicit NodeIndex(std::span<const std::string> ids);

    /// An id that is not there as it stands may be one that a program has respelled: "'=a" for "=a", as in
    /// Lockstep's own CSV, a spreadsheet's ="007" for "007", or "7.0" for "7". "007" is never "7".
    std::optional<int> find(std::string_view id) const;
    /// The first node whose id an earlier one has.
    std::optional<int> firstRepeat() const { return m_firstRepeat; }

private:
    std::unordered_map<std::string_view, int> m_nodes;
    std::optional<int> m_firstRepeat;
};

} // namespace lockstep
