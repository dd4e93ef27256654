#include "core/compute/cpu/CpuBackend.h"

#include "core/base/Memory.h"
#include "core/base/Parallel.h"
#include "core/base/Text.h"

#include <cblas.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <new>

namespace lockstep {
namespace {

constexpr std::size_t cacheLine = 64;

/// OpenBLAS has one thread count for the whole process, which may have other users of it, such as NumPy.
struct {
    std::mutex mutex;
    int backends = 0;
    int threadsBefore = 1;
} blas;

} // namespace

CpuBackend::CpuBackend()
{
    const std::scoped_lock lock(blas.mutex);
    if (blas.backends++ == 0)
        blas.threadsBefore = openblas_get_num_threads();
    // parallelFor() shares out the products, in blocks that do not depend on the thread count.
    openblas_set_num_threads(1);
}

CpuBackend::~CpuBackend()
{
    const std::scoped_lock lock(blas.mutex);
    if (--blas.backends == 0)
        openblas_set_num_threads(blas.threadsBefore);
}

std::string CpuBackend::name() const
{
    return "cpu";
}

std::string CpuBackend::description() const
{
    return "CPU, " + counted(threadCount(), "thread");
}

std::size_t CpuBackend::memorySize() const
{
    return memoryAtHand();
}

void CpuBackend::requireMemory(std::size_t bytes, const std::string& purpose)
{
    requireMemoryFor(static_cast<std::int64_t>(bytes), purpose, "Choose a smaller model.");
}

DeviceMemory CpuBackend::allocateZeroed(std::size_t bytes)
{
    // Sparse products jump between rows, which on small pages keeps missing the address cache.
    constexpr std::size_t hugePage = 1U << 21U;
    const std::size_t alignment = bytes >= hugePage ? hugePage : cacheLine;
    const std::size_t size = (bytes / alignment + 1) * alignment;
    void* memory = std::aligned_alloc(alignment, size);
    if (memory == nullptr)
        throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (alignment == hugePage)
        madvise(memory, size, MADV_HUGEPAGE);
#endif
    return {std::memset(memory, 0, bytes), std::free};
}

void CpuBackend::copyBytes(const void* from, void* to, std::size_t bytes, Route /*route*/)
{
    constexpr std::size_t piece = 1U << 19U;
    parallelFor(static_cast<int>((bytes + piece - 1) / piece), 1, [&](int index, int) {
        const std::size_t first = index * piece;
        std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first,
                    std::min(piece, bytes - first));
    });
}

} // namespace lockstep
