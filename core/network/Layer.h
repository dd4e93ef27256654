#pragma once

// This file has the base class of a network's layers, with their weights and inputs. Each layer computes its
// own gradients by backpropagation. Layers.h has the kinds of layer.

#include "core/compute/Backend.h"

#include <deque>

namespace lockstep {

struct Weight {
    DeviceMatrix values;
    DeviceMatrix gradient;
};

/// What a layer multiplies by its weights: the output of the layer before, or the nodes' features. Features
/// are kept sparse if most are 0.
class Input {
public:
    /// It refers to the matrix.
    Input(Backend& backend, const DeviceMatrix& earlier);
    Input(Backend& backend, const Matrix& features);

    int rows() const { return m_rows; }
    int width() const { return m_width; }
    bool isConstant() const { return m_gradient.values.empty(); }
    /// After a layer's backward pass, the gradient in the earlier output.
    DeviceMatrix& gradient() { return m_gradient; }

    void multiply(const Weight& weight, DeviceMatrix& product) const;
    /// Takes the product's gradient back to the weight, and sets its own or, given scratch of its size, adds
    /// to it.
    void backward(const DeviceMatrix& productGradient, Weight& weight, DeviceMatrix* scratch = nullptr);

private:
    Backend& m_backend;
    int m_rows;
    int m_width;
    std::unique_ptr<DeviceMatrix> m_features;
    const DeviceMatrix* m_dense = nullptr;
    DeviceSparse m_sparse;
    DeviceSparse m_transposed;
    DeviceMatrix m_gradient;
};

/// One layer, without its activation.
class Layer {
public:
    Layer(Backend& backend, Input input, int width);
    virtual ~Layer() = default;

    virtual void forward() = 0;
    /// Sets the weights' and the input's gradients from that of the output.
    virtual void backward(const DeviceMatrix& gradient) = 0;

    Input& input() { return m_input; }
    DeviceMatrix& output() { return m_output; }
    std::deque<Weight>& weights() { return m_weights; }

protected:
    /// Uniform within ± limit.
    Weight& addWeight(int rows, int columns, float limit, RandomKey key);
    /// Glorot's uniform start, times the gain.
    Weight& addGlorot(int inputs, int outputs, RandomKey key, float gain = 1);
    DeviceMatrix perNode(int width) const { return m_backend.zeros(m_input.rows(), width); }
    Backend& backend() const { return m_backend; }

private:
    Backend& m_backend;
    Input m_input;
    DeviceMatrix m_output;
    std::deque<Weight> m_weights;
};

} // namespace lockstep
