#include "core/network/Layers.h"

namespace lockstep {
namespace {

/// The authors' library starts attention and pooling layers with the gain for a ReLU.
constexpr float reluGain = std::numbers::sqrt2_v<float>;

float biasLimit(int inputs)
{
    return 1 / std::sqrt(static_cast<float>(inputs));
}

class DenseLayer final : public Layer {
public:
    DenseLayer(Backend& device, Input from, int width, bool hasBias, RandomKey key)
        : Layer(device, std::move(from), width),
          m_weight(addGlorot(input().width(), width, key)),
          m_bias(hasBias ? &addWeight(1, width, 0, key) : nullptr),
          m_ones(device.upload(Matrix(input().rows(), 1, 1)))
    {
    }

    void forward() override
    {
        input().multiply(m_weight, output());
        if (m_bias != nullptr)
            backend().add(m_bias->values, 1, output());
    }

    void backward(const DeviceMatrix& gradient) override
    {
        input().backward(gradient, m_weight);
        if (m_bias != nullptr)
            backend().multiply(m_ones, gradient, Transposed::Left, m_bias->gradient);
    }

private:
    Weight& m_weight;
    Weight* m_bias;
    DeviceMatrix m_ones;
};

class ConvolutionLayer final : public Layer {
public:
    ConvolutionLayer(Backend& device, const Adjacency& graph, Input from, int width, RandomKey key)
        : Layer(device, std::move(from), width),
          m_graph(graph),
          m_weight(addGlorot(input().width(), width, key)),
          m_unmixed(perNode(width))
    {
    }

    void forward() override
    {
        input().multiply(m_weight, m_unmixed);
        backend().multiplySparse(m_graph.matrix, m_unmixed, output());
    }

    void backward(const DeviceMatrix& gradient) override
    {
        backend().multiplySparse(m_graph.transposed, gradient, m_unmixed);
        input().backward(m_unmixed, m_weight);
    }

private:
    const Adjacency& m_graph;
    Weight& m_weight;
    DeviceMatrix m_unmixed; ///< H W on the way forward, and its gradient on the way back
};

class AttentionLayer final : public Layer {
public:
    AttentionLayer(Backend& device, const Adjacency& graph, Input from, int width, int heads, RandomKey key)
        : Layer(device, std::move(from), heads * width),
          m_graph(graph.matrix),
          m_weight(addGlorot(input().width(), heads * width, key, reluGain)),
          m_vectors(addWeight(2, heads * width,
                              reluGain * std::sqrt(6 / static_cast<float>((heads + 1) * width)),
                              key.fork("vectors"))),
          m_values(perNode(heads * width)),
          m_valueGradient(perNode(heads * width)),
          m_state(device.attentionFor(graph.onHost, heads))
    {
    }

    void forward() override
    {
        input().multiply(m_weight, m_values);
        backend().attend(m_graph, m_values, m_vectors.values, m_state, output());
    }

    void backward(const DeviceMatrix& gradient) override
    {
        backend().attendBackward(m_graph, m_values, m_vectors.values, gradient, m_state, m_valueGradient,
                                 m_vectors.gradient);
        input().backward(m_valueGradient, m_weight);
    }

private:
    const DeviceSparse& m_graph;
    Weight& m_weight;
    Weight& m_vectors;
    DeviceMatrix m_values;
    DeviceMatrix m_valueGradient;
    Attention m_state;
};

class PoolingLayer final : public Layer {
public:
    PoolingLayer(Backend& device, const Adjacency& graph, Input from, int width, RandomKey key)
        : Layer(device, std::move(from), width),
          m_graph(graph.matrix),
          m_own(addGlorot(input().width(), width, key, reluGain)),
          m_others(addGlorot(input().width(), width, key.fork("others"), reluGain)),
          m_bias(addWeight(1, width, biasLimit(input().width()), key.fork("bias"))),
          m_pool(addGlorot(input().width(), input().width(), key.fork("pool"), reluGain)),
          m_poolBias(addWeight(1, input().width(), biasLimit(input().width()), key.fork("pool bias"))),
          m_offered(perNode(input().width())),
          m_pooled(perNode(input().width())),
          m_fromOthers(perNode(width)),
          m_ones(device.upload(Matrix(input().rows(), 1, 1))),
          m_winners(device.zeros<int>(m_pooled.values.size()))
    {
    }

    void forward() override
    {
        input().multiply(m_pool, m_offered);
        backend().pool(m_graph, m_offered, m_poolBias.values, m_pooled, m_winners);
        backend().multiply(m_pooled, m_others.values, Transposed::Neither, m_fromOthers);
        input().multiply(m_own, output());
        backend().add(m_fromOthers, 1, output());
        backend().add(m_bias.values, 1, output());
    }

    /// The two wide matrices take their own gradients, once they have served.
    void backward(const DeviceMatrix& gradient) override
    {
        backend().multiply(m_ones, gradient, Transposed::Left, m_bias.gradient);
        input().backward(gradient, m_own);
        backend().multiply(m_pooled, gradient, Transposed::Left, m_others.gradient);
        backend().multiply(gradient, m_others.values, Transposed::Right, m_pooled);
        backend().poolBackward(m_graph, m_winners, m_pooled, m_offered);
        backend().multiply(m_ones, m_offered, Transposed::Left, m_poolBias.gradient);
        input().backward(m_offered, m_pool, &m_pooled);
    }

private:
    const DeviceSparse& m_graph;
    Weight& m_own;
    Weight& m_others;
    Weight& m_bias;
    Weight& m_pool;
    Weight& m_poolBias;
    DeviceMatrix m_offered;
    DeviceMatrix m_pooled;
    DeviceMatrix m_fromOthers;
    DeviceMatrix m_ones;
    Buffer<int> m_winners;
};

} // namespace

LayerPointer denseLayer(Backend& backend, Input input, int width, bool hasBias, RandomKey key)
{
    return std::make_unique<DenseLayer>(backend, std::move(input), width, hasBias, key);
}

LayerPointer convolutionLayer(Backend& backend, const Adjacency& graph, Input input, int width, RandomKey key)
{
    return std::make_unique<ConvolutionLayer>(backend, graph, std::move(input), width, key);
}

LayerPointer attentionLayer(Backend& backend, const Adjacency& graph, Input input, int width, int heads,
                            RandomKey key)
{
    return std::make_unique<AttentionLayer>(backend, graph, std::move(input), width, heads, key);
}

LayerPointer poolingLayer(Backend& backend, const Adjacency& graph, Input input, int width, RandomKey key)
{
    return std::make_unique<PoolingLayer>(backend, graph, std::move(input), width, key);
}

} // namespace lockstep
