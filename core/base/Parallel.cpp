#include "core/base/Parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <optional>
#include <span>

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
#ifdef __SANITIZE_THREAD__
    for (const std::function<void()>& task : tasks)
        task();
#else
    tbb::task_group group;
    for (const std::function<void()>& task : std::span(tasks).subspan(1))
        group.run(task);
    group.run_and_wait(*tasks.begin());
#endif
}

} // namespace lockstep
