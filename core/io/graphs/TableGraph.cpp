#include "core/base/Text.h"
#include "core/io/graphs/GraphDraft.h"
#include "core/io/graphs/NodeColumn.h"
#include "core/io/graphs/NodeTable.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/NodeIndex.h"

#include <cmath>

#include <format>
#include <set>

namespace lockstep {
namespace {

const InputTable::Names sourceNames{"source", "src", "from"};
const InputTable::Names targetNames{"target", "dst", "to"};

/// Numbers that could not be ids: some have a fraction or a sign, or many repeat.
bool isPlainlyFeature(const InputTable& table, int column)
{
    if (!isNumeric(table, column))
        return false;
    std::vector<std::string_view> cells(table.rows());
    for (int row = 0; row < table.rows(); ++row) {
        cells[row] = table.cell(row, column);
        if (const double number = numberInCell(cells[row]).value_or(0);
            number < 0 || number != std::floor(number))
            return true;
    }
    sortUnique(cells);
    return countOf(cells) < 0.9 * table.rows();
}

std::optional<int> findIdColumn(const InputTable& table)
{
    if (const std::optional<int> named = table.find(idNames))
        return named;
    if (table.columns() == 0 || table.find(labelNames) == 0 || table.find(partNames) == 0 ||
        isPlainlyFeature(table, 0))
        return std::nullopt;
    return 0;
}

/// Gephi's "Label" holds each node's name, or nothing, and is no class.
std::optional<int> findClassColumn(const InputTable& table)
{
    for (const std::string& name : labelNames) {
        const std::optional<int> column = table.find({name});
        std::vector<std::string_view> cells;
        for (int row = 0; column && row < table.rows(); ++row)
            if (!table.cell(row, *column).empty())
                cells.push_back(table.cell(row, *column));
        const std::size_t filled = cells.size();
        sortUnique(cells);
        // Fractions are no names either. They are refused later, as no classes.
        const bool areNames = cells.size() >= 8 && 2 * cells.size() > filled &&
                              !std::ranges::any_of(cells, [](std::string_view cell) {
                                  const double number = numberInCell(cell).value_or(0);
                                  return number != std::floor(number);
                              });
        if (filled > 0 && !areNames)
            return column;
    }
    return std::nullopt;
}

/// Whether a spreadsheet added the last row: its id says so, or it holds the sum of every column of numbers.
bool endsInSummary(const InputTable& table, int idColumn)
{
    const int last = table.rows() - 1;
    static const std::set<std::string> words{"average", "count", "grand total", "mean",
                                             "sum",     "total", "totals"};
    std::string word = lowerCase(table.cell(last, idColumn));
    std::erase(word, ':');
    int sums = 0;
    for (const int column : table.namedColumns()) {
        const std::optional<double> own = numberInCell(table.cell(last, column));
        double sum = 0;
        int terms = 0;
        for (int row = 0; own && row < last; ++row) {
            const double term = numberInCell(table.cell(row, column)).value_or(0);
            sum += term;
            terms += term != 0 ? 1 : 0;
        }
        if (own && column != idColumn && std::abs(sum - *own) > 1e-3 * std::abs(sum))
            return words.contains(word);
        sums += terms > 1 && sum != 0 ? 1 : 0;
    }
    return words.contains(word) || sums > 0;
}

/// Takes off the summary rows that no edge names.
void dropSummaries(InputTable& nodes, const InputTable& edges, GraphDraft& draft)
{
    const auto isLinked = [&](std::string_view id) {
        for (int row = 0; !id.empty() && row < edges.rows(); ++row)
            for (int column = 0; column < edges.columns(); ++column)
                if (edges.cell(row, column) == id)
                    return true;
        return false;
    };
    for (const std::optional<int> id = findIdColumn(nodes); id && nodes.rows() > 2 &&
                                                            endsInSummary(nodes, *id) &&
                                                            !isLinked(nodes.cell(nodes.rows() - 1, *id));) {
        draft.warnings.emplace_back(
            nodes.errorAt(nodes.rows() - 1, "sums the others up, and was left out.").what());
        nodes.dropLastRow();
    }
}

/// Pandas heads columns that have no names with 0, 1, 2, …. Read as a node, that would shift every other.
void requireClearTop(const InputTable& table)
{
    for (const int first : {0, 1}) {
        const int count = table.columns() - first;
        const auto isNumbered = [&](int place) {
            return table.cell(0, first + place) == std::to_string(place);
        };
        if (table.header().empty() && table.rows() > 0 && count > 2 &&
            std::ranges::all_of(indicesUpTo(count), isNumbered))
            throw table.errorAt(0, "counts 0, 1, 2, so it could be a header or a node. Start the file with "
                                   "names for its columns, such as id,f1,f2.");
    }
}

void readEdges(InputTable table, const std::string& nodesName, GraphDraft& draft)
{
    const NodeIndex index(draft.ids);
    const std::optional<int> source = table.find(sourceNames);
    const std::optional<int> target = table.find(targetNames);
    if (!(source && target) && !table.header().empty() && index.find(table.header().front()))
        table.takeHeaderAsRow();
    const std::vector<int> ends = source && target ? std::vector{*source, *target} : table.namedColumns();
    if (ends.size() < 2)
        throw InputError(table.name() +
                         " is not a table of edges. Each row needs the ids of two nodes, under the "
                         "names \"source\" and \"target\".");

    const auto nodeAt = [&](int row, int column) {
        if (const std::optional<int> node = index.find(table.id(row, column)))
            return *node;
        throw table.errorAt(
            row, std::format("names {}, which is no node of {}. Its ids look like {}. Add the node, or "
                             "remove the edge.",
                             inQuotes(table.cell(row, column)), nodesName, inQuotes(draft.ids.front())));
    };
    if (table.header().empty() && table.rows() > 0 && table.cell(0, 0) == "0" && table.cell(0, 1) == "1")
        draft.warnings.push_back("The first row of " + table.name() +
                                 ", 0 and 1, was read as an edge. If it is the header that pandas writes, "
                                 "make it \"source,target\".");
    draft.edges.resize(table.rows());
    for (int row = 0; row < table.rows(); ++row)
        draft.edges[row] = {nodeAt(row, ends[0]), nodeAt(row, ends[1])};
}

} // namespace

void readNodes(const InputTable& table, const ImportOptions& options, GraphDraft& draft)
{
    requireClearTop(table);
    const std::optional<int> id = findIdColumn(table);
    const std::optional<int> label = findClassColumn(table);
    const std::optional<int> part = table.find(partNames);
    // Lockstep's export of a log's graph, in which 0 is honest however few are.
    const bool exported = id == 0 && table.find({"id"}) == 1 && table.find({"role"}) == 2 && label == 3;
    if (exported && options.labels.empty())
        draft.normalClass = "0";

    draft.ids = id ? idsIn(table, *id) : rowNumbers(table.rows());
    if (!id)
        draft.warnings.push_back(table.name() + " has no column \"id\", so its nodes are numbered from 0.");
    else if (!table.find(idNames) && isNumeric(table, *id))
        draft.warnings.push_back(
            std::format("Column {} of {} was read as the ids. If it is a feature, add a column \"id\".",
                        columnInWords(table, *id), table.name()));

    // A second id or label may be a number, but must not pass for a feature.
    std::vector<int> reserved;
    for (const InputTable::Names& names : {idNames, labelNames, partNames})
        for (const std::string& name : names)
            reserved.push_back(table.find({name}).value_or(-1));
    std::vector<int> features;
    std::vector<std::string> leftOut;
    for (const int column : table.namedColumns()) {
        if (column == id || column == label || column == part || (exported && column < label))
            continue;
        if (std::ranges::count(reserved, column) == 0 && isNumeric(table, column))
            features.push_back(column);
        else
            leftOut.push_back(columnInWords(table, column));
    }
    draft.features = featuresIn(table, features, draft.ids);
    if (!table.header().empty())
        draft.featureNames = gather(table.header(), features);
    if (!leftOut.empty())
        draft.warnings.push_back(std::format("Left out {} of {}, not being numeric features: {}.",
                                             counted(countOf(leftOut), "column"), table.name(),
                                             shortened(listInWords(leftOut), 400)));

    if (label && options.labels.empty())
        draft.labels = labelsIn(table, *label);
    for (int row = 0; part && options.split.empty() && row < table.rows(); ++row)
        if (const std::optional<Part> found = partIn(table, row, *part))
            draft.parts[row] = *found;
}

GraphDraft readTableGraph(const std::filesystem::path& path, const ImportOptions& options)
{
    InputTable::Names names = idNames;
    append(names, partNames);
    append(names, labelNames);
    GraphDraft draft{.layout = "node and edge tables", .files = {path, options.edges}};
    InputTable nodes(path, options.encoding, names);
    names = sourceNames;
    append(names, targetNames);
    InputTable edges(options.edges, options.encoding, names);
    dropSummaries(nodes, edges, draft);
    readNodes(nodes, options, draft);
    readEdges(std::move(edges), fileNameOf(path), draft);
    return draft;
}

} // namespace lockstep
