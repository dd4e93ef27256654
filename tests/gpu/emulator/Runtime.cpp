#include "Blocks.h"

#include <CudaEmulator.h>
#include <sanitizer/asan_interface.h>

#include <cstdlib>
#include <map>
#include <optional>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's

struct CUgraph_st {
    std::vector<std::function<void()>> steps;
};
struct CUgraphExec_st : CUgraph_st {};
struct CUstream_st {};

namespace emulator {
namespace {

std::map<const std::byte*, std::size_t> allocations;
std::optional<CUgraph_st> capture;
bool isCaptureSpoilt = false;

cudaError_t health()
{
    return machine().hasFailed ? cudaErrorLaunchFailure : cudaSuccess;
}

/// For what may not happen during a capture.
cudaError_t outsideCapture()
{
    isCaptureSpoilt = isCaptureSpoilt || capture.has_value();
    return capture ? cudaErrorStreamCaptureUnsupported : health();
}

bool isOnDevice(const void* address)
{
    const auto* byte = static_cast<const std::byte*>(address);
    const auto after = allocations.upper_bound(byte);
    return after != allocations.begin() && byte < std::prev(after)->first + std::prev(after)->second;
}

void onDevice(const std::function<void()>& work)
{
    for (const auto& [address, bytes] : allocations)
        __asan_unpoison_memory_region(address, bytes);
    work();
    for (const auto& [address, bytes] : allocations)
        __asan_poison_memory_region(address, bytes);
}

} // namespace

Machine& machine()
{
    static Machine only;
    return only;
}

cudaError_t enqueue(cudaStream_t stream, std::function<void()> work)
{
    if (stream == nullptr)
        return cudaErrorInvalidValue; // the default stream is not ordered with the back end's
    if (capture) {
        capture->steps.push_back(std::move(work));
        return health();
    }
    ++machine().launches;
    const cudaError_t before = health(); // a fault shows only in later calls
    machine().hasFailed = machine().hasFailed || machine().launchesUntilFailure-- == 0;
    if (!machine().hasFailed)
        onDevice(work);
    return before;
}

cudaError_t launch(const cudaLaunchConfig_t& config, std::function<void()> thread)
{
    constexpr std::size_t mostShared = std::size_t{48} << 10U;
    if (config.gridDim.x == 0 || config.blockDim.x % 32 != 0 || config.blockDim.x > 1024 ||
        config.dynamicSmemBytes > mostShared)
        return cudaErrorInvalidValue;
    return enqueue(config.stream, [config, thread = std::move(thread)] {
        machine().hasFailed = machine().hasFailed || !runGrid(config, thread);
    });
}

} // namespace emulator

using namespace emulator;

const char* cudaGetErrorString(cudaError_t status)
{
    constexpr std::array words{"no error",
                               "invalid argument",
                               "out of memory",
                               "no CUDA-capable device is detected",
                               "unspecified launch failure",
                               "operation not permitted when stream is capturing"};
    return words[status];
}

cudaError_t cudaGetLastError()
{
    return health();
}

cudaError_t cudaDriverGetVersion(int* version)
{
    *version = machine().driverVersion;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count)
{
    *count = machine().cards;
    return *count > 0 ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*device*/)
{
    *properties = {"host emulator", machine().capability / 10, machine().capability % 10, machine().memory};
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total)
{
    *total = machine().memory;
    *free = *total - std::min(*total, machine().used);
    return health();
}

cudaError_t cudaMalloc(void** address, std::size_t bytes)
{
    if (const cudaError_t status = outsideCapture(); status != cudaSuccess)
        return status;
    if (machine().used + bytes > machine().memory)
        return cudaErrorMemoryAllocation;
    *address = std::memset(std::malloc(bytes), 0xFF, bytes);
    allocations[static_cast<std::byte*>(*address)] = bytes;
    __asan_poison_memory_region(*address, bytes);
    ++machine().allocations;
    machine().mostUsed = std::max(machine().mostUsed, machine().used += bytes);
    return cudaSuccess;
}

cudaError_t cudaFree(void* address)
{
    machine().used -= allocations.extract(static_cast<std::byte*>(address)).mapped();
    std::free(address);
    return outsideCapture();
}

cudaError_t cudaMemsetAsync(void* address, int value, std::size_t bytes, cudaStream_t stream)
{
    return isOnDevice(address) ? enqueue(stream, [=] { std::memset(address, value, bytes); })
                               : cudaErrorInvalidValue;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    if (isOnDevice(to) == (kind == cudaMemcpyDeviceToHost) ||
        isOnDevice(from) == (kind == cudaMemcpyHostToDevice))
        return cudaErrorInvalidValue;
    if (kind != cudaMemcpyDeviceToDevice && capture)
        return outsideCapture();
    machine().bytesDownloaded += kind == cudaMemcpyDeviceToHost ? bytes : 0;
    return enqueue(stream, [=] { std::memcpy(to, from, bytes); });
}

cudaError_t cudaDeviceSynchronize()
{
    ++machine().waits;
    return outsideCapture();
}

cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/)
{
    return cudaDeviceSynchronize();
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/)
{
    *stream = machine().hasFailed ? nullptr : new CUstream_st;
    return health();
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    delete stream;
    return health();
}

cudaError_t cudaStreamBeginCapture(cudaStream_t /*stream*/, cudaStreamCaptureMode /*mode*/)
{
    const cudaError_t status = outsideCapture();
    if (status == cudaSuccess)
        capture.emplace();
    return status;
}

cudaError_t cudaStreamEndCapture(cudaStream_t /*stream*/, cudaGraph_t* graph)
{
    *graph = std::exchange(isCaptureSpoilt, false) ? nullptr : new CUgraph_st(capture.value());
    capture.reset();
    return *graph != nullptr ? health() : cudaErrorStreamCaptureUnsupported;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long /*flags*/)
{
    *executable = new CUgraphExec_st{*graph};
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream)
{
    return enqueue(stream, [executable] {
        for (const std::function<void()>& step : executable->steps)
            step();
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    delete graph;
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable)
{
    delete executable;
    return cudaSuccess;
}

// NOLINTEND(readability-identifier-naming)
