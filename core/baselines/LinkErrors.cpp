#include "core/baselines/LinkErrors.h"

#include "core/base/Parallel.h"

namespace lockstep {

/// Calls `visit(other, margin, weight)`. The margin is the logit of the right answer, and the weight is
/// negative for a stranger.
template <typename Visit>
void LinkErrors::forEachPair(const Matrix& embedding, int node, RandomKey key, Visit visit) const
{
    constexpr int draws = 32;
    const std::span<const int> linked =
        std::span(m_links.columns)
            .subspan(m_links.offsets[node], m_links.offsets[node + 1] - m_links.offsets[node]);
    const std::span<const float> own = embedding.row(node);
    const auto logitWith = [&](int other) {
        return std::transform_reduce(own.begin(), own.end(), embedding.row(other).begin(), 0.0F);
    };
    for (const int other : linked)
        visit(other, logitWith(other), 0.5F / static_cast<float>(linked.size()));
    for (int draw = 0; draw < draws; ++draw)
        if (const int other = key.below(area(node, draws) + draw, embedding.rows);
            !std::ranges::binary_search(linked, other))
            visit(other, -logitWith(other), -0.5F / draws);
}

void LinkErrors::measure(const Matrix& embedding, std::span<const int> nodes, RandomKey key,
                         std::vector<float>& errors) const
{
    parallelFor(countOf(nodes), 256, [&](int begin, int end) {
        for (const int node : nodes.subspan(begin, end - begin)) {
            errors[node] = 0;
            forEachPair(embedding, node, key, [&](int, float margin, float weight) {
                errors[node] +=
                    std::abs(weight) * (std::max(-margin, 0.0F) + std::log1p(std::exp(-std::abs(margin))));
            });
        }
    });
}

Matrix LinkErrors::gradient(const Matrix& embedding, std::span<const int> nodes, RandomKey key) const
{
    Matrix sum(embedding.rows, embedding.columns);
    for (const int node : nodes) {
        forEachPair(embedding, node, key, [&](int other, float margin, float weight) {
            const float slope = -weight / (1 + std::exp(margin)) / static_cast<float>(nodes.size());
            for (const auto& [to, from] : {std::pair(node, other), std::pair(other, node)})
                std::ranges::transform(sum.row(to), embedding.row(from), sum.row(to).begin(),
                                       [slope](float old, float z) { return old + slope * z; });
        });
    }
    return sum;
}

} // namespace lockstep
