#include "core/graph/Graph.h"

#include <cmath>

namespace lockstep {

Matrix scaled(Matrix features, Scaling scaling)
{
    if (scaling == Scaling::Standard) {
        const std::vector<float> means = columnMeans(features);
        std::vector<double> squares(features.columns);
        for (int row = 0; row < features.rows; ++row)
            for (int column = 0; column < features.columns; ++column)
                squares[column] += std::pow(features(row, column) -= means[column], 2);
        for (int row = 0; row < features.rows; ++row)
            for (int column = 0; column < features.columns; ++column)
                if (squares[column] > 0)
                    features(row, column) /= static_cast<float>(std::sqrt(squares[column] / features.rows));
    }
    for (int row = 0; (scaling == Scaling::Sum || scaling == Scaling::Unit) && row < features.rows; ++row) {
        double size = 0;
        for (const double value : features.row(row))
            size += scaling == Scaling::Sum ? std::abs(value) : value * value;
        size = scaling == Scaling::Sum ? size : std::sqrt(size);
        for (float& value : features.row(row))
            value = size > 0 ? static_cast<float>(value / size) : 0;
    }
    return features;
}

SparseMatrix normalisedAdjacency(const AttributedGraph& graph)
{
    std::vector<SparseMatrix::Entry> entries;
    entries.reserve(2 * graph.edges.size() + graph.nodeCount());
    for (int node = 0; node < graph.nodeCount(); ++node)
        entries.push_back({node, node});
    for (const auto& [a, b] : graph.edges) {
        entries.push_back({a, b});
        entries.push_back({b, a});
    }

    SparseMatrix matrix = SparseMatrix::fromEntries(graph.nodeCount(), std::move(entries));
    const auto degree = [&](int node) {
        return static_cast<float>(matrix.offsets[node + 1] - matrix.offsets[node]);
    };
    for (int node = 0; node < matrix.size(); ++node)
        for (int entry = matrix.offsets[node]; entry < matrix.offsets[node + 1]; ++entry)
            matrix.values[entry] = 1 / std::sqrt(degree(node) * degree(matrix.columns[entry]));
    return matrix;
}

AttributedGraph sellerReviewerGraph(const ReviewLog& log, const PerKind<std::vector<Feature>>& features)
{
    AttributedGraph graph;
    graph.edges.reserve(log.size());
    for (int review = 0; review < log.size(); ++review)
        graph.edges.emplace_back(log.nodeOf({Kind::Seller, log.seller[review]}),
                                 log.nodeOf({Kind::Reviewer, log.reviewer[review]}));

    graph.features = Matrix(log.nodeCount(), countOf(features.sellers) + countOf(features.reviewers) + 2);
    for (int node = 0; node < log.nodeCount(); ++node) {
        const Entity entity = log.entityOf(node);
        int column = entity.kind == Kind::Seller ? 0 : countOf(features.sellers) + 1;
        graph.features(node, column++) = 1;
        for (const Feature& feature : features[entity.kind])
            graph.features(node, column++) = 2 * feature.ranks[entity.index] - 1;
    }
    return graph;
}

std::vector<std::string> columnNames(const PerKind<std::vector<Feature>>& features)
{
    std::vector<std::string> names;
    for (const Kind kind : allKinds) {
        const std::string noun = kind == Kind::Seller ? "seller" : "reviewer";
        names.push_back(noun);
        std::ranges::transform(features[kind], std::back_inserter(names),
                               [&](const Feature& feature) { return noun + ": " + feature.name; });
    }
    return names;
}

} // namespace lockstep
