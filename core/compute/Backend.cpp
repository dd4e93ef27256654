#include "core/compute/Backend.h"

#include "core/base/Sequences.h"

namespace lockstep {

DeviceMatrix Backend::zeros(int rows, int columns)
{
    return {rows, columns, zeros<float>(area(rows, columns))};
}

DeviceMatrix Backend::upload(const Matrix& matrix)
{
    return {matrix.rows, matrix.columns, upload(matrix.values)};
}

DeviceSparse Backend::upload(const SparseMatrix& matrix)
{
    return {upload(matrix.offsets), upload(matrix.columns), upload(matrix.values)};
}

Matrix Backend::download(const DeviceMatrix& matrix)
{
    Matrix result(matrix.rows, matrix.columns);
    copyBytes(matrix.values.data(), result.values.data(), matrix.values.span().size_bytes(), Route::Download);
    return result;
}

Attention Backend::attentionFor(const SparseMatrix& graph, int heads)
{
    // In a symmetric graph, the entries in the order of their columns are the mirrors of those in the order
    // of their rows.
    const int entries = countOf(graph.columns);
    return {upload(Groups(graph.columns, graph.size()).members), zeros(graph.size(), 2 * heads),
            zeros(heads, entries), zeros(heads, entries), zeros(graph.size(), 2 * heads)};
}

void Backend::copy(const DeviceMatrix& from, DeviceMatrix& to)
{
    copyBytes(from.values.data(), to.values.data(), to.values.span().size_bytes(), Route::WithinDevice);
}

} // namespace lockstep
