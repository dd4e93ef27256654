#include "core/compute/cpu/simd/NetworkLoops.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/cpu/simd/NetworkLoops.cpp"
#include <hwy/foreach_target.h> // includes this file again for each instruction set

#include "core/compute/cpu/simd/Vectors.h"

HWY_BEFORE_NAMESPACE();
namespace lockstep::simd::HWY_NAMESPACE {
namespace {

void multiplySparseRows(const SparseRows& sparse, int begin, int end, const Strip& dense, float* product,
                        int stride, Manner manner)
{
    constexpr int lookahead = 16;
    // Copies, since the compiler must assume that a vector store changes anything else.
    const SparseRows left = sparse;
    const Strip right = dense;
    const int lastEntry = left.ends[end - 1] - 1;
    for (int row = begin; row < end; ++row) {
        const int first = left.begins[row];
        const int last = left.ends[row];
        forParts<8>(right.width, [&](auto part) HWY_ATTR {
            auto sums = zeros<part.count>();
            if (manner == Manner::Adds)
                for (int vector = 0; vector < part.count; ++vector)
                    sums[vector] = part.load(product + area(row, stride), vector);
            for (int entry = first; entry < last; ++entry) {
                if (manner == Manner::SetsFromAfar || manner == Manner::Streams)
                    prefetch(right.row(left.columns[std::min(entry + lookahead, lastEntry)]) + part.column,
                             part.count * lanes);
                const float* source = right.row(left.columns[entry]);
                const Vector value = all(left.values[entry]);
                for (int vector = 0; vector < part.count; ++vector)
                    sums[vector] = hn::MulAdd(value, part.load(source, vector), sums[vector]);
            }
            float* target = product + area(row, stride);
            for (int vector = 0; vector < part.count; ++vector) {
                if (manner == Manner::Streams)
                    hn::Stream(sums[vector], tag, target + part.column + area(vector, lanes));
                else
                    part.store(sums[vector], target, vector);
            }
        });
    }
    if (manner == Manner::Streams)
        hwy::FlushStream();
}

/// Over the columns of two rows, the sum of the products of the two `factorsOf(a, b)`.
template <typename Factors>
HWY_INLINE float sumOfProducts(const float* one, const float* other, int width, const Factors& factorsOf)
{
    auto sums = zeros<2>();
    forParts<2>(width, [&](auto part) HWY_ATTR {
        for (int vector = 0; vector < part.count; ++vector) {
            const std::array factors = factorsOf(part.load(one, vector), part.load(other, vector));
            sums[vector] = hn::MulAdd(factors[0], factors[1], sums[vector]);
        }
    });
    return hn::ReduceSum(tag, hn::Add(sums[0], sums[1]));
}

HWY_INLINE float dot(const float* one, const float* other, int width)
{
    return sumOfProducts(one, other, width, [](Vector a, Vector b) HWY_ATTR { return std::array{a, b}; });
}

void dotRows(const float* vector, std::span<const int> rows, const Strip& matrix, float* dots)
{
    for (const int row : rows)
        *dots++ = dot(vector, matrix.row(row), matrix.width);
}

bool isZero(const float* row, int width)
{
    bool isSo = true;
    forParts<4>(width, [&](auto part) HWY_ATTR {
        if (!isSo)
            return;
        Vector bits = part.load(row);
        for (int vector = 1; vector < part.count; ++vector)
            bits = hn::Or(bits, part.load(row, vector));
        isSo = hn::AllTrue(tag, hn::Eq(bits, hn::Zero(tag)));
    });
    return isSo;
}

void sumRows(std::span<const int> rows, const Strip& strip, float* result)
{
    const Strip matrix = strip;
    forParts<8>(matrix.width, [&](auto part) HWY_ATTR {
        auto sums = zeros<part.count>();
        for (const int row : rows)
            for (int vector = 0; vector < part.count; ++vector)
                sums[vector] = hn::Add(sums[vector], part.load(matrix.row(row), vector));
        for (int vector = 0; vector < part.count; ++vector)
            part.store(sums[vector], result, vector);
    });
}

void combine(const float* row, float factor, const float* term, float scale, int width, float* result)
{
    forParts(width, [=](auto part) HWY_ATTR {
        part.store(hn::Mul(all(scale), hn::MulAdd(all(factor), part.load(term), part.load(row))), result);
    });
}

void squaredDistances(const float* point, const float* rows, int count, int width, float* squared)
{
    const auto gapTwice = [](Vector a, Vector b)
                              HWY_ATTR { return std::array{hn::Sub(a, b), hn::Sub(a, b)}; };
    for (int row = 0; row < count; ++row)
        squared[row] = sumOfProducts(point, rows + area(row, width), width, gapTwice);
}

float normalise(float* row, int width, float leastLength)
{
    const float length = std::max(std::sqrt(dot(row, row, width)), leastLength);
    const Vector scale = all(1 / length);
    forParts(width, [&](auto part) HWY_ATTR { part.store(hn::Mul(part.load(row), scale), row); });
    return length;
}

void normaliseBackward(const float* output, int width, float length, float* gradient)
{
    const Vector along = all(dot(output, gradient, width));
    const Vector scale = all(1 / length);
    forParts(width, [&](auto part) HWY_ATTR {
        part.store(hn::Mul(hn::NegMulAdd(along, part.load(output), part.load(gradient)), scale), gradient);
    });
}

void poolRows(std::span<const int> rows, const Strip& strip, const float* bias, float* pooled, int* winners)
{
    const Strip values = strip;
    const auto numbered = [](int row) HWY_ATTR { return hn::BitCast(tag, hn::Set(tagOf<int>, row)); };
    forParts<4>(values.width, [&](auto part) HWY_ATTR {
        auto largest = zeros<part.count>();
        auto winner = largest;
        for (int vector = 0; vector < part.count; ++vector) {
            largest[vector] = part.load(values.row(rows.front()), vector);
            winner[vector] = numbered(rows.front());
        }
        for (const int row : rows.subspan(1)) {
            for (int vector = 0; vector < part.count; ++vector) {
                const Vector value = part.load(values.row(row), vector);
                const auto wins = hn::Gt(value, largest[vector]);
                largest[vector] = hn::IfThenElse(wins, value, largest[vector]);
                winner[vector] = hn::IfThenElse(wins, numbered(row), winner[vector]);
            }
        }
        for (int vector = 0; vector < part.count; ++vector) {
            const Vector sum = hn::Add(largest[vector], part.load(bias, vector));
            const auto isOff = hn::Le(sum, hn::Zero(tag));
            part.store(hn::IfThenZeroElse(isOff, sum), pooled, vector);
            part.store(hn::BitCast(tagOf<int>, hn::IfThenElse(isOff, numbered(-1), winner[vector])), winners,
                       vector);
        }
    });
}

void stepAdamW(const float* gradient, int count, const AdamStep& step, float meanBias, float meanSquareBias,
               float* means, float* meanSquares, float* weights)
{
    const Vector rate = all(step.learningRate);
    const Vector decay = all(step.weightDecay);
    forParts(count, [=](auto part) HWY_ATTR {
        const auto blend = [&](float* running, Vector now, float kept) HWY_ATTR {
            Vector next = hn::MulAdd(all(1 - kept), hn::Sub(now, part.load(running)), part.load(running));
            next = hn::IfThenZeroElse(hn::Lt(hn::Abs(next), all(1e-30F)), next); // subnormals are very slow
            part.store(next, running);
            return next;
        };
        const Vector g = part.load(gradient);
        const Vector mean = hn::Mul(blend(means, g, AdamStep::meanDecay), all(1 / meanBias));
        const Vector meanSquare =
            hn::Mul(blend(meanSquares, hn::Mul(g, g), AdamStep::meanSquareDecay), all(1 / meanSquareBias));
        const Vector direction = hn::Div(mean, hn::Add(hn::Sqrt(meanSquare), all(AdamStep::epsilon)));
        const Vector weight = part.load(weights);
        part.store(hn::NegMulAdd(rate, hn::MulAdd(decay, weight, direction), weight), weights);
    });
}

} // namespace
} // namespace lockstep::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockstep::simd {

