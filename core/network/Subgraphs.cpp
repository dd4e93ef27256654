#include "core/network/Subgraphs.h"

#include "core/compute/Operands.h"

#include <utility>

namespace lockstep {

SubgraphSampler::SubgraphSampler(const AttributedGraph& graph, int hops, RandomKey key)
    : m_graph(graph),
      m_adjacency(hops > 0 ? normalisedAdjacency(graph) : SparseMatrix()),
      m_hops(hops),
      m_key(key),
      m_places(graph.nodeCount(), -1)
{
}

void SubgraphSampler::choose(int node)
{
    visit(node, m_hops);
}

/// Returns its place. A node always samples the same neighbours, so neighbourhoods overlap as far as they
/// can.
int SubgraphSampler::visit(int node, int hops)
{
    if (m_places[node] < 0) {
        m_places[node] = size();
        m_nodes.push_back(node);
        m_reach.push_back(0);
    }
    const int place = m_places[node];
    if (hops <= m_reach[place])
        return place;
    const bool hasEdges = std::exchange(m_reach[place], hops) > 0;
    const int first = m_adjacency.offsets[node];
    const int count = m_adjacency.offsets[node + 1] - first;
    const Minibatch sample{mostNeighbours + 1, m_key}; // its own loop is among them
    for (int draw = 0; draw < sample.taken(count); ++draw)
        if (const int other = visit(m_adjacency.columns[first + sample.place(node, count, draw)], hops - 1);
            !hasEdges && other != place)
            m_edges.emplace_back(place, other);
    return place;
}

AttributedGraph SubgraphSampler::subgraph() const
{
    return {m_edges, rowsOf(m_graph.features, m_nodes)};
}

void SubgraphSampler::clear()
{
    for (const int node : std::exchange(m_nodes, {}))
        m_places[node] = -1;
    m_reach.clear();
    m_edges.clear();
}

} // namespace lockstep
