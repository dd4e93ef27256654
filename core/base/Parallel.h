#pragma once

// These functions spread loops and tasks over threads, with results that do not depend on their number.

#include <functional>

namespace lockstep {

/// Limits the whole process to this many threads; 0 means one per core.
void setThreadCount(int count);
int threadCount();

/// Calls `work(begin, end)` on each block of `blockSize` items in [0, count). The blocks do not depend on the
/// number of threads, so neither do results.
void parallelFor(int count, int blockSize, const std::function<void(int, int)>& work);

/// Runs the tasks side by side, as far as there are threads.
void inParallel(std::initializer_list<std::function<void()>> tasks);

/// Adds up `work(begin, end)` over the same blocks, in order.
double parallelSum(int count, int blockSize, const std::function<double(int, int)>& work);

constexpr int blockCount(int count, int blockSize)
{
    return (count + blockSize - 1) / blockSize;
}

} // namespace lockstep
