// This is apart from Matrix.cpp, which the GPU's own check builds without a thread pool.
#include "core/base/Matrix.h"
#include "core/base/Parallel.h"

#include <algorithm>

namespace lockstep {

Matrix SparseMatrix::operator*(const Matrix& right) const
{
    Matrix product(size(), right.columns);
    parallelFor(size(), 256, [&](int begin, int end) {
        for (int row = begin; row < end; ++row)
            for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry)
                std::ranges::transform(
                    product.row(row), right.row(columns[entry]), product.row(row).begin(),
                    [weight = values[entry]](float sum, float term) { return sum + weight * term; });
    });
    return product;
}

} // namespace lockstep
