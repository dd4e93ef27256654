#include "core/base/Parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

namespace lockstep {

void setThreadCount(int count)
{
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (count > 0)
        limit.emplace(tbb::global_control::max_allowed_parallelism, count);
}

int threadCount()
{
    const auto allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(static_cast<int>(allowed), tbb::this_task_arena::max_concurrency());
}

void parallelFor(int count, int blockSize, const std::function<void(int, int)>& work)
{
    const auto workOn = [&](int block) { work(block * blockSize, std::min(count, (block + 1) * blockSize)); };
#ifdef __SANITIZE_THREAD__ // the prebuilt TBB is not instrumented, so its hand-overs would pass for races
    for (int block = 0; block < blockCount(count, blockSize); ++block)
        workOn(block);
#else
    tbb::parallel_for(0, blockCount(count, blockSize), workOn);
#endif
}

void inParallel(std::initializer_list<std::function<void()>> tasks)
{
    parallelFor(static_cast<int>(tasks.size()), 1, [&](int task, int) { std::data(tasks)[task](); });
}

double parallelSum(int count, int blockSize, const std::function<double(int, int)>& work)
{
    std::vector<double> sums(blockCount(count, blockSize));
    parallelFor(count, blockSize, [&](int begin, int end) { sums[begin / blockSize] = work(begin, end); });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

} // namespace lockstep
