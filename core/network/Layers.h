#pragma once

// These functions make the four kinds of layer, where H is the input and W the weights: dense (H W), graph
// convolution (Â H W; Kipf and Welling 2017), graph attention (Veličković et al. 2018) and GraphSAGE's max
// pooling (Hamilton et al. 2017).

#include "core/network/Layer.h"

namespace lockstep {

/// A graph's matrix, with one loop per node, and its transpose.
struct Adjacency {
    SparseMatrix onHost;
    DeviceSparse matrix;
    DeviceSparse transposed;
};

/// Those with a graph refer to it.
using LayerPointer = std::unique_ptr<Layer>;

/// H W, plus a bias on request.
LayerPointer denseLayer(Backend& backend, Input input, int width, bool hasBias, RandomKey key);
/// Â H W (Kipf and Welling 2017; Eq. 5 of the OCGNN paper).
LayerPointer convolutionLayer(Backend& backend, const Adjacency& graph, Input input, int width,
                              RandomKey key);
/// Attention over H W, with heads of this width side by side (Veličković et al. 2018).
LayerPointer attentionLayer(Backend& backend, const Adjacency& graph, Input input, int width, int heads,
                            RandomKey key);
/// H W + M V + b, where M is the neighbours' maximum of ReLU(H P + c) and P is square (Hamilton et al. 2017).
LayerPointer poolingLayer(Backend& backend, const Adjacency& graph, Input input, int width, RandomKey key);

} // namespace lockstep
