#include "core/io/graphs/GraphReader.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/io/Inputs.h"
#include "core/io/graphs/Classes.h"
#include "core/io/graphs/NodeValues.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/NodeIndex.h"

#include <cmath>

#include <format>

namespace lockstep {
namespace {

using LayoutReader = GraphDraft (*)(const std::filesystem::path&, const ImportOptions&);

/// Null unless the file is of a kind that holds a whole graph.
LayoutReader readerFor(const std::filesystem::path& path)
{
    const std::string ending = lowerCase(path.extension().string());
    if (ending == ".npz")
        return readNpzGraph;
    if (ending == ".pt" || ending == ".pth" || lowerCase(path.filename().string()).ends_with(".pt.zip"))
        return readTorchGraph;
    if (ending == ".graphml" || ending == ".gexf")
        return readXmlGraph;
    if (ending == ".mat")
        return readMatGraph;
    if (ending == ".content" || ending == ".cites" || (ending == ".zip" && isLinqsZip(path)))
        return readLinqsGraph;
    return nullptr;
}

GraphDraft readDraft(const std::filesystem::path& path, const ImportOptions& options)
{
    if (options.heldGraph)
        return readHeldGraph(path, options);
    requireReadableFile(path);
    const LayoutReader reader = readerFor(path);
    if (reader && !options.edges.empty())
        throw InputError(fileNameOf(path) + " comes with its own edges. Leave out --edges.");
    if (!reader && options.edges.empty())
        throw InputError(
            fileNameOf(path) +
            " is not a whole graph, as .npz, .pt, .mat, .graphml and .gexf files are. If it is a "
            "table of nodes, name the table of edges with --edges FILE.");
    return (reader ? reader : readTableGraph)(path, options);
}

void requireFiniteFeatures(const ImportedGraph& graph, const std::string& name)
{
    for (int node = 0; node < graph.nodeCount(); ++node)
        for (int column = 0; column < graph.features.columns; ++column)
            if (const float value = graph.features(node, column); !std::isfinite(value))
                throw InputError(
                    std::format("In {}, column {} (from 0) of node {} is {}. Give every feature a "
                                "finite value.",
                                name, column, inQuotes(graph.ids[node]),
                                std::isnan(value) ? "NaN" : "infinite or too large"));
}

std::vector<std::pair<int, int>> undirected(std::vector<std::pair<int, int>> edges)
{
    std::erase_if(edges, [](const auto& edge) { return edge.first == edge.second; });
    for (auto& [first, second] : edges)
        if (first > second)
            std::swap(first, second);
    sortUnique(edges);
    return edges;
}

Source describe(GraphDraft draft, const ImportedGraph& graph, const std::string& name,
                const ImportOptions& options)
{
    for (const std::filesystem::path& path : {options.labels, options.split})
        if (!path.empty())
            draft.files.push_back(path);
    Source source{
        .name = name, .sha256 = sha256Of(draft.files, options), .warnings = std::move(draft.warnings)};
    source.settings = {{"layout", draft.layout},
                       {"normal class", graph.classes.empty() ? "" : graph.classNames[graph.normalClass]},
                       {"edges file", fileNameOf(options.edges)},
                       {"labels file", fileNameOf(options.labels)},
                       {"encoding", options.encoding}};
    std::erase_if(source.settings, [](const auto& setting) { return setting.second.empty(); });
    if (graph.edges.empty())
        source.warnings.emplace_back("The graph has no edges, so the models see each node's features alone.");
    return source;
}

} // namespace

bool isGraphInput(const std::filesystem::path& path, const ImportOptions& options)
{
    return options.heldGraph || !options.edges.empty() || !options.normalClass.empty() ||
           readerFor(path) != nullptr;
}

Dataset readGraph(const std::filesystem::path& path, const ImportOptions& options, const Progress& progress)
{
    const std::string name = fileNameOf(path);
    progress.checkpoint("Reading the graph", 0);
    GraphDraft draft = readDraft(path, options);

    progress.checkpoint("Reading the graph", 0.7);
    const auto graph = std::make_shared<ImportedGraph>();
    graph->ids = draft.ids.empty() ? rowNumbers(draft.features.rows) : std::move(draft.ids);
    graph->features = std::move(draft.features);
    graph->featureNames = std::move(draft.featureNames);
    graph->edges = undirected(std::move(draft.edges));
    if (const auto repeat = NodeIndex(graph->ids).firstRepeat())
        throw InputError(std::format("{} has the id {} twice. Give each node its own.", name,
                                     inQuotes(graph->ids[*repeat])));
    requireFiniteFeatures(*graph, name);

    Dataset dataset{.graph = graph};
    if (!options.labels.empty())
        draft.labels = readClasses(dataset, options);
    assignClasses(*graph, draft, options);
    if (!options.split.empty()) {
        attachSplit(dataset, options);
    } else if (!draft.parts.empty()) {
        requireNormalTraining(dataset, draft.parts, name);
        dataset.fixedParts = std::move(draft.parts);
    }

    progress.checkpoint("Reading the graph", 0.9);
    dataset.source = describe(std::move(draft), *graph, name, options);
    return dataset;
}

} // namespace lockstep
