#include "core/compute/cpu/simd/TsneLoops.h"

#include "core/base/Matrix.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/cpu/simd/TsneLoops.cpp"
#include <hwy/foreach_target.h> // includes this file again for each instruction set

#include "core/compute/cpu/simd/Vectors.h"

HWY_BEFORE_NAMESPACE();
namespace lockstep::simd::HWY_NAMESPACE {
namespace {

void repel(std::span<const Box> boxes, Party& party)
{
    constexpr float squaredOpeningAngle = 0.25F;
    constexpr Whole<Party::size / lanes> whole;
    auto pushX = zeros<whole.count>();
    auto pushY = pushX;
    auto kernels = pushX;
    auto dx = pushX;
    auto dy = pushX;
    auto squared = pushX;
    for (std::size_t index = 0; index < boxes.size();) {
        const Box& box = boxes[index];
        Vector nearest = all(INFINITY);
        for (int vector = 0; vector < whole.count; ++vector) {
            dx[vector] = hn::Sub(whole.load(party.x.data(), vector), all(box.x));
            dy[vector] = hn::Sub(whole.load(party.y.data(), vector), all(box.y));
            squared[vector] = hn::MulAdd(dx[vector], dx[vector], hn::Mul(dy[vector], dy[vector]));
            nearest = hn::Min(nearest, squared[vector]);
        }
        if (!hn::AllFalse(tag, hn::Lt(nearest, all(box.squaredDiagonal / squaredOpeningAngle)))) {
            ++index;
            continue;
        }
        for (int vector = 0; vector < whole.count; ++vector) {
            // A point leaves itself out here, since beside its own 1 a float would lose the far ones.
            const Vector mass =
                hn::Sub(all(box.mass), hn::IfThenElseZero(hn::Eq(squared[vector], hn::Zero(tag)), all(1)));
            const Vector kernel = hn::Div(all(1), hn::Add(all(1), squared[vector]));
            const Vector weight = hn::Mul(mass, kernel);
            kernels[vector] = hn::Add(kernels[vector], weight);
            pushX[vector] = hn::MulAdd(hn::Mul(weight, kernel), dx[vector], pushX[vector]);
            pushY[vector] = hn::MulAdd(hn::Mul(weight, kernel), dy[vector], pushY[vector]);
        }
        index = box.next;
    }
    for (int vector = 0; vector < whole.count; ++vector) {
        whole.store(pushX[vector], party.pushX.data(), vector);
        whole.store(pushY[vector], party.pushY.data(), vector);
        whole.store(kernels[vector], party.kernel.data(), vector);
    }
}

std::array<float, 2> attraction(const float* own, std::span<const int> others, const float* affinities,
                                const float* positions)
{
    Vector pullX = hn::Zero(tag);
    Vector pullY = pullX;
    // Copying the pairs side by side is faster than the processors' own gathers.
    constexpr int most = 256;
    alignas(64) std::array<float, area(most, 2)> pairs;
    while (!others.empty()) {
        const int count = static_cast<int>(std::min<std::size_t>(others.size(), most));
        for (int other = 0; other < count; ++other)
            hwy::CopyBytes<2 * sizeof(float)>(positions + area(others[other], 2), &pairs[area(other, 2)]);
        std::fill_n(pairs.begin() + area(count, 2), 2 * ((lanes - count % lanes) % lanes), 0.0F);
        forParts(count, [&](auto part) HWY_ATTR {
            Vector x;
            Vector y;
            hn::LoadInterleaved2(tag, &pairs[area(part.column, 2)], x, y);
            x = hn::Sub(all(own[0]), x);
            y = hn::Sub(all(own[1]), y);
            const Vector pull = hn::Div(part.load(affinities), hn::MulAdd(x, x, hn::MulAdd(y, y, all(1))));
            pullX = hn::MulAdd(pull, x, pullX);
            pullY = hn::MulAdd(pull, y, pullY);
        });
        others = others.subspan(count);
        affinities += count;
    }
    return {hn::ReduceSum(tag, pullX), hn::ReduceSum(tag, pullY)};
}

std::uint64_t compareWithLeaf(const float* query, const float* leaf, int width, float limit, float* squared)
{
    std::uint64_t nearer = 0;
    for (int first = 0; first < leafSize; first += 4 * lanes) {
        const Whole<4> part{first};
        auto sums = zeros<part.count>();
        for (int axis = 0; axis < width; ++axis) {
            for (int vector = 0; vector < part.count; ++vector) {
                const Vector gap = hn::Sub(part.load(leaf + area(axis, leafSize), vector), all(query[axis]));
                sums[vector] = hn::MulAdd(gap, gap, sums[vector]);
            }
        }
        for (int vector = 0; vector < part.count; ++vector) {
            part.store(sums[vector], squared, vector);
            nearer |= hn::BitsFromMask(tag, hn::Lt(sums[vector], all(limit))) << (first + vector * lanes);
        }
    }
    return nearer;
}

} // namespace
} // namespace lockstep::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockstep::simd {

HWY_EXPORT(repel);
HWY_EXPORT(attraction);
HWY_EXPORT(compareWithLeaf);

std::uint64_t compareWithLeaf(const float* query, const float* leaf, int width, float limit, float* squared)
{
    return HWY_DYNAMIC_DISPATCH(compareWithLeaf)(query, leaf, width, limit, squared);
}

void repel(std::span<const Box> boxes, Party& party)
{
    HWY_DYNAMIC_DISPATCH(repel)(boxes, party);
}

std::array<float, 2> attraction(const float* own, std::span<const int> others, const float* affinities,
                                const float* positions)
{
    return HWY_DYNAMIC_DISPATCH(attraction)(own, others, affinities, positions);
}

} // namespace lockstep::simd
#endif
