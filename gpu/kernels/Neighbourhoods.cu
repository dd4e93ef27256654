// Every node gathers from its neighbours, also on the way back, so that no sum needs atomics. A hub's
// neighbours are shared out in chunks.

#include "gpu/CudaBackend.h"
#include "gpu/kernels/Chunks.cuh"

namespace lockstep::gpu {
namespace {

Chunks chunksOf(const DeviceSparse& graph)
{
    constexpr int entriesPerChunk = 256;
    return {graph.offsets.data(), static_cast<int>(graph.columns.size()), entriesPerChunk};
}

/// A neighbour's value in one column.
struct Offer {
    float value;
    int neighbour;
};

struct FirstLargest {
    __device__ Offer operator()(Offer first, Offer later) const
    {
        return later.value > first.value ? later : first;
    }
};

/// What the kernels of attention share.
struct Heads {
    const int* neighbours;
    const int* mirrors;
    const float* values;
    const float* vectors;
    float* terms;
    float* shares;
    int count;
    int columns;
    int entries;

    Heads(const DeviceSparse& graph, const DeviceMatrix& allValues, const DeviceMatrix& allVectors,
          Attention& state)
        : neighbours(graph.columns.data()),
          mirrors(state.mirrors.data()),
          values(allValues.row(0)),
          vectors(allVectors.row(0)),
          terms(state.terms.row(0)),
          shares(state.shares.row(0)),
          count(state.heads()),
          columns(allValues.columns),
          entries(state.shares.columns)
    {
    }

    __device__ int width() const { return columns / count; }
    /// Where a head's part of a row starts.
    __device__ std::size_t at(int row, int head) const { return area(row, columns) + area(head, width()); }
    __device__ std::size_t termsAt(int node, int head) const
    {
        return area(node, 2 * count) + Attention::ownTerm(head);
    }
    /// In the shares, or in the slopes.
    __device__ std::size_t entryAt(int head, int entry) const { return area(head, entries) + entry; }
    /// The node whose row has this entry.
    __device__ int ownerOf(int entry) const { return neighbours[mirrors[entry]]; }

    __device__ float logit(int node, int head, int entry) const
    {
        return terms[termsAt(node, head)] + terms[termsAt(neighbours[entry], head) + 1];
    }
    __device__ float activated(int node, int head, int entry) const
    {
        return logit(node, head, entry) * Attention::slopeAt(logit(node, head, entry));
    }

