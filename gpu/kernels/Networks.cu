#include "gpu/CudaBackend.h"
#include "gpu/kernels/Threads.cuh"

namespace lockstep::gpu {

void CudaBackend::add(const DeviceMatrix& term, float scale, DeviceMatrix& sum)
{
    const float* more = term.row(0);
    const std::size_t size = term.values.size();
    float* out = sum.row(0);
    forEach(m_stream, sum.values.size(),
            [=] __device__(std::size_t i) { out[i] += scale * more[i < size ? i : i % size]; });
}

void CudaBackend::normaliseRows(DeviceMatrix& values, Buffer<float>& lengths)
{
    const int width = values.columns;
    float* all = values.row(0);
    float* out = lengths.data();
    forEachOnWarp(m_stream, area(1, values.rows), [=] __device__(int row, int lane) {
        float* x = all + area(row, width);
        float sum = 0;
        for (int column = lane; column < width; column += lanes)
            sum += x[column] * x[column];
        const float length = Larger()(sqrtf(acrossWarp(sum, Plus())), float{negligible});
        for (int column = lane; column < width; column += lanes)
            x[column] /= length;
        if (lane == 0)
            out[row] = length;
    });
}

void CudaBackend::normaliseRowsBackward(const DeviceMatrix& output, const Buffer<float>& lengths,
                                        DeviceMatrix& gradient)
{
    const int width = output.columns;
    const float* outputs = output.row(0);
    const float* length = lengths.data();
    float* gradients = gradient.row(0);
    forEachOnWarp(m_stream, area(1, output.rows), [=] __device__(int row, int lane) {
        const float* y = outputs + area(row, width);
        float* g = gradients + area(row, width);
        float along = 0;
        for (int column = lane; column < width; column += lanes)
            along += y[column] * g[column];
        along = acrossWarp(along, Plus());
        for (int column = lane; column < width; column += lanes)
            g[column] = (g[column] - along * y[column]) / length[row];
    });
}

void CudaBackend::activate(DeviceMatrix& values, Dropout dropout)
{
    float* x = values.row(0);
    forEach(m_stream, values.values.size(), [=] __device__(std::size_t i) {
        float value = x[i] < 0 ? 0 : x[i]; // fmaxf() would swallow a NaN
        if (dropout.rate > 0)
            value *= dropout.key.fork(*dropout.epoch).uniform(i) < dropout.rate ? 0 : 1 / (1 - dropout.rate);
        x[i] = value;
    });
}

void CudaBackend::activateBackward(const DeviceMatrix& output, float dropout, DeviceMatrix& gradient)
{
    const float scale = 1 / (1 - dropout);
    const float* y = output.row(0);
    float* g = gradient.row(0);
    forEach(m_stream, output.values.size(),
            [=] __device__(std::size_t i) { g[i] *= y[i] > 0 ? scale : 0.0F; });
}

void CudaBackend::stepAdamW(const DeviceMatrix& gradient, AdamStep step, AdamState& state,
                            DeviceMatrix& weights)
{
    const float* gradients = gradient.row(0);
    float* means = state.mean.row(0);
    float* meanSquares = state.meanSquare.row(0);
    float* w = weights.row(0);
    forEach(m_stream, weights.values.size(), [=] __device__(std::size_t i) {
        // 1 − decayⁿ, without the cancellation.
        const auto bias = [&](float decay) {
            return -expm1f(static_cast<float>(*step.number) * log1pf(decay - 1));
        };
        const float g = gradients[i];
        const float mean = means[i] += (1 - AdamStep::meanDecay) * (g - means[i]);
        const float meanSquare = meanSquares[i] += (1 - AdamStep::meanSquareDecay) * (g * g - meanSquares[i]);
        const float direction = mean / bias(AdamStep::meanDecay) /
                                (sqrtf(meanSquare / bias(AdamStep::meanSquareDecay)) + AdamStep::epsilon);
        w[i] -= step.learningRate * (direction + step.weightDecay * w[i]);
    });
}

} // namespace lockstep::gpu
