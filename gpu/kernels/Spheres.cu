#include "gpu/CudaBackend.h"
#include "gpu/kernels/Threads.cuh"

namespace lockstep::gpu {
namespace {

/// A block per column.
__global__ void columnMeans(const float* matrix, int width, const int* rows, int count, float* means)
{
    double sum = 0;
    for (int i = static_cast<int>(threadIdx.x); i < count; i += threadsPerBlock)
        sum += matrix[area(rows[i], width) + blockIdx.x];
    sum = acrossBlock(sum, Plus());
    if (threadIdx.x == 0)
        means[blockIdx.x] = static_cast<float>(sum / count);
}

} // namespace

void CudaBackend::meanOfRows(const DeviceMatrix& matrix, const Buffer<int>& rows, DeviceMatrix& mean)
{
    m_stream.launch({area(1, matrix.columns), threadsPerBlock, threadsPerBlock / lanes * sizeof(double)},
                    columnMeans, matrix.row(0), matrix.columns, rows.data(), static_cast<int>(rows.size()),
                    mean.row(0));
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
