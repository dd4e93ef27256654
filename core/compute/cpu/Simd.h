#pragma once

// The innermost loops, compiled for several instruction sets and chosen at run time.

#include "core/compute/Operands.h"

namespace lockstep::simd {

/// Some neighbouring columns of a matrix.
struct Strip {
    const float* first = nullptr;
    int stride = 0;
    int width = 0;

    const float* row(int index) const { return first + area(index, stride); }
};

struct SparseRows {
    const int* offsets = nullptr;
    const int* columns = nullptr;
    const float* values = nullptr;
};

/// Sets rows [begin, end) of left × right, in a product whose rows are `stride` apart.
void multiplySparseRows(const SparseRows& left, int begin, int end, const Strip& right, float* product,
                        int stride);

/// The dot product of the vector with each of these rows.
void dotRows(const float* vector, std::span<const int> rows, const Strip& matrix, float* dots);

/// One row of Backend::pool().
void poolRows(std::span<const int> rows, const Strip& values, const float* bias, float* pooled, int* winners);

/// The biases are 1 − decayⁿ.
void stepAdamW(const float* gradient, std::size_t count, const AdamStep& step, float meanBias,
               float meanSquareBias, float* means, float* meanSquares, float* weights);

/// For `count` rows x of this width: gradient += residual × x and curvature += weight × x xᵀ.
void addObservations(const float* rows, const float* residuals, const float* weights, int count, int width,
                     float* gradient, float* curvature);

/// The squared distance from `point` to each of `count` consecutive rows.
void squaredDistances(const float* point, const float* rows, int count, int width, float* squared);

} // namespace lockstep::simd
