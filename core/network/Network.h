#pragma once

// A Network is a stack of layers that maps each node of a graph to an embedding. Starting from the features,
// each layer computes H ← dropout(ReLU(layer(H))), though the last may be linear. OCGNN and the autoencoders
// train it. Layers.h has each layer's formula and source.

#include "core/graph/Graph.h"
#include "core/network/Layers.h"

namespace lockstep {

using NamedWeights = std::map<std::string, Matrix>;

/// How a convolution mixes a node with its neighbours.
enum class Mixing {
    /// Half the node itself, half its neighbours' mean. Under the symmetric rule a hub's embedding grows with
    /// the root of its degree and drowns its own features, so that distance from the centre measures size.
    Mean,
    /// Â = D^(−½) (A + I) D^(−½), as in the paper.
    Symmetric,
};

SparseMatrix mixingMatrix(const AttributedGraph& graph, Mixing mixing);

struct Architecture {
    enum Kind { Linear, Biased, Convolution, Attention, Pooling };

    Kind kind = Convolution;
    std::vector<int> widths;  ///< under attention, of each head
    bool linearOutput = true; ///< no ReLU or dropout after the last layer
    Mixing mixing = Mixing::Mean;
    int heads = 8; ///< the last layer has one
};

/// With the trainer's own buffers and the back end's scratch, rounded up.
std::size_t bytesToTrain(const AttributedGraph& graph, const Architecture& architecture);

/// Layers of one kind, each followed by ReLU and dropout, that embed every node.
class Network {
public:
    /// Throws as Backend::requireMemory() does.
    Network(Backend& backend, const AttributedGraph& graph, const Architecture& architecture, RandomKey key);

    /// The output, which stays where it is from call to call.
    const DeviceMatrix& forward(Dropout dropout);
    /// Sets the weights' gradients from that of the last forward()'s output, which it may overwrite. Once for
    /// each forward(). `more(layer, gradient)` may add to the gradient in each layer's activated output.
    void backward(DeviceMatrix& outputGradient, const std::function<void(int, DeviceMatrix&)>& more = {});

    const DeviceMatrix& outputOf(int layer) const { return m_layers[layer]->output(); }
    /// "layer_1", then "layer_1_2" and so on for a layer's further weights.
    const std::vector<std::pair<std::string, Weight*>>& weights() const { return m_weights; }
    /// Throws InputError if they do not fit.
    void load(const NamedWeights& weights);
    /// How many units have a ReLU, and how many of those were 0 for every node in the last forward().
    std::pair<int, int> countUnits() const;

private:
    LayerPointer makeLayer(Input input, int index, RandomKey key) const;
    bool isActivated(int layer) const
    {
        return layer + 1 < countOf(m_layers) || !m_architecture.linearOutput;
    }

    Backend& m_backend;
    Architecture m_architecture;
    std::unique_ptr<Adjacency> m_graph;
    std::vector<LayerPointer> m_layers;
    std::vector<std::pair<std::string, Weight*>> m_weights;
    float m_dropout = 0;
};

} // namespace lockstep
