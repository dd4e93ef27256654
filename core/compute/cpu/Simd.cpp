#include "core/compute/cpu/Simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/cpu/Simd.cpp"
#include <hwy/foreach_target.h> // includes this file again for each instruction set

#include <hwy/highway.h>

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace lockstep::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;

void multiplySparseRows(const SparseRows& left, int begin, int end, const Strip& right, float* product,
                        int stride)
{
    const Floats tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    for (int row = begin; row < end; ++row) {
        const int first = left.offsets[row];
        const int last = left.offsets[row + 1];
        float* out = product + area(row, stride);
        int column = 0;
        for (; column + 4 * lanes <= right.width; column += 4 * lanes) {
            auto sum0 = hn::Zero(tag);
            auto sum1 = sum0;
            auto sum2 = sum0;
            auto sum3 = sum0;
            for (int entry = first; entry < last; ++entry) {
                const float* source = right.row(left.columns[entry]) + column;
                const auto value = hn::Set(tag, left.values[entry]);
                sum0 = hn::MulAdd(value, hn::LoadU(tag, source), sum0);
                sum1 = hn::MulAdd(value, hn::LoadU(tag, source + lanes), sum1);
                sum2 = hn::MulAdd(value, hn::LoadU(tag, source + area(2, lanes)), sum2);
                sum3 = hn::MulAdd(value, hn::LoadU(tag, source + area(3, lanes)), sum3);
            }
            hn::StoreU(sum0, tag, out + column);
            hn::StoreU(sum1, tag, out + column + lanes);
            hn::StoreU(sum2, tag, out + column + area(2, lanes));
            hn::StoreU(sum3, tag, out + column + area(3, lanes));
        }
        for (; column < right.width; column += lanes) {
            const int rest = right.width - column;
            auto sum = hn::Zero(tag);
            for (int entry = first; entry < last; ++entry)
                sum = hn::MulAdd(hn::Set(tag, left.values[entry]),
                                 hn::LoadN(tag, right.row(left.columns[entry]) + column, rest), sum);
            hn::StoreN(sum, tag, out + column, rest);
        }
    }
}

void dotRows(const float* vector, std::span<const int> rows, const Strip& matrix, float* dots)
{
    const Floats tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    for (const int row : rows) {
        auto sum = hn::Zero(tag);
        for (int column = 0; column < matrix.width; column += lanes) {
            const int rest = matrix.width - column;
            sum = hn::MulAdd(hn::LoadN(tag, vector + column, rest),
                             hn::LoadN(tag, matrix.row(row) + column, rest), sum);
        }
        *dots++ = hn::ReduceSum(tag, sum);
    }
}

void poolRows(std::span<const int> rows, const Strip& values, const float* bias, float* pooled, int* winners)
{
    const Floats tag;
    const hn::RebindToSigned<Floats> whole;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    for (int column = 0; column < values.width; column += lanes) {
        const int rest = values.width - column;
        auto largest = hn::LoadN(tag, values.row(rows.front()) + column, rest);
        auto winner = hn::Set(whole, rows.front());
        for (const int row : rows.subspan(1)) {
            const auto value = hn::LoadN(tag, values.row(row) + column, rest);
            const auto wins = hn::Gt(value, largest);
            largest = hn::IfThenElse(wins, value, largest);
            winner = hn::IfThenElse(hn::RebindMask(whole, wins), hn::Set(whole, row), winner);
        }
        largest = hn::Add(largest, hn::LoadN(tag, bias + column, rest));
        const auto isOff = hn::Le(largest, hn::Zero(tag));
        hn::StoreN(hn::IfThenZeroElse(isOff, largest), tag, pooled + column, rest);
        hn::StoreN(hn::IfThenElse(hn::RebindMask(whole, isOff), hn::Set(whole, -1), winner), whole,
                   winners + column, rest);
    }
}

void stepAdamW(const float* gradient, std::size_t count, const AdamStep& step, float meanBias,
               float meanSquareBias, float* means, float* meanSquares, float* weights)
{
    const Floats tag;
    const auto all = [&](float value) HWY_ATTR { return hn::Set(tag, value); };
    for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
        const auto load = [&](const float* from) HWY_ATTR { return hn::LoadN(tag, from + i, count - i); };
        const auto blend = [&](float* running, hn::Vec<Floats> now, float decay) HWY_ATTR {
            auto next = hn::MulAdd(all(1 - decay), hn::Sub(now, load(running)), load(running));
            next = hn::IfThenZeroElse(hn::Lt(hn::Abs(next), all(1e-30F)), next); // subnormals are very slow
            hn::StoreN(next, tag, running + i, count - i);
            return next;
        };
        const auto g = load(gradient);
        const auto mean = hn::Mul(blend(means, g, AdamStep::meanDecay), all(1 / meanBias));
        const auto meanSquare =
            hn::Mul(blend(meanSquares, hn::Mul(g, g), AdamStep::meanSquareDecay), all(1 / meanSquareBias));
        const auto direction = hn::Div(mean, hn::Add(hn::Sqrt(meanSquare), all(AdamStep::epsilon)));
        const auto weight = load(weights);
        hn::StoreN(hn::NegMulAdd(all(step.learningRate), hn::MulAdd(all(step.weightDecay), weight, direction),
                                 weight),
                   tag, weights + i, count - i);
    }
}

