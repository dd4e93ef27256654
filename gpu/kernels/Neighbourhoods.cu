// Every node gathers from its neighbours, also on the way back, so that no sum needs atomics.

#include "gpu/CudaBackend.h"
#include "gpu/kernels/Threads.cuh"

namespace lockstep::gpu {
namespace {

/// What the kernels of attention share. A warp works on one head of one node.
struct Heads {
    const int* offsets;
    const int* neighbours;
    const float* values;
    const float* vectors;
    float* terms;
    float* shares;
    int count;
    int columns;
    int entries;

    Heads(const DeviceSparse& graph, const DeviceMatrix& allValues, const DeviceMatrix& allVectors,
          Attention& state)
        : offsets(graph.offsets.data()),
          neighbours(graph.columns.data()),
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
    __device__ float logit(int node, int head, int entry) const
    {
        return terms[termsAt(node, head)] + terms[termsAt(neighbours[entry], head) + 1];
    }

    __device__ float dot(const float* first, const float* second, int lane) const
    {
        float sum = 0;
        for (int column = lane; column < width(); column += lanes)
            sum += first[column] * second[column];
        return acrossWarp(sum, Plus());
    }

    __device__ void setShares(int node, int head, int lane) const
    {
        const auto activated = [&](int entry) {
            return logit(node, head, entry) * Attention::slopeAt(logit(node, head, entry));
        };
        float* own = shares + area(head, entries);
        float largest = activated(offsets[node]);
        for (int entry = offsets[node] + lane; entry < offsets[node + 1]; entry += lanes)
            largest = Larger()(largest, activated(entry));
        largest = acrossWarp(largest, Larger());
        float sum = 0;
        for (int entry = offsets[node] + lane; entry < offsets[node + 1]; entry += lanes)
            sum += own[entry] = expf(activated(entry) - largest);
        sum = acrossWarp(sum, Plus());
        for (int entry = offsets[node] + lane; entry < offsets[node + 1]; entry += lanes)
            own[entry] /= sum;
    }
};

/// The nodes are summed in so many stretches, each by its own threads.
constexpr int stretches = 256;

} // namespace

void CudaBackend::pool(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& bias,
                       DeviceMatrix& pooled, Buffer<int>& winners)
{
    const int width = values.columns;
    const int* offsets = graph.offsets.data();
    const int* neighbours = graph.columns.data();
    const float* x = values.row(0);
    const float* b = bias.row(0);
    float* out = pooled.row(0);
    int* won = winners.data();
    forEach(m_stream, values.values.size(), [=] __device__(std::size_t i) {
        const std::size_t node = i / width;
        const std::size_t column = i % width;
        int winner = neighbours[offsets[node]];
        float largest = x[area(winner, width) + column];
        for (int entry = offsets[node] + 1; entry < offsets[node + 1]; ++entry) {
            if (const float value = x[area(neighbours[entry], width) + column]; value > largest) {
                largest = value;
                winner = neighbours[entry];
            }
        }
        largest += b[column];
        out[i] = largest <= 0 ? 0 : largest;
        won[i] = largest <= 0 ? -1 : winner;
    });
}

void CudaBackend::poolBackward(const DeviceSparse& graph, const Buffer<int>& winners,
                               const DeviceMatrix& gradient, DeviceMatrix& valueGradient)
{
    const int width = gradient.columns;
    const int* offsets = graph.offsets.data();
    const int* neighbours = graph.columns.data();
    const int* won = winners.data();
    const float* g = gradient.row(0);
    float* out = valueGradient.row(0);
    forEach(m_stream, gradient.values.size(), [=] __device__(std::size_t i) {
        const auto node = static_cast<int>(i / width);
        float sum = 0;
        for (int entry = offsets[node]; entry < offsets[node + 1]; ++entry)
            if (const std::size_t there = area(neighbours[entry], width) + i % width; won[there] == node)
                sum += g[there];
        out[i] = sum;
    });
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
    forEachOnWarp(m_stream, area(values.rows, heads.count), [=] __device__(int index, int lane) {
        const int node = index / heads.count;
        const int head = index % heads.count;
        heads.setShares(node, head, lane);
        __syncwarp();
        for (int column = lane; column < heads.width(); column += lanes) {
            float sum = 0;
            for (int entry = heads.offsets[node]; entry < heads.offsets[node + 1]; ++entry)
                sum += heads.shares[area(head, heads.entries) + entry] *
                       heads.values[heads.at(heads.neighbours[entry], head) + column];
            out[heads.at(node, head) + column] = sum;
        }
    });
}

void CudaBackend::attendBackward(const DeviceSparse& graph, const DeviceMatrix& values,
                                 const DeviceMatrix& vectors, const DeviceMatrix& gradient, Attention& state,
                                 DeviceMatrix& valueGradient, DeviceMatrix& vectorGradient)
{
    const Heads heads(graph, values, vectors, state);
    const int nodes = values.rows;
    const int* mirrors = state.mirrors.data();
    const float* g = gradient.row(0);
    float* allSlopes = state.slopes.row(0);
    float* termGradients = state.termGradients.row(0);
    float* out = valueGradient.row(0);
    forEachOnWarp(m_stream, area(nodes, heads.count), [=] __device__(int index, int lane) {
        const int node = index / heads.count;
        const int head = index % heads.count;
        const float* shares = heads.shares + area(head, heads.entries);
        float* slopes = allSlopes + area(head, heads.entries);
        float mean = 0;
        for (int entry = heads.offsets[node]; entry < heads.offsets[node + 1]; ++entry) {
            const float along = heads.dot(g + heads.at(node, head),
                                          heads.values + heads.at(heads.neighbours[entry], head), lane);
            mean += shares[entry] * along;
            if ((entry - heads.offsets[node]) % lanes == lane) // the lane that reads it below
                slopes[entry] = along;
        }
        float sum = 0;
        for (int entry = heads.offsets[node] + lane; entry < heads.offsets[node + 1]; entry += lanes)
            sum += slopes[entry] =
                shares[entry] * (slopes[entry] - mean) * Attention::slopeAt(heads.logit(node, head, entry));
        sum = acrossWarp(sum, Plus());
        if (lane == 0)
            termGradients[heads.termsAt(node, head)] = sum;
    });
    forEachOnWarp(m_stream, area(nodes, heads.count), [=] __device__(int index, int lane) {
        const int node = index / heads.count;
        const int head = index % heads.count;
        const float own = termGradients[heads.termsAt(node, head)];
        float asNeighbour = 0;
        for (int entry = heads.offsets[node] + lane; entry < heads.offsets[node + 1]; entry += lanes)
            asNeighbour += allSlopes[area(head, heads.entries) + mirrors[entry]];
        asNeighbour = acrossWarp(asNeighbour, Plus());
        if (lane == 0)
            termGradients[heads.termsAt(node, head) + 1] = asNeighbour;
        for (int column = lane; column < heads.width(); column += lanes) {
            float sum = own * heads.vectors[heads.at(0, head) + column] +
                        asNeighbour * heads.vectors[heads.at(1, head) + column];
            for (int entry = heads.offsets[node]; entry < heads.offsets[node + 1]; ++entry)
                sum += heads.shares[area(head, heads.entries) + mirrors[entry]] *
                       g[heads.at(heads.neighbours[entry], head) + column];
            out[heads.at(node, head) + column] = sum;
        }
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
