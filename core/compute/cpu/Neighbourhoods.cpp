#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/Rows.h"
#include "core/compute/cpu/simd/NetworkLoops.h"

#include <cmath>

namespace lockstep {
namespace {

constexpr int nodesPerBlock = 128;
constexpr std::array bothVectors{0, 1};

std::span<const int> neighboursOf(const DeviceSparse& graph, int node)
{
    const int* offsets = graph.offsets.data();
    return graph.columns.span().subspan(offsets[node], offsets[node + 1] - offsets[node]);
}

simd::Strip headOf(const DeviceMatrix& matrix, int head, int heads)
{
    const int width = matrix.columns / heads;
    return {matrix.row(0) + area(head, width), matrix.columns, width};
}

/// Before the leaky ReLU.
float logitOf(const Attention& state, int head, int node, int neighbour)
{
    return state.terms.row(node)[Attention::ownTerm(head)] +
           state.terms.row(neighbour)[Attention::neighbourTerm(head)];
}

void setShares(const DeviceSparse& graph, int head, int node, Attention& state)
{
    const std::span<const int> neighbours = neighboursOf(graph, node);
    const std::span shares(state.shares.row(head) + graph.offsets.data()[node], neighbours.size());
    std::ranges::transform(neighbours, shares.begin(), [&](int neighbour) {
        const float logit = logitOf(state, head, node, neighbour);
        return logit * Attention::slopeAt(logit);
    });
    const float largest = std::ranges::max(shares);
    float sum = 0;
    for (float& share : shares)
        sum += share = std::exp(share - largest);
    for (float& share : shares)
        share /= sum;
}

/// Sets the gradient in each of the node's logits, and returns their sum.
float setSlopes(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& gradient, int head,
                int node, Attention& state)
{
    const std::span<const int> neighbours = neighboursOf(graph, node);
    const float* shares = state.shares.row(head) + graph.offsets.data()[node];
    float* slopes = state.slopes.row(head) + graph.offsets.data()[node];
    simd::dotRows(headOf(gradient, head, state.heads()).row(node), neighbours,
                  headOf(values, head, state.heads()), slopes);
    const float mean = std::inner_product(shares, shares + neighbours.size(), slopes, 0.0F);
    float sum = 0;
    for (int i = 0; i < countOf(neighbours); ++i)
        sum += slopes[i] =
            shares[i] * (slopes[i] - mean) * Attention::slopeAt(logitOf(state, head, node, neighbours[i]));
    return sum;
}

/// For one node and head, takes the gradients of its two terms on to its values and to the two vectors.
void passOnTerms(const float* termGradients, const float* values, const simd::Strip& vectors,
                 float* valueGradient, float* vectorGradient)
{
    for (const int which : bothVectors) {
        const float slope = termGradients[which];
        const float* vector = vectors.row(which);
        float* sum = vectorGradient + area(which, vectors.stride);
        for (int column = 0; column < vectors.width; ++column) {
            valueGradient[column] += slope * vector[column];
            sum[column] += slope * values[column];
        }
    }
}

} // namespace

void CpuBackend::pool(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& bias,
                      DeviceMatrix& pooled, Buffer<int>& winners)
{
    parallelFor(graph.size(), nodesPerBlock, [&](int begin, int end) {
        for (int node = begin; node < end; ++node)
            simd::poolRows(neighboursOf(graph, node), headOf(values, 0, 1), bias.row(0), pooled.row(node),
                           winners.data() + area(node, values.columns));
    });
}

void CpuBackend::poolBackward(const DeviceSparse& /*graph*/, const Buffer<int>& winners,
                              const DeviceMatrix& gradient, DeviceMatrix& valueGradient)
{
    const std::vector<int> nodes = nonZeroRows(gradient);
    clear(valueGradient);
    parallelFor(gradient.columns, std::max(32, blockCount(gradient.columns, 4)), [&](int begin, int end) {
        for (const int node : nodes) {
            const int* won = winners.data() + area(node, gradient.columns);
            const float* passed = gradient.row(node);
            for (int column = begin; column < end;
                 ++column) // without a branch, which would often be mispredicted
                valueGradient.row(won[column] < 0 ? node : won[column])[column] +=
                    passed[column] * static_cast<float>(won[column] >= 0);
        }
    });
}

void CpuBackend::attend(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& vectors,
                        Attention& state, DeviceMatrix& output)
{
    const int heads = state.heads();
    parallelFor(graph.size(), nodesPerBlock, [&](int begin, int end) {
        for (int node = begin; node < end; ++node)
            for (int head = 0; head < heads; ++head)
                simd::dotRows(headOf(values, head, heads).row(node), bothVectors,
                              headOf(vectors, head, heads), state.terms.row(node) + Attention::ownTerm(head));
    });
    parallelFor(graph.size(), nodesPerBlock, [&](int begin, int end) {
        for (int node = begin; node < end; ++node) {
            for (int head = 0; head < heads; ++head) {
                const simd::Strip own = headOf(values, head, heads);
                setShares(graph, head, node, state);
                simd::multiplySparseRows({graph.offsets.data(), graph.columns.data(), state.shares.row(head)},
                                         node, node + 1, own, output.row(0) + area(head, own.width),
                                         output.columns);
            }
        }
    });
}

void CpuBackend::attendBackward(const DeviceSparse& graph, const DeviceMatrix& values,
                                const DeviceMatrix& vectors, const DeviceMatrix& gradient, Attention& state,
                                DeviceMatrix& valueGradient, DeviceMatrix& vectorGradient)
{
    const int heads = state.heads();
    const std::vector<int> nodes = nonZeroRows(gradient);
    clear(state.termGradients);
    parallelFor(countOf(nodes), nodesPerBlock, [&](int begin, int end) {
        for (const int node : std::span(nodes).subspan(begin, end - begin))
            for (int head = 0; head < heads; ++head)
                state.termGradients.row(node)[Attention::ownTerm(head)] =
                    setSlopes(graph, values, gradient, head, node, state);
    });

    // Each node gathers from those that attended to it. It is among its own neighbours, so one without any
    // has no gradient.
    const KeptEntries kept(graph, placesAmong(nodes, graph.size()));
    std::vector<int> attenders(kept.entries.size());
    std::vector<float> shares(kept.entries.size());
    const int blockSize = std::max(nodesPerBlock, blockCount(graph.size(), 64));
    Matrix partial(blockCount(graph.size(), blockSize), 2 * values.columns);
    parallelFor(graph.size(), blockSize, [&](int begin, int end) {
        for (int node = begin; node < end; ++node) {
            if (kept.offsets[node] == kept.offsets[node + 1]) {
                std::fill_n(valueGradient.row(node), values.columns, 0.0F);
                continue;
            }
            for (int head = 0; head < heads; ++head) {
                float* terms = state.termGradients.row(node) + Attention::ownTerm(head);
                for (int at = kept.offsets[node]; at < kept.offsets[node + 1]; ++at) {
                    const int mirror = state.mirrors.data()[kept.entries[at]];
                    attenders[at] = graph.columns.data()[kept.entries[at]];
                    shares[at] = state.shares.row(head)[mirror];
                    terms[1] += state.slopes.row(head)[mirror];
                }
                const std::size_t first = area(head, values.columns / heads);
                simd::multiplySparseRows({kept.offsets.data(), attenders.data(), shares.data()}, node,
                                         node + 1, headOf(gradient, head, heads),
                                         valueGradient.row(0) + first, values.columns);
                passOnTerms(terms, values.row(node) + first, headOf(vectors, head, heads),
                            valueGradient.row(node) + first, partial.row(begin / blockSize).data() + first);
            }
        }
    });
    clear(vectorGradient);
    for (int block = 0; block < partial.rows; ++block)
        std::ranges::transform(vectorGradient.values.span(), partial.row(block), vectorGradient.row(0),
                               std::plus());
}

} // namespace lockstep
