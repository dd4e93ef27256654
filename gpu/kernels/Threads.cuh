#pragma once

// The shapes of parallel work that the kernels are written in.

#include "gpu/Stream.h"

namespace lockstep::gpu {

inline constexpr int lanes = 32;
inline constexpr unsigned allLanes = 0xFFFF'FFFFU;
inline constexpr int threadsPerBlock = 256;
inline constexpr int warpsPerBlock = 4;

constexpr std::size_t dividedUp(std::size_t count, std::size_t size)
{
    return (count + size - 1) / size;
}

#ifdef __CUDACC__ // the host emulator has its own
__device__ inline void* sharedBytes()
{
    extern __shared__ __align__(16) char bytes[];
    return bytes;
}
#endif

/// The block's shared memory, as large as its launch asked for.
template <typename T>
__device__ T* blockMemory()
{
    return static_cast<T*>(sharedBytes());
}

/// This warp's part of it, if each has `count` entries.
template <typename T>
__device__ T* warpMemory(int count = 1)
{
    return blockMemory<T>() + area(static_cast<int>(threadIdx.x) / lanes, count);
}

__device__ inline std::size_t threadNumber()
{
    return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

/// Combines the lanes' values in a fixed order, and gives every lane the result.
template <typename T, typename Combine>
__device__ T acrossWarp(T value, Combine combine)
{
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        value = combine(value, __shfl_xor_sync(allLanes, value, distance));
    return value;
}

struct Plus {
    template <typename T>
    __device__ T operator()(T a, T b) const
    {
        return a + b;
    }
};

struct Larger {
    template <typename T>
    __device__ T operator()(T a, T b) const
    {
        return a < b ? b : a;
    }
};

/// The same across a block, which needs a T of shared memory per warp. Only thread 0 gets the result.
template <typename T, typename Combine>
__device__ T acrossBlock(T value, Combine combine)
{
    value = acrossWarp(value, combine);
    if (threadIdx.x % lanes == 0)
        *warpMemory<T>() = value;
    __syncthreads();
    for (unsigned warp = 1; threadIdx.x == 0 && warp < blockDim.x / lanes; ++warp)
        value = combine(value, blockMemory<T>()[warp]);
    return value;
}

/// The first index from `begin` to `end` that is not `before`, where those that are come first.
template <typename Before>
__device__ int firstNot(int begin, int end, Before before)
{
    while (begin < end) {
        const int middle = begin + (end - begin) / 2;
        if (before(middle))
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

template <typename Work>
__global__ void eachThread(std::size_t count, Work work)
{
    if (const std::size_t index = threadNumber(); index < count)
        work(index);
}

template <typename Work>
__global__ void eachWarp(std::size_t count, Work work)
{
    if (const std::size_t index = threadNumber() / lanes; index < count)
        work(static_cast<int>(index), static_cast<int>(threadIdx.x % lanes));
}

/// `work(index)` on a thread each.
template <typename Work>
void forEach(Stream& stream, std::size_t count, Work work)
{
    stream.launch({dividedUp(count, threadsPerBlock), threadsPerBlock}, eachThread<Work>, count, work);
}

/// `work(index, lane)` on a warp each, with this much warpMemory().
template <typename Work>
void forEachOnWarp(Stream& stream, std::size_t count, Work work, std::size_t bytesPerWarp = 0)
{
    stream.launch({dividedUp(count, warpsPerBlock), warpsPerBlock * lanes, warpsPerBlock * bytesPerWarp},
                  eachWarp<Work>, count, work);
}

template <typename Term, typename Combine, typename Finish>
__global__ void reduceInBlocks(std::size_t count, Term term, Combine combine, Finish finish)
{
    double value = 0;
    for (std::size_t index = threadNumber(); index < count; index += std::size_t{gridDim.x} * blockDim.x)
        value = combine(value, static_cast<double>(term(index)));
    value = acrossBlock(value, combine);
    if (threadIdx.x == 0)
        finish(value);
}

/// The partial results of a reduction, one per block.
struct BlockResults {
    double* values;

    __device__ void operator()(double value) const { values[blockIdx.x] = value; }
    __device__ double operator()(std::size_t block) const { return values[block]; }
};

/// Combines 0 and every `term(index)` in a fixed order, and calls `finish(result)` on the device. It uses the
/// scratch `Partials`.
template <typename Term, typename Finish, typename Combine = Plus>
void reduce(Stream& stream, std::size_t count, Term term, Finish finish, Combine combine = {})
{
    constexpr std::size_t termsPerBlock = std::size_t{8} * threadsPerBlock;
    constexpr std::size_t mostBlocks = 1024;
    const Shape oneBlock{1, threadsPerBlock, threadsPerBlock / lanes * sizeof(double)};
    if (count <= 2 * termsPerBlock) {
        stream.launch(oneBlock, reduceInBlocks<Term, Combine, Finish>, count, term, combine, finish);
        return;
    }
    Shape many = oneBlock;
    many.blocks = std::min(dividedUp(count, termsPerBlock), mostBlocks);
    const BlockResults partials{stream.scratch<double>(Stream::Partials, many.blocks)};
    stream.launch(many, reduceInBlocks<Term, Combine, BlockResults>, count, term, combine, partials);
    stream.launch(oneBlock, reduceInBlocks<BlockResults, Combine, Finish>, many.blocks, partials, combine,
                  finish);
}

} // namespace lockstep::gpu
