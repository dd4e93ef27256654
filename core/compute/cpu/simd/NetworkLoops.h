#pragma once

// The innermost loops of the networks.

#include "core/compute/Operands.h"

namespace lockstep::simd {

/// Some neighbouring columns of a matrix.
struct Strip {
    const float* first = nullptr;
    int stride = 0;
    int width = 0;

    const float* row(int index) const { return first + area(index, stride); }
};

/// Row i has the entries from begins[i] to ends[i] − 1.
struct SparseRows {
    const int* begins = nullptr;
    const int* ends = nullptr;
    const int* columns = nullptr;
    const float* values = nullptr;

    SparseRows(const int* offsets, const int* allColumns, const float* allValues)
        : begins(offsets), ends(offsets + 1), columns(allColumns), values(allValues)
    {
    }
};

enum class Manner {
    Sets,
    SetsFromAfar, ///< the same, for a `right` that is too large for the cache
    /// The same, for a product that is too large for any cache, and whose rows start on cache lines.
    Streams,
    Adds,
};

/// Rows [begin, end) of left × right, in a product whose rows are `stride` apart.
void multiplySparseRows(const SparseRows& left, int begin, int end, const Strip& right, float* product,
                        int stride, Manner manner = Manner::Sets);

/// The dot product of the vector with each of these rows.
void dotRows(const float* vector, std::span<const int> rows, const Strip& matrix, float* dots);

bool isZero(const float* row, int width);
void sumRows(std::span<const int> rows, const Strip& matrix, float* sums);
/// result = scale × (row + factor × term). It may be `row` itself.
void combine(const float* row, float factor, const float* term, float scale, int width, float* result);

/// One row of Backend::pool().
void poolRows(std::span<const int> rows, const Strip& values, const float* bias, float* pooled, int* winners);

/// The biases are 1 − decayⁿ.
void stepAdamW(const float* gradient, int count, const AdamStep& step, float meanBias, float meanSquareBias,
               float* means, float* meanSquares, float* weights);

/// The squared distance from `point` to each of `count` consecutive rows.
void squaredDistances(const float* point, const float* rows, int count, int width, float* squared);

/// Backend::normaliseRows() on one row. Returns its length.
float normalise(float* row, int width, float leastLength);
void normaliseBackward(const float* output, int width, float length, float* gradient);

} // namespace lockstep::simd
