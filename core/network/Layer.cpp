#include "core/network/Layer.h"

#include <algorithm>

namespace lockstep {

Input::Input(Backend& backend, const DeviceMatrix& earlier)
    : m_backend(backend),
      m_rows(earlier.rows),
      m_width(earlier.columns),
      m_dense(&earlier),
      m_gradient(backend.zeros(m_rows, m_width))
{
}

Input::Input(Backend& backend, const Matrix& features)
    : m_backend(backend), m_rows(features.rows), m_width(features.columns)
{
    constexpr double leastShareOfZeros = 0.85;
    if (static_cast<double>(std::ranges::count(features.values, 0)) >=
        leastShareOfZeros * static_cast<double>(features.values.size())) {
        const SparseMatrix sparse = SparseMatrix::fromDense(features);
        m_sparse = backend.upload(sparse);
        m_transposed = backend.upload(sparse.transposed(m_width));
    } else {
        m_features = std::make_unique<DeviceMatrix>(backend.upload(features));
        m_dense = m_features.get();
    }
}

void Input::multiply(const Weight& weight, DeviceMatrix& product) const
{
    if (m_dense != nullptr)
        m_backend.multiply(*m_dense, weight.values, Transposed::Neither, product);
    else
        m_backend.multiplySparse(m_sparse, weight.values, product);
}

void Input::backward(const DeviceMatrix& productGradient, Weight& weight, DeviceMatrix* scratch)
{
    if (m_dense != nullptr)
        m_backend.multiply(*m_dense, productGradient, Transposed::Left, weight.gradient);
    else
        m_backend.multiplySparse(m_transposed, productGradient, weight.gradient);
    if (isConstant())
        return;
    m_backend.multiply(productGradient, weight.values, Transposed::Right,
                       scratch != nullptr ? *scratch : m_gradient);
    if (scratch != nullptr)
        m_backend.add(*scratch, 1, m_gradient);
}

Layer::Layer(Backend& backend, Input input, int width)
    : m_backend(backend), m_input(std::move(input)), m_output(perNode(width))
{
}

Weight& Layer::addWeight(int rows, int columns, float limit, RandomKey key)
{
    RandomStream random(key);
    Matrix values(rows, columns);
    for (float& value : values.values)
        value = random.uniform(-limit, limit);
    return m_weights.emplace_back(Weight{m_backend.upload(values), m_backend.zeros(rows, columns)});
}

Weight& Layer::addGlorot(int inputs, int outputs, RandomKey key, float gain)
{
    return addWeight(inputs, outputs, gain * std::sqrt(6 / static_cast<float>(inputs + outputs)), key);
}

} // namespace lockstep