void addObservations(const float* rows, const float* residuals, const float* weights, int count, int width,
                     float* gradient, float* curvature)
{
    const Floats tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    for (int column = 0; column < width; column += lanes) {
        const int rest = width - column;
        const auto load = [&](int n)
                              HWY_ATTR { return hn::LoadN(tag, rows + area(n, width) + column, rest); };
        const auto addTo = [&](float* target, hn::Vec<Floats> sum) HWY_ATTR {
            hn::StoreN(hn::Add(sum, hn::LoadN(tag, target + column, rest)), tag, target + column, rest);
        };

        auto slope = hn::Zero(tag);
        for (int n = 0; n < count; ++n)
            slope = hn::MulAdd(hn::Set(tag, residuals[n]), load(n), slope);
        addTo(gradient, slope);

        // Four rows of the curvature at a time keep the multipliers busy; past the end, the last one repeats.
        for (int i = 0; i < width; i += 4) {
            const int i1 = std::min(i + 1, width - 1);
            const int i2 = std::min(i + 2, width - 1);
            const int i3 = std::min(i + 3, width - 1);
            auto sum0 = hn::Zero(tag);
            auto sum1 = sum0;
            auto sum2 = sum0;
            auto sum3 = sum0;
            for (int n = 0; n < count; ++n) {
                const float* x = rows + area(n, width);
                const auto weighted = hn::Mul(hn::Set(tag, weights[n]), load(n));
                sum0 = hn::MulAdd(hn::Set(tag, x[i]), weighted, sum0);
                sum1 = hn::MulAdd(hn::Set(tag, x[i1]), weighted, sum1);
                sum2 = hn::MulAdd(hn::Set(tag, x[i2]), weighted, sum2);
                sum3 = hn::MulAdd(hn::Set(tag, x[i3]), weighted, sum3);
            }
            addTo(curvature + area(i, width), sum0);
            if (i1 > i)
                addTo(curvature + area(i1, width), sum1);
            if (i2 > i1)
                addTo(curvature + area(i2, width), sum2);
            if (i3 > i2)
                addTo(curvature + area(i3, width), sum3);
        }
    }
}

void squaredDistances(const float* point, const float* rows, int count, int width, float* squared)
{
    const Floats tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    for (int n = 0; n < count; ++n) {
        auto sum = hn::Zero(tag);
        for (int column = 0; column < width; column += lanes) {
            const int rest = width - column;
            const auto difference = hn::Sub(hn::LoadN(tag, point + column, rest),
                                            hn::LoadN(tag, rows + area(n, width) + column, rest));
            sum = hn::MulAdd(difference, difference, sum);
        }
        squared[n] = hn::ReduceSum(tag, sum);
    }
}

} // namespace
} // namespace lockstep::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockstep::simd {

HWY_EXPORT(multiplySparseRows);
HWY_EXPORT(dotRows);
HWY_EXPORT(poolRows);
HWY_EXPORT(stepAdamW);
HWY_EXPORT(addObservations);
HWY_EXPORT(squaredDistances);

void multiplySparseRows(const SparseRows& left, int begin, int end, const Strip& right, float* product,
                        int stride)
{
    HWY_DYNAMIC_DISPATCH(multiplySparseRows)(left, begin, end, right, product, stride);
}

void dotRows(const float* vector, std::span<const int> rows, const Strip& matrix, float* dots)
{
    HWY_DYNAMIC_DISPATCH(dotRows)(vector, rows, matrix, dots);
}

void poolRows(std::span<const int> rows, const Strip& values, const float* bias, float* pooled, int* winners)
{
    HWY_DYNAMIC_DISPATCH(poolRows)(rows, values, bias, pooled, winners);
}

void stepAdamW(const float* gradient, std::size_t count, const AdamStep& step, float meanBias,
               float meanSquareBias, float* means, float* meanSquares, float* weights)
{
    HWY_DYNAMIC_DISPATCH(stepAdamW)(gradient, count, step, meanBias, meanSquareBias, means, meanSquares,
                                    weights);
}

void addObservations(const float* rows, const float* residuals, const float* weights, int count, int width,
                     float* gradient, float* curvature)
{
    HWY_DYNAMIC_DISPATCH(addObservations)(rows, residuals, weights, count, width, gradient, curvature);
}

void squaredDistances(const float* point, const float* rows, int count, int width, float* squared)
{
    HWY_DYNAMIC_DISPATCH(squaredDistances)(point, rows, count, width, squared);
}

} // namespace lockstep::simd
#endif
