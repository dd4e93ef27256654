#include "core/io/sheets/NodeIndex.h"

#include "core/base/Sequences.h"
#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"

#include <cmath>

namespace lockstep {

NodeIndex::NodeIndex(std::span<const std::string> ids) : m_nodes(ids.size())
{
    for (int node = 0; node < countOf(ids); ++node)
        if (!m_nodes.emplace(ids[node], node).second && !m_firstRepeat)
            m_firstRepeat = node;
}

std::optional<int> NodeIndex::find(std::string_view id) const
{
    if (const auto found = m_nodes.find(id); found != m_nodes.end())
        return found->second;
    if (withoutFormulaGuard(id) != id)
        return find(withoutFormulaGuard(id));
    if (plainId(id) != id)
        return find(plainId(id));
    // Not "1.2E+11", in which a spreadsheet has lost digits.
    const std::size_t point = id.find('.');
    const bool exact = point != std::string_view::npos &&
                       (id.size() > 16 || id.find_first_of("eE") == std::string_view::npos);
    if (const auto number = parseNumber(id);
        exact && number && *number == std::floor(*number) && std::abs(*number) < 1e15)
        return find(std::to_string(std::llround(*number)));
    return std::nullopt;
}

} // namespace lockstep
