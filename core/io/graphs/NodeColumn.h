#pragma once

// This file reads a table that gives one value for each node, such as a label, a score or a part of a split,
// and matches its ids to the nodes.

#include "core/io/ImportOptions.h"
#include "core/io/sheets/InputTable.h"

namespace lockstep {

/// The usual names of columns, in a table of nodes and in the files that go with it.
inline const InputTable::Names idNames{"node", "id", "node_id", "nodeid"};
inline const InputTable::Names labelNames{"label", "class", "y", "labels"};
inline const InputTable::Names partNames{"split", "part"};

/// The part that a cell names, or nothing if it is blank. Throws InputError.
std::optional<Part> partIn(const InputTable& table, int row, int column);

/// A file of ids and values, with the node that each row means. Everything here throws InputError.
class NodeColumn {
public:
    /// The values are in the column with one of the names, or else in the only one beside the ids.
    NodeColumn(const Dataset& dataset, const std::filesystem::path& path, const ImportOptions& options,
               const InputTable::Names& valueNames);

    const std::string& name() const { return m_table.name(); }
    void requireClearNumbers() const { m_table.requireClearNumbers(m_valueColumn); }

    /// By node. `read(table, row, column)` gives a cell's value, or nothing. Rows of one node must agree.
    template <typename T, typename Read>
    std::map<int, T> values(Read read) const
    {
        std::map<int, T> found;
        for (int row = 0; row < m_table.rows(); ++row)
            if (const std::optional<T> value = read(m_table, row, m_valueColumn))
                if (found.emplace(m_nodes[row], *value).first->second != *value)
                    throw disagreementAt(row);
        if (found.empty())
            throw emptiness();
        return found;
    }

private:
    InputError disagreementAt(int row) const;
    InputError emptiness() const;

    InputTable m_table;
    std::string m_noun;
    int m_idColumn = 0;
    int m_valueColumn = 1;
    std::vector<int> m_nodes;
};

} // namespace lockstep
