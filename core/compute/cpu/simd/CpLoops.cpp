#include "core/compute/cpu/simd/CpLoops.h"

#include "core/compute/Backend.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/cpu/simd/CpLoops.cpp"
#include <hwy/foreach_target.h> // includes this file again for each instruction set

#include "core/compute/cpu/simd/Vectors.h"

HWY_BEFORE_NAMESPACE();
namespace lockstep::simd::HWY_NAMESPACE {
namespace {

void makeDesigns(const float* start, std::span<const CellRows> others, CellRows own, int count, int rank,
                 float* designs, int stride, float* logits, bool* areLive)
{
    constexpr int lookahead = 8;
    const Vector faint = all(Backend::negligible * Backend::negligible);
    const auto rowOf = [rank](CellRows factor, int cell) {
        return factor.matrix + area(factor.rows[cell], rank);
    };
    for (int cell = 0; cell < count; ++cell) {
        const int ahead = std::min(cell + lookahead, count - 1);
        for (const CellRows factor : others)
            prefetch(rowOf(factor, ahead), rank);
        prefetch(rowOf(own, ahead), rank);

        Vector logit = hn::Zero(tag);
        Vector anyBits = logit;
        forParts<4>(rank, [&](auto part) HWY_ATTR {
            auto products = zeros<part.count>();
            for (int vector = 0; vector < part.count; ++vector)
                products[vector] = part.load(start, vector);
            for (const CellRows factor : others)
                for (int vector = 0; vector < part.count; ++vector)
                    products[vector] = hn::Mul(products[vector], part.load(rowOf(factor, cell), vector));
            const float* ownRow = rowOf(own, cell);
            for (int vector = 0; vector < part.count; ++vector) {
                const Vector design =
                    hn::IfThenZeroElse(hn::Lt(hn::Abs(products[vector]), faint), products[vector]);
                logit = hn::MulAdd(design, part.load(ownRow, vector), logit);
                anyBits = hn::Or(anyBits, design);
                part.store(design, designs + area(cell, stride), vector);
            }
        });
        logits[cell] = hn::ReduceSum(tag, logit);
        areLive[cell] = !hn::AllTrue(tag, hn::Eq(anyBits, hn::Zero(tag)));
    }
}

void addObservations(std::span<const Observation> observations, int width, bool replaces, float* gradient,
                     float* curvature)
{
    constexpr int tileRows = 4; // with two vectors of each, enough sums to keep the multipliers busy
    forParts<2>(width, [=](auto part) HWY_ATTR {
        const Whole<part.count> padded{part.column};
        const auto addTo = [&](float* row, const Vector* sums) HWY_ATTR {
            for (int vector = 0; vector < part.count; ++vector)
                part.store(replaces ? sums[vector] : hn::Add(sums[vector], part.load(row, vector)), row,
                           vector);
        };

        auto slopes = zeros<part.count>();
        for (const Observation& one : observations)
            for (int vector = 0; vector < part.count; ++vector)
                slopes[vector] =
                    hn::MulAdd(all(one.residual), padded.load(one.design, vector), slopes[vector]);
        addTo(gradient, slopes.data());

        for (int first = 0; curvature != nullptr && first < width; first += tileRows) {
            auto sums = zeros<tileRows * part.count>();
            for (const Observation& one : observations) {
                for (int vector = 0; vector < part.count; ++vector) {
                    const Vector weighted = hn::Mul(all(one.weight), padded.load(one.design, vector));
                    for (int row = 0; row < tileRows; ++row) {
                        Vector& sum = sums[row * part.count + vector];
                        sum = hn::MulAdd(all(one.design[first + row]), weighted, sum);
                    }
                }
            }
            for (int row = 0; row < tileRows; ++row)
                if (first + row < width)
                    addTo(curvature + area(first + row, width), &sums[row * part.count]);
        }
    });
}

void ascendCoordinates(const float* curvatures, int count, int width, Bounds bounds, float* slopes,
                       float* values)
{
    // A sweep that moves nothing by more than rounding would is the last that matters.
    constexpr float settled = Backend::negligible / 10;
    float largest = INFINITY;
    for (int sweep = 0; sweep < Backend::coordinateSweeps && largest > settled; ++sweep) {
        largest = 0;
        for (int column = 0; column < width; ++column) {
            const float floor = column < bounds.columns ? 0 : -INFINITY;
            const float ceiling = column < bounds.columns ? bounds.ceiling : INFINITY;
            for (int system = 0; system < count; ++system) {
                float* slope = slopes + area(system, width);
                float& value = values[area(system, width) + column];
                const float* curvature = curvatures + area(system * width + column, width);
                const float change =
                    std::min(std::max(slope[column] / curvature[column], floor - value), ceiling - value);
                value += change;
                largest = std::max(largest, std::abs(change));
                forParts<4>(width, [&](auto part) HWY_ATTR {
                    for (int vector = 0; vector < part.count; ++vector)
                        part.store(hn::NegMulAdd(all(change), part.load(curvature, vector),
                                                 part.load(slope, vector)),
                                   slope, vector);
                });
            }
        }
    }
}

} // namespace
} // namespace lockstep::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockstep::simd {

HWY_EXPORT(makeDesigns);
HWY_EXPORT(addObservations);
HWY_EXPORT(ascendCoordinates);

void makeDesigns(const float* start, std::span<const CellRows> others, CellRows own, int count, int rank,
                 float* designs, int stride, float* logits, bool* areLive)
{
    HWY_DYNAMIC_DISPATCH(makeDesigns)(start, others, own, count, rank, designs, stride, logits, areLive);
}

void addObservations(std::span<const Observation> observations, int width, bool replaces, float* gradient,
                     float* curvature)
{
    HWY_DYNAMIC_DISPATCH(addObservations)(observations, width, replaces, gradient, curvature);
}

void ascendCoordinates(const float* curvatures, int count, int width, Bounds bounds, float* slopes,
                       float* values)
{
    HWY_DYNAMIC_DISPATCH(ascendCoordinates)(curvatures, count, width, bounds, slopes, values);
}

} // namespace lockstep::simd
#endif