    __device__ float dot(const float* first, const float* second, int lane) const
    {
        float sum = 0;
        for (int column = lane; column < width(); column += lanes)
            sum += first[column] * second[column];
        return acrossWarp(sum, Plus());
    }
};

/// The softmax over each node's entries. `room` has two floats for each node and head.
void setShares(Stream& stream, Chunks chunks, int nodes, const Heads& heads, float* room)
{
    foldRows<float>(
        stream, chunks, nodes, heads.count,
        [=] __device__(int node, int entry, int head) { return heads.activated(node, head, entry); },
        Larger(),
        [=] __device__(int node, int head, float largest) { room[heads.termsAt(node, head)] = largest; });
    foldRows<float>(
        stream, chunks, nodes, heads.count,
        [=] __device__(int node, int entry, int head) {
            return heads.shares[heads.entryAt(head, entry)] =
                       expf(heads.activated(node, head, entry) - room[heads.termsAt(node, head)]);
        },
        Plus(), [=] __device__(int node, int head, float sum) { room[heads.termsAt(node, head) + 1] = sum; });
    forEach(stream, area(heads.count, heads.entries), [=] __device__(std::size_t i) {
        const int node = heads.ownerOf(static_cast<int>(i % heads.entries));
        heads.shares[i] /= room[heads.termsAt(node, static_cast<int>(i / heads.entries)) + 1];
    });
}

/// Sets the gradient in each entry's logit, and then in each node's two terms.
void setSlopes(Stream& stream, Chunks chunks, int nodes, const Heads& heads, const float* gradient,
               Attention& state)
{
    float* slopes = state.slopes.row(0);
    float* termGradients = state.termGradients.row(0);
    forEachOnWarp(stream, area(1, heads.entries), [=] __device__(int entry, int lane) {
        for (int head = 0; head < heads.count; ++head)
            if (const float along = heads.dot(gradient + heads.at(heads.ownerOf(entry), head),
                                              heads.values + heads.at(heads.neighbours[entry], head), lane);
                lane == 0)
                slopes[heads.entryAt(head, entry)] = along;
    });
    // For now, a node's own term holds the mean of those.
    foldRows<float>(
        stream, chunks, nodes, heads.count,
        [=] __device__(int, int entry, int head) {
            return heads.shares[heads.entryAt(head, entry)] * slopes[heads.entryAt(head, entry)];
        },
        Plus(),
        [=] __device__(int node, int head, float mean) { termGradients[heads.termsAt(node, head)] = mean; });
    forEach(stream, area(heads.count, heads.entries), [=] __device__(std::size_t i) {
        const auto head = static_cast<int>(i / heads.entries);
        const auto entry = static_cast<int>(i % heads.entries);
        const int node = heads.ownerOf(entry);
        slopes[i] = heads.shares[i] * (slopes[i] - termGradients[heads.termsAt(node, head)]) *
                    Attention::slopeAt(heads.logit(node, head, entry));
    });
    foldRows<float>(
        stream, chunks, nodes, 2 * heads.count,
        [=] __device__(int, int entry, int term) {
            const bool isOwn = term == Attention::ownTerm(term / 2);
            return slopes[heads.entryAt(term / 2, isOwn ? entry : heads.mirrors[entry])];
        },
        Plus(),
        [=] __device__(int node, int term, float sum) {
            termGradients[heads.termsAt(node, 0) + term] = sum;
        });
}

/// The nodes are summed in so many stretches, each by its own threads.
constexpr int stretches = 256;

} // namespace

void CudaBackend::pool(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& bias,
                       DeviceMatrix& pooled, Buffer<int>& winners)
{
    const int width = values.columns;
    const int* neighbours = graph.columns.data();
    const float* x = values.row(0);
    const float* b = bias.row(0);
    float* out = pooled.row(0);
    int* won = winners.data();
    foldRows<Offer>(
        m_stream, chunksOf(graph), graph.size(), width,
        [=] __device__(int, int entry, int column) {
            return Offer{x[area(neighbours[entry], width) + column], neighbours[entry]};
        },
        FirstLargest(),
        [=] __device__(int node, int column, Offer best) {
            const float largest = best.value + b[column];
            out[area(node, width) + column] = largest <= 0 ? 0 : largest;
            won[area(node, width) + column] = largest <= 0 ? -1 : best.neighbour;
        });
}

void CudaBackend::poolBackward(const DeviceSparse& graph, const Buffer<int>& winners,
                               const DeviceMatrix& gradient, DeviceMatrix& valueGradient)
{
    const int width = gradient.columns;
    const int* neighbours = graph.columns.data();
    const int* won = winners.data();
    const float* g = gradient.row(0);
    float* out = valueGradient.row(0);
    foldRows<float>(
        m_stream, chunksOf(graph), graph.size(), width,
        [=] __device__(int node, int entry, int column) {
            const std::size_t there = area(neighbours[entry], width) + column;
            return won[there] == node ? g[there] : 0.0F;
        },
        Plus(), [=] __device__(int node, int column, float sum) { out[area(node, width) + column] = sum; });
}

void CudaBackend::attend(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& vectors,
                         Attention& state, DeviceMatrix& output)
{
    const Heads heads(graph, values, vectors, state);
    float* out = output.row(0);
    forEachOnWarp(m_stream, area(values.rows, heads.count), [=] __device__(int index, int lane) {
        const int node = index / heads.count;
        const int head = index % heads.count;
        for (int which = 0; which < 2; ++which)
            if (const float term = heads.dot(heads.values + heads.at(node, head),
                                             heads.vectors + heads.at(which, head), lane);
                lane == 0)
                heads.terms[heads.termsAt(node, head) + which] = term;
    });
    setShares(m_stream, chunksOf(graph), values.rows, heads,
              state.termGradients.row(0)); // idle until the way back
    foldRows<float>(
        m_stream, chunksOf(graph), values.rows, heads.columns,
        [=] __device__(int, int entry, int column) {
            return heads.shares[heads.entryAt(column / heads.width(), entry)] *
                   heads.values[area(heads.neighbours[entry], heads.columns) + column];
        },
        Plus(),
        [=] __device__(int node, int column, float sum) { out[area(node, heads.columns) + column] = sum; });
}

void CudaBackend::attendBackward(const DeviceSparse& graph, const DeviceMatrix& values,
                                 const DeviceMatrix& vectors, const DeviceMatrix& gradient, Attention& state,
                                 DeviceMatrix& valueGradient, DeviceMatrix& vectorGradient)
{
    const Heads heads(graph, values, vectors, state);
    const int nodes = values.rows;
    const float* g = gradient.row(0);
    const float* termGradients = state.termGradients.row(0);
    float* out = valueGradient.row(0);
    setSlopes(m_stream, chunksOf(graph), nodes, heads, g, state);
    foldRows<float>(
        m_stream, chunksOf(graph), nodes, heads.columns,
        [=] __device__(int, int entry, int column) {
            return heads.shares[heads.entryAt(column / heads.width(), heads.mirrors[entry])] *
                   g[area(heads.neighbours[entry], heads.columns) + column];
        },
        Plus(),
        [=] __device__(int node, int column, float sum) {
            const float* own = termGradients + heads.termsAt(node, column / heads.width());
            out[area(node, heads.columns) + column] =
                sum + own[0] * heads.vectors[column] + own[1] * heads.vectors[heads.columns + column];
        });

    const int size = 2 * heads.columns;
    auto* partials = m_stream.scratch<float>(Stream::Partials, area(stretches, size));
    float* totals = vectorGradient.row(0);
    forEach(m_stream, area(stretches, size), [=] __device__(std::size_t i) {
        const auto column = static_cast<int>(i % heads.columns);
        const std::size_t which = i % size / heads.columns;
        float sum = 0;
        for (auto node = static_cast<int>(i / size); node < nodes; node += stretches)
            sum += termGradients[heads.termsAt(node, column / heads.width()) + which] *
                   heads.values[area(node, heads.columns) + column];
        partials[i] = sum;
    });
    forEach(m_stream, area(1, size), [=] __device__(std::size_t i) {
        float sum = 0;
        for (int stretch = 0; stretch < stretches; ++stretch)
            sum += partials[area(stretch, size) + i];
        totals[i] = sum;
    });
}

} // namespace lockstep::gpu
