#pragma once

// For tests only: as much of CUDA as gpu/ uses, so that its kernels and launch code run on the host. A
// block's threads are fibres that switch at barriers and shuffles. See CudaEmulator.h for what this catches.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <tuple>

#define __global__
#define __device__
inline constexpr int CUDART_VERSION = 13000;

enum cudaError_t {
    cudaSuccess,
    cudaErrorInvalidValue,
    cudaErrorMemoryAllocation,
    cudaErrorNoDevice,
    cudaErrorLaunchFailure,
    cudaErrorStreamCaptureUnsupported
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice };
enum cudaStreamCaptureMode { cudaStreamCaptureModeThreadLocal };
inline constexpr unsigned cudaStreamNonBlocking = 1;

using cudaStream_t = struct CUstream_st*;
using cudaGraph_t = struct CUgraph_st*;
using cudaGraphExec_t = struct CUgraphExec_st*;

struct dim3 {
    unsigned x;

    constexpr dim3(unsigned count = 1) : x(count) {}
};

struct cudaLaunchConfig_t {
    dim3 gridDim;
    dim3 blockDim;
    std::size_t dynamicSmemBytes = 0;
    cudaStream_t stream = nullptr;
};

struct cudaDeviceProp {
    const char* name;
    int major;
    int minor;
    std::size_t totalGlobalMem;
};

const char* cudaGetErrorString(cudaError_t status);
cudaError_t cudaGetLastError();
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total);
cudaError_t cudaMalloc(void** address, std::size_t bytes);
cudaError_t cudaFree(void* address);
cudaError_t cudaMemsetAsync(void* address, int value, std::size_t bytes, cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph, unsigned long long flags);
cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable);

namespace emulator {

/// Runs the work with device memory open, or adds it to the graph that the stream is capturing.
cudaError_t enqueue(cudaStream_t stream, std::function<void()> work);
cudaError_t launch(const cudaLaunchConfig_t& config, std::function<void()> thread);
/// Waits for the whole warp, and returns what each lane gave.
const std::array<std::uint64_t, 32>& exchange(std::uint64_t value);

} // namespace emulator

template <typename... Parameters, typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments&&... arguments)
{
    return emulator::launch(
        *config, [kernel, copies = std::tuple<Parameters...>(arguments...)] { std::apply(kernel, copies); });
}

// Inside kernels

extern dim3 threadIdx;
extern dim3 blockIdx;
extern dim3 blockDim;
extern dim3 gridDim;

void* sharedBytes();
void __syncthreads();

inline void __syncwarp()
{
    emulator::exchange(0);
}

template <typename T>
T __shfl_sync(unsigned /*mask*/, T value, int lane)
{
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof(T));
    std::memcpy(&value, &emulator::exchange(bits).at(lane), sizeof(T));
    return value;
}

template <typename T>
T __shfl_xor_sync(unsigned mask, T value, int distance)
{
    return __shfl_sync(mask, value, static_cast<int>(threadIdx.x % 32) ^ distance);
}

inline unsigned __ballot_sync(unsigned /*mask*/, bool vote)
{
    unsigned votes = 0;
    for (const std::uint64_t one : emulator::exchange(vote ? 1U << threadIdx.x % 32 : 0))
        votes |= static_cast<unsigned>(one);
    return votes;
}

inline int __ffs(int bits)
{
    return __builtin_ffs(bits);
}

inline unsigned __float_as_uint(float value)
{
    return std::bit_cast<unsigned>(value);
}

inline float __uint_as_float(unsigned bits)
{
    return std::bit_cast<float>(bits);
}

using std::isnan; // NOLINT(misc-unused-using-decls)
using std::min;   // NOLINT(misc-unused-using-decls)

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
