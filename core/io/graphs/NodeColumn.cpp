#include "core/io/graphs/NodeColumn.h"

#include "core/base/Text.h"
#include "core/graph/Graph.h"
#include "core/io/graphs/GraphDraft.h"
#include "core/io/logs/LabelReader.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/NodeIndex.h"

#include <format>

namespace lockstep {
namespace {

const InputTable::Names entityNames{"seller",      "seller_id", "reviewer",
                                    "reviewer_id", "user_id",   "product_id"};

InputTable::Names headerNames(InputTable::Names valueNames)
{
    append(valueNames, idNames);
    append(valueNames, entityNames);
    return valueNames;
}

/// Lockstep's own tables have both a `node`, which counts from 0, and an `id`.
std::optional<int> findIdColumn(const InputTable& table, const Dataset& dataset, std::optional<Kind> chosen)
{
    // A column that is called just "id" may only number the rows, so it comes second.
    for (int column = 0; dataset.log && column < countOf(table.header()); ++column)
        if (const auto kind = kindOfColumn(table.header()[column], *dataset.log);
            kind && kind == chosen.value_or(*kind))
            return column;
    const std::optional<int> node = table.find({"node"});
    const std::optional<int> id = table.find({"id", "node_id", "nodeid"});
    if (!node || !id || dataset.log)
        return id ? id : node;
    const NodeIndex index(dataset.graph->ids);
    const bool idsAreKnown = std::ranges::all_of(
        indicesUpTo(table.rows()), [&](int row) { return index.find(table.cell(row, *id)).has_value(); });
    return idsAreKnown && dataset.graph->ids != rowNumbers(dataset.nodeCount()) ? id : node;
}

std::vector<int> findAmong(std::span<const std::string> ids, const InputTable& table, int column)
{
    const NodeIndex index(ids);
    std::vector<int> nodes(table.rows());
    for (int row = 0; row < table.rows(); ++row) {
        const std::optional<int> node = index.find(table.id(row, column));
        if (!node)
            throw table.errorAt(row,
                                std::format("names {}, which is no node of the graph. Its ids look like {}. "
                                            "Check that the files belong together.",
                                            inQuotes(table.cell(row, column)), inQuotes(ids.front())));
        nodes[row] = *node;
    }
    return nodes;
}

std::optional<Kind> roleAt(const InputTable& table, int row, std::optional<int> column, const ReviewLog& log)
{
    if (!column || table.cell(row, *column).empty())
        return std::nullopt;
    std::string role(table.cell(row, *column));
    if (role.ends_with('s'))
        role.pop_back();
    if (const std::optional<Kind> kind = kindOfColumn(role, log))
        return kind;
    throw table.errorAt(
        row, std::format("has the role {}. Use seller or reviewer.", inQuotes(table.cell(row, *column))));
}

std::vector<int> findInLog(const ReviewLog& log, const InputTable& table, int column,
                           std::optional<Kind> stated)
{
    if (!stated && !table.header().empty())
        stated = kindOfColumn(table.header()[column], log);
    const std::optional<int> roleColumn = table.find({"role"});
    const PerKind<NodeIndex> index{NodeIndex(log.sellerIds), NodeIndex(log.reviewerIds)};
    std::vector<int> nodes(table.rows());
    for (int row = 0; row < table.rows(); ++row) {
        const std::string_view id = table.id(row, column);
        const std::optional<Kind> role = roleAt(table, row, roleColumn, log);
        std::vector<Entity> matches;
        for (const Kind kind : allKinds)
            if (const auto found = index[kind].find(id); found && role.value_or(kind) == kind)
                matches.push_back({kind, *found});
        if (matches.empty())
            throw table.errorAt(
                row,
                std::format("names {}, which is no {} of the log. Check that the files belong together.",
                            inQuotes(id), role ? log.noun(*role) : log.noun(Kind::Seller) + " or reviewer"));
        if (matches.size() > 1 && !stated)
            throw whichKind(
                table
                    .errorAt(row, std::format(
                                      "names {}, which is both a {} and a reviewer, and there is no column "
                                      "\"role\". Which does the file mean?",
                                      inQuotes(id), log.noun(Kind::Seller)))
                    .what(),
                log);
        nodes[row] = log.nodeOf(matches.front().kind == stated ? matches.front() : matches.back());
    }
    return nodes;
}

bool isKnownId(const Dataset& dataset, const std::string& id)
{
    return std::ranges::any_of(indicesUpTo(dataset.nodeCount()),
                               [&](int node) { return dataset.nodeId(node) == id; });
}

} // namespace

std::optional<Part> partIn(const InputTable& table, int row, int column)
{
    static const std::map<std::string, Part> parts{
        {"train", Part::Training},   {"training", Part::Training},     {"val", Part::Validation},
        {"valid", Part::Validation}, {"validation", Part::Validation}, {"test", Part::HeldOut},
        {"held-out", Part::HeldOut}, {"held out", Part::HeldOut},      {"held_out", Part::HeldOut}};
    const std::string_view cell = table.cell(row, column);
    if (meansMissing(cell))
        return std::nullopt;
    if (const auto found = parts.find(lowerCase(cell)); found != parts.end())
        return found->second;
    throw table.errorAt(
        row, std::format("has the part {}. Use train, val or test, or leave it blank.", inQuotes(cell)));
}

NodeColumn::NodeColumn(const Dataset& dataset, const std::filesystem::path& path,
                       const ImportOptions& options, const InputTable::Names& valueNames)
    : m_table(path, options.encoding, headerNames(valueNames)), m_noun(valueNames.front())
{
    if (!m_table.header().empty() && !m_table.find(valueNames) &&
        isKnownId(dataset, m_table.header().front()))
        m_table.takeHeaderAsRow();
    if (m_table.columns() < 2 || m_table.rows() == 0)
        throw emptiness();

    const std::optional<Kind> chosen = chosenKind(options.labelsFor);
    const std::optional<int> named = m_table.find(valueNames);
    std::vector<int> others = filtered(m_table.namedColumns(), [&](int column) { return column != named; });
    // A pandas Series has its ids in a column without a name.
    const bool idsAreNamed = countOf(others) > (named ? 0 : 1);
    m_idColumn = findIdColumn(m_table, dataset, chosen)
                     .value_or(idsAreNamed  ? others.front()
                               : named == 0 ? 1
                                            : 0);
    std::erase_if(others,
                  [&](int column) { return column == m_idColumn || column == m_table.find({"role"}); });
    if (!named && others.size() != 1)
        throw InputError(std::format(
            R"(It is not clear which column of {0} holds the {1}s. Name the columns "id" and "{1}".)", name(),
            m_noun));
    m_valueColumn = named ? *named : others.front();

    if (!dataset.log)
        m_nodes = findAmong(dataset.graph->ids, m_table, m_idColumn);
    else if (m_idColumn == m_table.find({"node"}))
        m_nodes = findAmong(rowNumbers(dataset.nodeCount()), m_table, m_idColumn);
    else
        m_nodes = findInLog(*dataset.log, m_table, m_idColumn, chosen);
}

InputError NodeColumn::disagreementAt(int row) const
{
    return m_table.errorAt(row, std::format("gives {} another {} than an earlier row does. Keep one of them.",
                                            inQuotes(m_table.cell(row, m_idColumn)), m_noun));
}

InputError NodeColumn::emptiness() const
{
    return InputError(std::format("{0} has no {1}s. Each row needs an id and a {1}.", name(), m_noun));
}

} // namespace lockstep
