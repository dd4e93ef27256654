#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/simd/NetworkLoops.h"

namespace lockstep {
namespace {

constexpr int pointsPerBlock = 2048;

} // namespace

void CpuBackend::meanOfRows(const DeviceMatrix& matrix, const Buffer<int>& rows, DeviceMatrix& mean)
{
    std::vector<double> sums(matrix.columns);
    for (const int row : rows.span())
        for (int column = 0; column < matrix.columns; ++column)
            sums[column] += matrix.row(row)[column];
    for (int column = 0; column < matrix.columns; ++column)
        mean.row(0)[column] = static_cast<float>(sums[column] / countOf(rows));
}

void CpuBackend::squaredDistances(const DeviceMatrix& embedding, const Buffer<int>& nodes,
                                  const Sphere& sphere, Buffer<float>& squared)
{
    parallelFor(countOf(nodes), pointsPerBlock, [&](int begin, int end) {
        for (const int node : nodes.span().subspan(begin, end - begin))
            simd::squaredDistances(sphere.centre.row(0), embedding.row(node), 1, embedding.columns,
                                   squared.data() + node);
    });
}

void CpuBackend::sphereLoss(const Buffer<float>& squared, const Buffer<int>& nodes, const Sphere& sphere,
                            Reading loss)
{
    double excess = 0;
    for (const int node : nodes.span()) // in this order, NaN comes through
        excess += std::max(squared.data()[node] - *sphere.squaredRadius, 0.0);
    *loss = *sphere.squaredRadius + excess / sphere.beta / countOf(nodes);
}

void CpuBackend::shareOutside(const Buffer<float>& squared, const Buffer<int>& nodes, const Sphere& sphere,
                              Reading share)
{
    const auto isOutside = [&](int node) { return squared.data()[node] > *sphere.squaredRadius; };
    *share = static_cast<double>(std::ranges::count_if(nodes.span(), isOutside)) / countOf(nodes);
}

void CpuBackend::sphereGradient(const DeviceMatrix& embedding, const Buffer<float>& squared,
                                const Buffer<int>& nodes, const Sphere& sphere, DeviceMatrix& gradient)
{
    const float outside = 2 / (sphere.beta * static_cast<float>(nodes.size()));
    parallelFor(countOf(nodes), pointsPerBlock, [&](int begin, int end) {
        for (const int node : nodes.span().subspan(begin, end - begin)) {
            const float scale = squared.data()[node] > *sphere.squaredRadius ? outside : 0;
            std::transform(embedding.row(node), embedding.row(node + 1), sphere.centre.row(0),
                           gradient.row(node),
                           [scale](float z, float centre) { return scale * (z - centre); });
        }
    });
}

} // namespace lockstep
