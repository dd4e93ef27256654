#include "core/graph/Graph.h"

#include <cmath>

namespace lockstep {

Matrix scaled(Matrix features, Scaling scaling)
{
    const Scaler scaler(scaling, features);
    return scaler(std::move(features));
}

Scaler::Scaler(Scaling scaling, const Matrix& reference) : m_scaling(scaling)
{
    if (scaling != Scaling::Standard)
        return;
    means = columnMeans(reference);
    std::vector<double> squares(reference.columns);
    for (int row = 0; row < reference.rows; ++row)
        for (int column = 0; column < reference.columns; ++column)
            squares[column] += std::pow(reference(row, column) - means[column], 2);
    for (const double sum : squares)
        deviations.push_back(sum > 0 ? static_cast<float>(std::sqrt(sum / reference.rows)) : 1);
}

Matrix Scaler::operator()(Matrix features) const
{
    const Scaling scaling = m_scaling;
    for (int row = 0; row < features.rows; ++row)
        for (int column = 0; column < countOf(means); ++column)
            features(row, column) = (features(row, column) - means[column]) / deviations[column];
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

SparseMatrix neighbourMeans(const AttributedGraph& graph)
{
    const SparseMatrix looped = normalisedAdjacency(graph);
    SparseMatrix means;
    for (int node = 0; node < looped.size(); ++node) {
        const int degree = looped.offsets[node + 1] - looped.offsets[node] - 1;
        for (int entry = looped.offsets[node]; entry < looped.offsets[node + 1]; ++entry)
            if (looped.columns[entry] != node || degree == 0)
                means.columns.push_back(looped.columns[entry]);
        means.values.resize(means.columns.size(), 1 / static_cast<float>(std::max(degree, 1)));
        means.offsets.push_back(countOf(means.columns));
    }
    return means;
}

std::vector<int> degreesOf(const SparseMatrix& means)
{
    std::vector<int> degrees(means.size());
    for (int node = 0; node < means.size(); ++node)
        degrees[node] =
            means.columns[means.offsets[node]] == node ? 0 : means.offsets[node + 1] - means.offsets[node];
    return degrees;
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
