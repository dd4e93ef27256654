#pragma once

#include "core/base/Random.h"
#include "core/base/Sequences.h"
#include "core/graph/Graph.h"
#include "core/project/Project.h"

#include <numeric>

namespace lockstep {

inline std::vector<int> between(int begin, int end)
{
    std::vector<int> nodes(end - begin);
    std::iota(nodes.begin(), nodes.end(), begin);
    return nodes;
}

/// The first nodes are anomalies. They link to each other, and are `shift` higher in three quiet features,
/// which an untrained network loses among the noisy rest.
inline AttributedGraph plantedGraph(int nodes, int anomalies, double shift)
{
    RandomStream random{RandomKey(1)};
    AttributedGraph graph{.features = Matrix(nodes, 10)};
    for (int node = 0; node < nodes; ++node) {
        const bool anomalous = node < anomalies;
        for (int link = 0; link < 2; ++link)
            graph.edges.emplace_back(node, anomalous ? random.below(anomalies)
                                                     : anomalies + random.below(nodes - anomalies));
        for (int j = 0; j < graph.features.columns; ++j)
            graph.features(node, j) = static_cast<float>(j >= 3 ? random.normal() : anomalous ? shift : 0);
    }
    return graph;
}

/// The same as if it had been imported, with the ids n0, n1, ….
inline Dataset plantedDataset(int nodes = 200, int anomalies = 60)
{
    const AttributedGraph planted = plantedGraph(nodes, anomalies, 1);
    ImportedGraph graph{{.features = planted.features}, {}, {}, {"odd", "plain"}, {}, 1};
    for (const auto& [a, b] : planted.edges)
        if (a != b)
            graph.edges.emplace_back(std::min(a, b), std::max(a, b));
    sortUnique(graph.edges);
    for (int node = 0; node < nodes; ++node) {
        graph.ids.push_back('n' + std::to_string(node));
        graph.classes.push_back(node < anomalies ? 0 : 1);
    }
    return {.source = {.name = "graph.npz"},
            .graph = std::make_shared<const ImportedGraph>(std::move(graph))};
}

} // namespace lockstep
