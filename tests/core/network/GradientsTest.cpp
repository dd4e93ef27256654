// Every gradient that a network follows, against finite differences.

#include "core/baselines/LinkErrors.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/ocgnn/Anchor.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"

namespace gradients_test {

using namespace lockstep;

namespace {

constexpr int nodeCount = 12;

Matrix noise(int rows, int columns, std::uint64_t seed)
{
    RandomStream random{RandomKey(seed)};
    Matrix values(rows, columns);
    std::ranges::generate(values.values, [&] { return random.uniform(-1.0F, 1.0F); });
    return values;
}

/// With a repeated edge, a loop and a node by itself.
AttributedGraph smallGraph(bool isSparse)
{
    AttributedGraph graph{plantedGraph(nodeCount - 1, 4, 0).edges, noise(nodeCount, isSparse ? 14 : 5, 2)};
    graph.edges.insert(graph.edges.end(), {graph.edges.front(), {3, 3}});
    for (int index = 0; isSparse && index < countOf(graph.features.values); ++index)
        graph.features.values[index] *= index % 9 == 0 ? 1 : 0;
    return graph;
}

double dot(const Matrix& a, const Matrix& b)
{
    return std::transform_reduce(a.values.begin(), a.values.end(), b.values.begin(), 0.0);
}

/// A ReLU or a maximum may bend on one side of a point, and then the slope on the other side counts.
void verifyGradient(Matrix point, const Matrix& gradient, const std::function<double(const Matrix&)>& loss)
{
    constexpr float step = 1e-3F;
    const double here = loss(point);
    const double size = std::sqrt(dot(gradient, gradient) / countOf(gradient.values));
    QCOMPARE_GT(size, 1e-3);
    for (int index = 0; index < countOf(point.values); ++index) {
        const float value = point.values[index];
        const auto slopeOver = [&](float change) {
            point.values[index] = value + change;
            return (loss(point) - here) / (point.values[index] - value);
        };
        const double right = slopeOver(step);
        const double left = slopeOver(-step);
        point.values[index] = value;
        const double claimed = gradient.values[index];
        const double error = std::min(
            {std::abs(left - claimed), std::abs(right - claimed), std::abs((left + right) / 2 - claimed)});
        QCOMPARE_LT(error, 0.02 * size + 1e-3);
    }
    loss(point);
}

} // namespace

class GradientsTest : public QObject {
    Q_OBJECT

    CpuBackend m_backend;

private slots:
    void ofEveryWeight_data()
    {
        QTest::addColumn<int>("kind");
        QTest::addColumn<bool>("isSparse");
        QTest::addColumn<float>("dropout");
        for (int kind = 0; const char* name : {"linear", "biased", "convolution", "attention", "pooling"}) {
            QTest::addRow("%s", name) << kind << false << 0.0F;
            QTest::addRow("%s, sparse features", name) << kind << true << 0.0F;
            QTest::addRow("%s, dropout", name) << kind << false << 0.25F;
            ++kind;
        }
    }

    void ofEveryWeight()
    {
        QFETCH(const int, kind);
        QFETCH(const bool, isSparse);
        QFETCH(const float, dropout);
        Network network(m_backend, smallGraph(isSparse),
                        {static_cast<Architecture::Kind>(kind), {6, 5, 4}, dropout == 0, Mixing::Mean, 2},
                        RandomKey(3));
        const Buffer<int> epoch = m_backend.upload(std::vector{1});
        const auto embed = [&] {
            return m_backend.download(network.forward({dropout, RandomKey(4), epoch.data()}));
        };
        const Matrix direction = noise(nodeCount, embed().columns, 5);
        DeviceMatrix gradient = m_backend.upload(direction);
        network.backward(gradient);
        for (const auto& named : network.weights()) {
            Weight& weight = *named.second;
            verifyGradient(m_backend.download(weight.values), m_backend.download(weight.gradient),
                           [&](const Matrix& values) {
                               m_backend.copy(values.values, weight.values.values);
                               return dot(embed(), direction);
                           });
        }
    }

    void ofTheAnchor()
    {
        const std::vector<OneClassTask> tasks{{"first", between(0, 5)}, {"second", between(5, nodeCount)}};
        Anchor anchor(m_backend, tasks, nodeCount, 4);
        const Matrix point = noise(nodeCount, 4, 1);
        const Matrix direction = noise(nodeCount, 4, 2);
        const auto loss = [&](const Matrix& values) {
            return dot(m_backend.download(anchor.forward(m_backend.upload(values))), direction);
        };
        loss(point);
        DeviceMatrix gradient = m_backend.upload(direction);
        anchor.backward(gradient);
        verifyGradient(point, m_backend.download(gradient), loss);
    }

    void ofTheErrorInTheLinks()
    {
        const LinkErrors links(smallGraph(false));
        const std::vector<int> nodes{0, 3, 7, nodeCount - 1};
        const Matrix point = noise(nodeCount, 4, 1);
        verifyGradient(point, links.gradient(point, nodes, RandomKey(2)), [&](const Matrix& values) {
            std::vector<float> errors(nodeCount);
            links.measure(values, nodes, RandomKey(2), errors);
            return std::reduce(errors.begin(), errors.end(), 0.0) / countOf(nodes);
        });
    }
};

const Suite<GradientsTest> suite;

} // namespace gradients_test

#include "GradientsTest.moc"
