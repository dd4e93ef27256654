#pragma once

#include "core/base/Random.h"
#include "core/graph/Graph.h"

namespace lockstep {

/// This sampler gathers part of a graph that is too large to take whole: chosen nodes, each with a sample of
/// its neighbourhood (Hamilton et al. 2017). The graph must outlive it.
class SubgraphSampler {
public:
    static constexpr int mostNeighbours = 10;

    SubgraphSampler(const AttributedGraph& graph, int hops, RandomKey key);

    /// Adds the node, some of its neighbours, some of theirs, and so on.
    void choose(int node);
    int size() const { return countOf(m_nodes); }
    /// Its number in the subgraph, if it is there.
    int placeOf(int node) const { return m_places[node]; }
    AttributedGraph subgraph() const;
    void clear();

private:
    int visit(int node, int hops);

    const AttributedGraph& m_graph;
    SparseMatrix m_adjacency;
    int m_hops;
    RandomKey m_key;
    std::vector<int> m_places;
    std::vector<int> m_nodes;
    std::vector<int> m_reach; ///< by place, the hops that have been taken from it
    std::vector<std::pair<int, int>> m_edges;
};

} // namespace lockstep
