#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/simd/NetworkLoops.h"

namespace lockstep {
namespace {

constexpr int pointsPerBlock = 512;

} // namespace

void CpuBackend::meanOfRows(const DeviceMatrix& matrix, const Buffer<int>& rows, DeviceMatrix& mean)
{
    constexpr int rowsPerSum = 256; // few enough for floats
    Matrix partial(blockCount(countOf(rows), rowsPerSum), matrix.columns);
    parallelFor(countOf(rows), rowsPerSum, [&](int begin, int end) {
        simd::sumRows(rows.span().subspan(begin, end - begin),
                      {matrix.row(0), matrix.columns, matrix.columns},
                      partial.row(begin / rowsPerSum).data());
    });
    std::vector<double> sums(matrix.columns);
    for (int block = 0; block < partial.rows; ++block)
        std::ranges::transform(sums, partial.row(block), sums.begin(), std::plus());
    for (int column = 0; column < matrix.columns; ++column)
        mean.row(0)[column] = static_cast<float>(sums[column] / countOf(rows));
}

void CpuBackend::offsetRows(const DeviceMatrix& from, const Buffer<int>& rows, const DeviceMatrix& offset,
                            float scale, DeviceMatrix& to)
{
    parallelFor(countOf(rows), pointsPerBlock, [&](int begin, int end) {
        for (const int row : rows.span().subspan(begin, end - begin))
            simd::combine(from.row(row), scale, offset.row(0), 1, from.columns, to.row(row));
    });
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
            simd::combine(embedding.row(node), -1, sphere.centre.row(0), scale, embedding.columns,
                          gradient.row(node));
        }
    });
}

} // namespace lockstep
