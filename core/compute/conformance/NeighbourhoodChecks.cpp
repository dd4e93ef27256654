// What layers do with a node's neighbours.

#include "core/compute/conformance/Trial.h"

namespace lockstep::conformance {
namespace {

constexpr int graphNodes = 601;

/// Symmetric and with every loop. Node 0 is a hub of several chunks, and the last has no neighbour but
/// itself.
SparseMatrix graphFor(Trial& trial)
{
    std::vector<SparseMatrix::Entry> entries;
    for (int node = 0; node < graphNodes; ++node) {
        entries.push_back({node, node});
        for (const int other : {node % 10 == 9 ? node : 0, trial.random().below(graphNodes - 1)})
            if (node < graphNodes - 1)
                entries.insert(entries.end(), {{node, other}, {other, node}});
    }
    return SparseMatrix::fromEntries(graphNodes, entries);
}

struct Pooling {
    SparseMatrix graph;
    Matrix values;
    Matrix bias;
    Expected pooled;
    std::vector<int> winners;

    Pooling(Trial& trial, int width)
        : graph(graphFor(trial)), values(trial.matrix(graphNodes, width)), bias(trial.matrix(1, width))
    {
        for (float& value : values.values) // so that there are ties
            value = std::round(8 * value) / 8;
        for (int node = 0; node < graphNodes; ++node) {
            for (int j = 0; j < width; ++j) {
                const int winner =
                    *std::max_element(graph.columns.begin() + graph.offsets[node],
                                      graph.columns.begin() + graph.offsets[node + 1],
                                      [&](int a, int b) { return values(a, j) < values(b, j); });
                pooled.push_back(std::max(double{values(winner, j)} + bias(0, j), 0.0));
                winners.push_back(pooled.back() > 0 ? winner : -1);
            }
        }
    }
};

void checkPool(Trial& trial)
{
    Backend& backend = trial.backend();
    for (const int width : {1, 77}) {
        const Pooling plain(trial, width);
        DeviceMatrix pooled = trial.junk(graphNodes, width);
        Buffer<int> winners = backend.zeros<int>(area(graphNodes, width));
        backend.pool(backend.upload(plain.graph), backend.upload(plain.values), backend.upload(plain.bias),
                     pooled, winners);
        trial.expect(pooled, plain.pooled);
        trial.expectExactly(winners, plain.winners);
    }
}

void checkPoolBackward(Trial& trial)
{
    constexpr int width = 77;
    Backend& backend = trial.backend();
    const Pooling plain(trial, width);
    const Matrix gradient = trial.gradient(graphNodes, width);
    Expected expected(gradient.values.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        if (plain.winners[i] >= 0)
            expected[area(plain.winners[i], width) + i % width] += gradient.values[i];
    DeviceMatrix actual = trial.junk(graphNodes, width);
    backend.poolBackward(backend.upload(plain.graph), backend.upload(plain.winners), backend.upload(gradient),
                         actual);
    trial.expect(actual, expected);
}

struct PlainAttention {
    Expected output;
    Expected valueGradient;
    Expected vectorGradient;

    PlainAttention(const SparseMatrix& graph, const Matrix& z, const Matrix& a, const Matrix& g, int heads)
        : output(z.values.size()), valueGradient(z.values.size()), vectorGradient(a.values.size())
    {
        const int width = z.columns / heads;
        for (int i = 0; i < graphNodes; ++i)
            for (int first = 0; first < z.columns; first += width)
                addHead(
                    {graph.columns.begin() + graph.offsets[i], graph.columns.begin() + graph.offsets[i + 1]},
                    i, first, first + width, z, a, g);
    }

    void addHead(std::span<const int> neighbours, int i, int first, int end, const Matrix& z, const Matrix& a,
                 const Matrix& g)
    {
        std::vector<double> logits(neighbours.size());
        std::vector<double> along(neighbours.size());
        const auto slope = [&](int n) { return logits[n] > 0 ? 1 : 0.2; };
        double total = 0;
        double mean = 0;
        for (int n = 0; n < countOf(neighbours); ++n) {
            for (int c = first; c < end; ++c) {
                logits[n] += double{a(0, c)} * z(i, c) + double{a(1, c)} * z(neighbours[n], c);
                along[n] += double{g(i, c)} * z(neighbours[n], c);
            }
            total += std::exp(slope(n) * logits[n]);
            mean += std::exp(slope(n) * logits[n]) * along[n];
        }
        for (int n = 0; n < countOf(neighbours); ++n) {
            const int j = neighbours[n];
            const double share = std::exp(slope(n) * logits[n]) / total;
            const double inLogit = share * (along[n] - mean / total) * slope(n);
            for (int c = first; c < end; ++c) {
                output[area(i, z.columns) + c] += share * z(j, c);
                valueGradient[area(j, z.columns) + c] += share * g(i, c) + inLogit * a(1, c);
                valueGradient[area(i, z.columns) + c] += inLogit * a(0, c);
                vectorGradient[c] += inLogit * z(i, c);
                vectorGradient[z.columns + c] += inLogit * z(j, c);
            }
        }
    }
};

template <bool Backward>
void checkAttention(Trial& trial)
{
    Backend& backend = trial.backend();
    for (const auto& [heads, width] : {std::pair{1, 37}, {3, 5}}) {
        const SparseMatrix graph = graphFor(trial);
        const Matrix values = trial.matrix(graphNodes, heads * width);
        const Matrix vectors = trial.matrix(2, heads * width);
        const Matrix gradient = trial.gradient(graphNodes, heads * width);
        const PlainAttention plain(graph, values, vectors, gradient, heads);

        const DeviceSparse onDevice = backend.upload(graph);
        Attention state = backend.attentionFor(graph, heads);
        DeviceMatrix output = trial.junk(graphNodes, heads * width);
        backend.attend(onDevice, backend.upload(values), backend.upload(vectors), state, output);
        trial.expect(output, plain.output);
        if (!Backward)
            continue;
        DeviceMatrix vectorGradient = trial.junk(2, heads * width);
        state.slopes = trial.junk(heads, countOf(graph.columns));
        state.termGradients = trial.junk(graphNodes, 2 * heads);
        backend.attendBackward(onDevice, backend.upload(values), backend.upload(vectors),
                               backend.upload(gradient), state, output, vectorGradient);
        trial.expect(output, plain.valueGradient);
        trial.expect(vectorGradient, plain.vectorGradient);
    }
}

} // namespace

std::vector<Check> neighbourhoodChecks()
{
    return {{"pool", checkPool},
            {"poolBackward", checkPoolBackward},
            {"attend", checkAttention<false>},
            {"attendBackward", checkAttention<true>}};
}

} // namespace lockstep::conformance
