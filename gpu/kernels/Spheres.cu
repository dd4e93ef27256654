#include "gpu/CudaBackend.h"
#include "gpu/kernels/Threads.cuh"

namespace lockstep::gpu {
namespace {

/// A thread sums so many rows of one column, few enough for a float. Its neighbours read the neighbouring
/// columns.
constexpr int rowsPerStretch = 64;

} // namespace

void CudaBackend::meanOfRows(const DeviceMatrix& matrix, const Buffer<int>& rows, DeviceMatrix& mean)
{
    const int width = matrix.columns;
    const auto count = static_cast<int>(rows.size());
    const auto stretches = static_cast<int>(dividedUp(count, rowsPerStretch));
    const float* x = matrix.row(0);
    const int* chosen = rows.data();
    auto* partials = m_stream.scratch<float>(Stream::Partials, area(stretches, width));
    float* out = mean.row(0);
    forEach(m_stream, area(stretches, width), [=] __device__(std::size_t i) {
        const int first = static_cast<int>(i / width) * rowsPerStretch;
        float sum = 0;
        for (int place = first; place < min(first + rowsPerStretch, count); ++place)
            sum += x[area(chosen[place], width) + i % width];
        partials[i] = sum;
    });
    forEachOnWarp(m_stream, area(1, width), [=] __device__(int column, int lane) {
        double sum = 0;
        for (int stretch = lane; stretch < stretches; stretch += lanes)
            sum += partials[area(stretch, width) + column];
        sum = acrossWarp(sum, Plus());
        if (lane == 0)
            out[column] = static_cast<float>(sum / count);
    });
}

void CudaBackend::offsetRows(const DeviceMatrix& from, const Buffer<int>& rows, const DeviceMatrix& offset,
                             float scale, DeviceMatrix& to)
{
    const int width = from.columns;
    const float* x = from.row(0);
    const float* term = offset.row(0);
    const int* chosen = rows.data();
    float* out = to.row(0);
    forEachOnWarp(m_stream, rows.size(), [=] __device__(int index, int lane) {
        const std::size_t first = area(chosen[index], width);
        for (int column = lane; column < width; column += lanes)
            out[first + column] = x[first + column] + scale * term[column];
    });
}

void CudaBackend::squaredDistances(const DeviceMatrix& embedding, const Buffer<int>& nodes,
                                   const Sphere& sphere, Buffer<float>& squared)
{
    const int width = embedding.columns;
    const float* z = embedding.row(0);
    const float* centre = sphere.centre.row(0);
    const int* chosen = nodes.data();
    float* out = squared.data();
    forEachOnWarp(m_stream, nodes.size(), [=] __device__(int index, int lane) {
        const int node = chosen[index];
        float sum = 0;
        for (int column = lane; column < width; column += lanes) {
            const float gap = z[area(node, width) + column] - centre[column];
            sum += gap * gap;
        }
        sum = acrossWarp(sum, Plus());
        if (lane == 0)
            out[node] = sum;
    });
}

void CudaBackend::sphereLoss(const Buffer<float>& squared, const Buffer<int>& nodes, const Sphere& sphere,
                             Reading loss)
{
    const float* distances = squared.data();
    const int* chosen = nodes.data();
    const double* squaredRadius = sphere.squaredRadius;
    const double share = 1 / (sphere.beta * static_cast<double>(nodes.size()));
    reduce(
        m_stream, nodes.size(),
        [=] __device__(std::size_t index) {
            const double excess = distances[chosen[index]] - *squaredRadius;
            return excess < 0 ? 0 : excess; // NaN comes through
        },
        [=] __device__(double excess) { *loss = *squaredRadius + share * excess; });
}

void CudaBackend::shareOutside(const Buffer<float>& squared, const Buffer<int>& nodes, const Sphere& sphere,
                               Reading share)
{
    const float* distances = squared.data();
    const int* chosen = nodes.data();
    const double* squaredRadius = sphere.squaredRadius;
    const auto count = static_cast<double>(nodes.size());
    reduce(
        m_stream, nodes.size(),
        [=] __device__(std::size_t index) { return distances[chosen[index]] > *squaredRadius ? 1 : 0; },
        [=] __device__(double outside) { *share = outside / count; });
}

void CudaBackend::sphereGradient(const DeviceMatrix& embedding, const Buffer<float>& squared,
                                 const Buffer<int>& nodes, const Sphere& sphere, DeviceMatrix& gradient)
{
    const int width = embedding.columns;
    const float outside = 2 / (sphere.beta * static_cast<float>(nodes.size()));
    const float* z = embedding.row(0);
    const float* centre = sphere.centre.row(0);
    const double* squaredRadius = sphere.squaredRadius;
    const float* distances = squared.data();
    const int* chosen = nodes.data();
    float* out = gradient.row(0);
    forEachOnWarp(m_stream, nodes.size(), [=] __device__(int index, int lane) {
        const int node = chosen[index];
        const float scale = distances[node] > *squaredRadius ? outside : 0;
        for (int column = lane; column < width; column += lanes)
            out[area(node, width) + column] = scale * (z[area(node, width) + column] - centre[column]);
    });
}

} // namespace lockstep::gpu
