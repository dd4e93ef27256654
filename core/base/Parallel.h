#pragma once

// These functions spread loops and tasks over threads, with results that do not depend on their number.

#include <functional>
#include <numeric>
#include <vector>

namespace lockstep {

/// Limits the whole process to this many threads; 0 means one per core.
void setThreadCount(int count);
int threadCount();

/// Calls `work(begin, end)` on each block of `blockSize` items in [0, count). The blocks do not depend on the
/// number of threads, so neither do results.
void parallelFor(int count, int blockSize, const std::function<void(int, int)>& work);

/// Runs the tasks side by side, as far as there are threads. The first runs on the caller's, so only that one
/// may report progress.
void inParallel(std::initializer_list<std::function<void()>> tasks);

constexpr int blockCount(int count, int blockSize)
{
    return (count + blockSize - 1) / blockSize;
}

/// Adds up `work(begin, end)` over parallelFor()'s blocks, in order.
template <typename Work>
auto parallelSum(int count, int blockSize, Work work)
{
    using Sum = decltype(work(0, 0));
    std::vector<Sum> sums(blockCount(count, blockSize));
    parallelFor(count, blockSize, [&](int begin, int end) { sums[begin / blockSize] = work(begin, end); });
    return std::accumulate(sums.begin(), sums.end(), Sum());
}

} // namespace lockstep
