#pragma once

// This file defines the graph that the networks train on, builds it from a review log, and scales its
// features and its adjacency matrix.

#include "core/base/Matrix.h"
#include "core/graph/Features.h"

namespace lockstep {

/// An undirected graph with a row of features per node.
struct AttributedGraph {
    std::vector<std::pair<int, int>> edges; ///< in either direction; repeats count once
    Matrix features;

    int nodeCount() const { return features.rows; }
};

/// A graph as a researcher brought it. Its edges are sorted, each with the lower node first,
/// without loops or repeats.
struct ImportedGraph : AttributedGraph {
    std::vector<std::string> ids;          ///< all different, in the order of the file
    std::vector<std::string> featureNames; ///< empty if the file has none
    std::vector<std::string> classNames;
    std::vector<int> classes; ///< for each node, or −1; empty without labels
    int normalClass = -1;     ///< every other class is anomalous

    /// "x1" for the first of those without names.
    std::string featureName(int column) const
    {
        return featureNames.empty() ? "x" + std::to_string(column + 1) : featureNames[column];
    }
};

/// How a model scales the features first.
enum class Scaling {
    Raw,
    Sum,      ///< each row's sizes add up to 1
    Unit,     ///< each row has length 1
    Standard, ///< each column has mean 0 and variance 1
};

Matrix scaled(Matrix features, Scaling scaling);

/// Scales any features as it does the ones that it was made from.
class Scaler {
public:
    Scaler(Scaling scaling, const Matrix& reference);

    Matrix operator()(Matrix features) const;
    AttributedGraph operator()(const AttributedGraph& graph) const
    {
        return {graph.edges, (*this)(graph.features)};
    }

    // Of each column, if it standardises them. A constant one has a deviation of 1.
    std::vector<float> means;
    std::vector<float> deviations;

private:
    Scaling m_scaling;
};

/// Â = D^(−½) (A + I) D^(−½), with one self-loop per node (Eq. 5 of the OCGNN paper).
SparseMatrix normalisedAdjacency(const AttributedGraph& graph);

/// Takes the mean of each node's neighbours. One that has none is its own.
SparseMatrix neighbourMeans(const AttributedGraph& graph);
/// The neighbours of each node, given that matrix.
std::vector<int> degreesOf(const SparseMatrix& means);

/// The graph that joins each seller to its reviewers. Each kind has its own columns, zero in the other
/// kind's rows: a constant 1, then its features from −1 to 1.
AttributedGraph sellerReviewerGraph(const ReviewLog& log, const PerKind<std::vector<Feature>>& features);

/// Of those columns: "seller", "seller: share of top ratings", ….
std::vector<std::string> columnNames(const PerKind<std::vector<Feature>>& features);

} // namespace lockstep
