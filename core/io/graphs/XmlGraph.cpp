// GraphML and GEXF, as NetworkX and Gephi write them. The nodes' attributes are read as the columns of a node
// table are.

#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/graphs/GraphDraft.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/InputTable.h"
#include "core/io/sheets/NodeIndex.h"
#include "core/io/sheets/Xml.h"

#include <format>

namespace lockstep {
namespace {

class XmlGraph {
public:
    explicit XmlGraph(std::string name) : m_name(std::move(name)) {}

    void open(const XmlElement& element)
    {
        const std::string_view name = element.name;
        if (name == "attributes") {
            m_declaresNodes = element["class"] == "node";
        } else if (name == "key") {
            declare(element["for"] == "node" || element["for"] == "all" || element["for"].empty(),
                    element["id"], element["attr.name"]);
        } else if (name == "attribute") {
            declare(m_declaresNodes, element["id"], element["title"]);
        } else if (name == "node") {
            m_owners.push_back(countOf(m_nodes));
            m_nodes.push_back({{0, std::string(element["id"])}});
        } else if (name == "edge" || name == "graph") {
            m_owners.push_back(-1);
            if (name == "edge")
                m_edges.emplace_back(element["source"], element["target"]);
        } else if (name == "data") {
            m_dataKey = element["key"];
        } else if (name == "attvalue") {
            setValue(element[element["for"].empty() ? "id" : "for"], element["value"]);
        }
    }

    void close(std::string_view name, const std::string& text)
    {
        if (name == "node" || name == "edge" || name == "graph")
            m_owners.pop_back();
        else if (name == "data")
            setValue(m_dataKey, text);
        else if (name == "default" && m_declared > 0)
            m_columns[m_declared].usual = text;
    }

    /// As CSV.
    std::string nodeTable() const
    {
        const std::vector<int> shown = shownColumns();
        blankFeatures(countOf(m_nodes), countOf(shown) - 1, m_name); // refuses too few and too many
        std::string text;
        const auto addRow = [&](const auto& cellOf) {
            for (const int column : shown)
                text += std::format("\"{}\"{}", join(split(trimmed(cellOf(column)), '"'), "\"\""),
                                    column == shown.back() ? '\n' : ',');
        };
        addRow([&](int column) -> const std::string& { return m_columns[column].name; });
        for (const auto& values : m_nodes)
            addRow([&](int column) -> const std::string& {
                return values.contains(column) ? values.at(column) : m_columns[column].usual;
            });
        return text;
    }

    std::vector<std::pair<int, int>> edgesAmong(const std::vector<std::string>& ids) const
    {
        const NodeIndex index(ids);
        const auto nodeOf = [&](const std::string& id) {
            if (const std::optional<int> node = index.find(trimmed(id)))
                return *node;
            throw InputError(std::format(
                "An edge of {} names {}, which is none of its nodes. Add the node, or remove the edge.",
                m_name, inQuotes(id)));
        };
        std::vector<std::pair<int, int>> edges(m_edges.size());
        std::ranges::transform(m_edges, edges.begin(), [&](const auto& ends) {
            return std::pair(nodeOf(ends.first), nodeOf(ends.second));
        });
        return edges;
    }

private:
    struct Column {
        std::string name;
        std::string usual;
        bool isUsed = false;
    };

    void declare(bool isOfNodes, std::string_view key, std::string_view name)
    {
        m_declared = isOfNodes ? countOf(m_columns) : 0;
        if (m_declared > mostColumns)
            throw InputError(
                std::format("{} declares over {} attributes. Keep fewer.", m_name, withCommas(mostColumns)));
        if (isOfNodes) {
            m_columnsOfKeys[std::string(key)] = m_declared;
            m_columns.push_back({std::string(name.empty() ? key : name)});
        }
    }

    void setValue(std::string_view key, std::string_view value)
    {
        const auto column = m_columnsOfKeys.find(key);
        if (!m_owners.empty() && m_owners.back() >= 0 && column != m_columnsOfKeys.end()) {
            m_nodes[m_owners.back()][column->second] = value;
            m_columns[column->second].isUsed = true;
        }
    }

    /// Gephi also saves how it drew each node.
    std::vector<int> shownColumns() const
    {
        const std::vector<std::string> drawing{"r", "g", "b", "size", "x", "y", "z"};
        const bool isDrawn = std::ranges::all_of(std::span(drawing).first(4), [&](const std::string& name) {
            return std::ranges::count(m_columns, name, &Column::name) > 0;
        });
        return filtered(indicesUpTo(countOf(m_columns)), [&](int index) {
            const Column& column = m_columns[index];
            return (column.isUsed || !column.usual.empty()) &&
                   (!isDrawn || std::ranges::count(drawing, column.name) == 0) &&
                   (index == 0 || lowerCase(column.name) != "node");
        });
    }

    std::string m_name;
    std::vector<Column> m_columns{{"node", "", true}};
    std::map<std::string, int, std::less<>> m_columnsOfKeys;
    std::vector<std::map<int, std::string>> m_nodes; ///< each one's values, by column
    std::vector<std::pair<std::string, std::string>> m_edges;
    std::vector<int> m_owners; ///< the open nodes, with −1 for an edge or a graph
    std::string m_dataKey;
    int m_declared = 0; ///< the column that a default would be of
    bool m_declaresNodes = false;
};

} // namespace

GraphDraft readXmlGraph(const std::filesystem::path& path, const ImportOptions& options)
{
    const std::string name = fileNameOf(path);
    XmlGraph graph(name);
    walkXml(name, bytesOf(path), std::bind_front(&XmlGraph::open, &graph),
            std::bind_front(&XmlGraph::close, &graph));
    GraphDraft draft{.layout = lowerCase(path.extension().string()) == ".gexf" ? "GEXF" : "GraphML",
                     .files = {path}};
    readNodes(InputTable::ofText("the node table of " + name, graph.nodeTable(), {"node"}), options, draft);
    draft.edges = graph.edgesAmong(draft.ids);
    return draft;
}

} // namespace lockstep
