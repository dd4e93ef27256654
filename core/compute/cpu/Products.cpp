#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/Rows.h"

#include <cblas.h>

namespace lockstep {
namespace {

constexpr int rowsPerProduct = 512;

/// Several blocks of one size, so that few threads too finish together.
int evenBlocks(int rows)
{
    return std::max(64, blockCount(rows, 4 * blockCount(rows + 1, 4 * rowsPerProduct)));
}

/// Some columns of some rows, side by side in memory. They are copied only if the rows have gaps.
class Block {
public:
    Block(const DeviceMatrix& matrix, std::span<const int> rows, int first, int width)
    {
        if (rows.back() - rows.front() + 1 == countOf(rows)) {
            m_data = matrix.row(rows.front()) + first;
            m_stride = matrix.columns;
            return;
        }
        m_copy = allocateFloats(area(countOf(rows), width));
        for (float* next = m_copy.get(); const int row : rows)
            next = std::copy_n(matrix.row(row) + first, width, next);
        m_data = m_copy.get();
        m_stride = width;
    }
    Block(const DeviceMatrix& matrix, std::span<const int> rows) : Block(matrix, rows, 0, matrix.columns) {}

    const float* data() const { return m_data; }
    int stride() const { return m_stride; }

private:
    Floats m_copy;
    const float* m_data = nullptr;
    int m_stride = 0;
};

/// Adds (these columns of `left`)ᵀ × right, summed over these rows.
void addTransposed(const DeviceMatrix& left, int first, int width, const DeviceMatrix& right,
                   std::span<const int> rows, float* sum)
{
    for (int done = 0; done < countOf(rows); done += rowsPerProduct) {
        const std::span<const int> some = rows.subspan(done, std::min(rowsPerProduct, countOf(rows) - done));
        const Block from(left, some, first, width);
        const Block by(right, some);
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, width, right.columns, countOf(some), 1,
                    from.data(), from.stride(), by.data(), by.stride(), 1, sum, right.columns);
    }
}

/// leftᵀ × right sums over the long side. A tall product is shared out by its own rows, and otherwise each
/// block has its own partial product.
void multiplyTransposed(const DeviceMatrix& left, const DeviceMatrix& right, DeviceMatrix& product)
{
    constexpr int strip = 128;
    const std::vector<int> rows = nonZeroRows(right);
    std::ranges::fill(product.values.span(), 0.0F);
    if (left.columns > 2 * strip) {
        parallelFor(left.columns, strip, [&](int begin, int end) {
            addTransposed(left, begin, end - begin, right, rows, product.row(begin));
        });
        return;
    }
    const int blockSize = std::max(evenBlocks(countOf(rows)), blockCount(countOf(rows), 32));
    Matrix partial(blockCount(countOf(rows), blockSize), product.rows * product.columns);
    parallelFor(countOf(rows), blockSize, [&](int begin, int end) {
        addTransposed(left, 0, left.columns, right, std::span(rows).subspan(begin, end - begin),
                      partial.row(begin / blockSize).data());
    });
    for (int block = 0; block < partial.rows; ++block)
        cblas_saxpy(partial.columns, 1, partial.row(block).data(), 1, product.values.data(), 1);
}

/// left × rightᵀ.
void multiplyByTransposed(const DeviceMatrix& left, const DeviceMatrix& right, DeviceMatrix& product)
{
    const std::vector<int> rows = nonZeroRows(left);
    parallelFor(left.rows, evenBlocks(left.rows), [&](int begin, int end) {
        const std::span<const int> some(std::ranges::lower_bound(rows, begin),
                                        std::ranges::lower_bound(rows, end));
        if (!some.empty()) {
            const Block from(left, some);
            cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, countOf(some), product.columns, left.columns,
                        1, from.data(), from.stride(), right.row(0), right.columns, 0, product.row(begin),
                        product.columns);
        }
        // The results stand at the head of the block, and move down to their rows.
        int settled = end;
        for (int place = countOf(some) - 1; place >= 0; settled = some[place--]) {
            if (begin + place != some[place])
                std::copy_n(product.row(begin + place), product.columns, product.row(some[place]));
            std::fill(product.row(some[place] + 1), product.row(settled), 0.0F);
        }
        std::fill(product.row(begin), product.row(settled), 0.0F);
    });
}

} // namespace

void CpuBackend::multiply(const DeviceMatrix& left, const DeviceMatrix& right, Transposed transposed,
                          DeviceMatrix& product)
{
    if (transposed == Transposed::Left)
        multiplyTransposed(left, right, product);
    else if (transposed == Transposed::Right)
        multiplyByTransposed(left, right, product);
    else
        parallelFor(left.rows, evenBlocks(left.rows), [&](int begin, int end) {
            cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, end - begin, product.columns, left.columns,
                        1, left.row(begin), left.columns, right.row(0), right.columns, 0, product.row(begin),
                        product.columns);
        });
}

} // namespace lockstep
