#pragma once

// A graph autoencoder predicts a link between nodes i and j as σ(z_i·z_j), from their embeddings (Kipf and
// Welling 2016). This file measures each node's error under that prediction, and gives its gradient.

#include "core/base/Random.h"
#include "core/graph/Graph.h"

namespace lockstep {

/// How badly σ(z_i·z_j) tells a node's links from other pairs: half the mean cross-entropy of its links and
/// its loop, and half that of some nodes drawn at random. Those stand in for the rest of an N × N matrix.
class LinkErrors {
public:
    explicit LinkErrors(const AttributedGraph& graph) : m_links(normalisedAdjacency(graph)) {}

    /// Sets these nodes' errors.
    void measure(const Matrix& embedding, std::span<const int> nodes, RandomKey key,
                 std::vector<float>& errors) const;
    /// Of the mean of these nodes' errors.
    Matrix gradient(const Matrix& embedding, std::span<const int> nodes, RandomKey key) const;

private:
    template <typename Visit>
    void forEachPair(const Matrix& embedding, int node, RandomKey key, Visit visit) const;

    SparseMatrix m_links;
};

} // namespace lockstep