HWY_EXPORT(multiplySparseRows);
HWY_EXPORT(dotRows);
HWY_EXPORT(isZero);
HWY_EXPORT(sumRows);
HWY_EXPORT(combine);
HWY_EXPORT(poolRows);
HWY_EXPORT(stepAdamW);
HWY_EXPORT(squaredDistances);
HWY_EXPORT(normalise);
HWY_EXPORT(normaliseBackward);

void multiplySparseRows(const SparseRows& left, int begin, int end, const Strip& right, float* product,
                        int stride, Manner manner)
{
    HWY_DYNAMIC_DISPATCH(multiplySparseRows)(left, begin, end, right, product, stride, manner);
}

void dotRows(const float* vector, std::span<const int> rows, const Strip& matrix, float* dots)
{
    HWY_DYNAMIC_DISPATCH(dotRows)(vector, rows, matrix, dots);
}

bool isZero(const float* row, int width)
{
    return HWY_DYNAMIC_DISPATCH(isZero)(row, width);
}

void sumRows(std::span<const int> rows, const Strip& matrix, float* sums)
{
    HWY_DYNAMIC_DISPATCH(sumRows)(rows, matrix, sums);
}

void combine(const float* row, float factor, const float* term, float scale, int width, float* result)
{
    HWY_DYNAMIC_DISPATCH(combine)(row, factor, term, scale, width, result);
}

void poolRows(std::span<const int> rows, const Strip& values, const float* bias, float* pooled, int* winners)
{
    HWY_DYNAMIC_DISPATCH(poolRows)(rows, values, bias, pooled, winners);
}

void stepAdamW(const float* gradient, int count, const AdamStep& step, float meanBias, float meanSquareBias,
               float* means, float* meanSquares, float* weights)
{
    HWY_DYNAMIC_DISPATCH(stepAdamW)
    (gradient, count, step, meanBias, meanSquareBias, means, meanSquares, weights);
}

void squaredDistances(const float* point, const float* rows, int count, int width, float* squared)
{
    HWY_DYNAMIC_DISPATCH(squaredDistances)(point, rows, count, width, squared);
}

float normalise(float* row, int width, float leastLength)
{
    return HWY_DYNAMIC_DISPATCH(normalise)(row, width, leastLength);
}

void normaliseBackward(const float* output, int width, float length, float* gradient)
{
    HWY_DYNAMIC_DISPATCH(normaliseBackward)(output, width, length, gradient);
}

} // namespace lockstep::simd
#endif
