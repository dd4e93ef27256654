#include "core/base/Memory.h"
#include "core/graph/Graph.h"
#include "core/store/Records.h"

namespace lockstep {
namespace {

template <typename Graph, typename Visit>
void forEachGraphArray(Graph& graph, SparseMatrix& features, std::vector<int>& ends, Visit visit)
{
    visit("ids", graph.ids);
    visit("feature_names", graph.featureNames);
    visit("class_names", graph.classNames);
    visit("classes", graph.classes);
    visit("edges", ends);
    visit("features/offsets", features.offsets);
    visit("features/columns", features.columns);
    visit("features/values", features.values);
}

} // namespace

void writeGraph(SQLite::Database& database, const ImportedGraph& graph)
{
    Insert(database, "INSERT INTO graph VALUES (?, ?)")(graph.features.columns, graph.normalClass);
    SparseMatrix features = SparseMatrix::fromDense(graph.features);
    std::vector<int> ends;
    for (const auto& [first, second] : graph.edges)
        ends.insert(ends.end(), {first, second});
    Arrays arrays(database, "graph/");
    forEachGraphArray(graph, features, ends,
                      [&](const char* name, const auto& array) { arrays.write(name, array); });
}

std::shared_ptr<const ImportedGraph> readImportedGraph(SQLite::Database& database)
{
    constexpr std::size_t mostEntries = std::size_t{1} << 31U;
    std::shared_ptr<ImportedGraph> graph;
    int width = 0;
    forEachRow(database, "SELECT features, normal_class FROM graph", [&](ResultRow row) {
        graph = std::make_shared<ImportedGraph>();
        width = row.whole();
        graph->normalClass = row.whole();
    });
    if (!graph)
        return nullptr;
    SparseMatrix features;
    std::vector<int> ends;
    Arrays arrays(database, "graph/");
    forEachGraphArray(*graph, features, ends,
                      [&](const char* name, auto& array) { arrays.read(name, array); });
    const int nodes = countOf(graph->ids);
    expect(nodes > 0 && width > 0 && area(nodes, width) <= mostEntries && features.size() == nodes &&
               features.offsets.front() == 0 && std::ranges::is_sorted(features.offsets) &&
               features.offsets.back() == countOf(features.columns) &&
               features.values.size() == features.columns.size() && allBelow(features.columns, width) &&
               allFinite(features.values) &&
               (graph->featureNames.empty() || countOf(graph->featureNames) == width),
           "the graph's features do not fit its nodes");
    expect(ends.size() % 2 == 0 && allBelow(ends, nodes), "an edge refers to a node that is missing");
    const auto isClass = [&](int index) { return index >= -1 && index < countOf(graph->classNames); };
    expect((graph->classes.empty() || countOf(graph->classes) == nodes) &&
               std::ranges::all_of(graph->classes, isClass) && isClass(graph->normalClass),
           "the graph's classes do not fit its nodes");
    requireMemoryFor(static_cast<std::int64_t>(area(nodes, width) * sizeof(float)), "The project's graph",
                     "Open it on a larger computer.");
    graph->features = features.toDense(width);
    for (int at = 0; at < countOf(ends); at += 2)
        graph->edges.emplace_back(ends[at], ends[at + 1]);
    return graph;
}

} // namespace lockstep
