#pragma once

#include "gpu/kernels/Threads.cuh"

namespace lockstep::gpu {

/// Shares out rows of very different lengths, without atomics or preparation. All the entries are cut into
/// chunks of one size. A row's own warp takes its entries up to the first cut. What runs on into a later
/// chunk is summed beforehand by that chunk's warp, and the row adds those sums in order. So no warp reads
/// more entries than a chunk has, even of a best-seller.
struct Chunks {
    const int* offsets = nullptr; ///< or null, for one row of `total` entries
    int total = 0;
    int size = 0;

    /// Some of one row's entries.
    struct Part {
        int row = 0;
        int begin = 0;
        int end = 0;
    };

    constexpr int count() const { return reaching(total); }
    __device__ int begin(int row) const { return offsets != nullptr ? offsets[row] : row * total; }
    /// The first chunk that starts after this entry.
    __device__ int after(int entry) const { return entry / size + 1; }
    /// How many chunks start before this entry.
    constexpr int reaching(int entry) const { return entry / size + (entry % size > 0 ? 1 : 0); }

    __device__ Part headOf(int row) const
    {
        const int first = begin(row);
        return {row, first, first + min(begin(row + 1) - first, size - first % size)};
    }

    /// What runs on into the chunk of one of these rows. Empty if nothing does.
    __device__ Part overflowInto(int chunk, int firstRow, int endRow) const
    {
        const int cut = chunk * size;
        if (cut <= begin(firstRow) || cut >= begin(endRow))
            return {};
        const int row =
            firstNot(firstRow, endRow, [&](int candidate) { return begin(candidate + 1) <= cut; });
        return begin(row) == cut ? Part{} : Part{row, cut, cut + min(begin(row + 1) - cut, size)};
    }
};

template <typename Value, typename Term, typename Combine>
__device__ Value folded(Chunks::Part part, int column, const Term& term, const Combine& combine)
{
    Value value = term(part.row, part.begin, column);
    for (int entry = part.begin + 1; entry < part.end; ++entry)
        value = combine(value, term(part.row, entry, column));
    return value;
}

/// For each row and each of `width` columns, combines `term(row, entry, column)` over the row's entries, in
/// order, and calls `finish(row, column, result)`. No row may be empty. It uses the scratch `Partials`.
template <typename Value, typename Term, typename Combine, typename Finish>
void foldRows(Stream& stream, Chunks chunks, int rows, int width, Term term, Combine combine, Finish finish)
{
    auto* partials = stream.scratch<Value>(Stream::Partials, area(chunks.count(), width));
    forEach(stream, area(chunks.count(), width), [=] __device__(std::size_t i) {
        if (const Chunks::Part part = chunks.overflowInto(static_cast<int>(i / width), 0, rows);
            part.begin < part.end)
            partials[i] = folded<Value>(part, static_cast<int>(i % width), term, combine);
    });
    forEach(stream, area(rows, width), [=] __device__(std::size_t i) {
        const auto column = static_cast<int>(i % width);
        const Chunks::Part head = chunks.headOf(static_cast<int>(i / width));
        auto value = folded<Value>(head, column, term, combine);
        for (int chunk = chunks.after(head.begin); chunk < chunks.reaching(chunks.begin(head.row + 1));
             ++chunk)
            value = combine(value, partials[area(chunk, width) + column]);
        finish(head.row, column, value);
    });
}

} // namespace lockstep::gpu
