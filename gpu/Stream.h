#pragma once

// This file wraps the CUDA runtime for the GPU back end: it checks errors, allocates memory
// and launches kernels.

#include "core/compute/Buffer.h"

#include <cuda_runtime.h>

#include <array>
#include <functional>
#include <string>

namespace lockstep::gpu {

/// Throws DeviceError unless the call succeeded.
void check(cudaError_t status);

/// "512 MB", "79 GB".
std::string sizeInWords(std::size_t bytes);

struct Shape {
    std::size_t blocks = 1;
    int threads = 1;
    std::size_t sharedBytes = 0;
};

/// The one CUDA stream on which a back end does everything in order,
/// and the scratch memory of its operations.
class Stream {
public:
    /// An operation may use each at once. What it leaves there is gone by the next.
    enum Scratch { Partials, Keys, SortedKeys, Values, SortedValues, Library, Workspace, ScratchCount };

    Stream();
    ~Stream();
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    cudaStream_t handle() const { return m_stream; }

    static DeviceMemory allocate(std::size_t bytes);

    /// Only grows, so that after an epoch or two nothing is allocated any more.
    template <typename T>
    T* scratch(Scratch which, std::size_t count)
    {
        return static_cast<T*>(scratchBytes(which, count * sizeof(T)));
    }

    void releaseScratch();

    /// Every kernel is launched here.
    template <typename... Parameters, typename... Arguments>
    void launch(Shape shape, void (*kernel)(Parameters...), const Arguments&... arguments)
    {
        if (shape.blocks == 0)
            return;
        cudaLaunchConfig_t config{};
        config.gridDim = dim3(static_cast<unsigned>(shape.blocks));
        config.blockDim = dim3(shape.threads);
        config.dynamicSmemBytes = shape.sharedBytes;
        config.stream = m_stream;
        check(cudaLaunchKernelEx(&config, kernel, arguments...));
    }

    /// As Backend::record(): the work runs once to settle the scratch, and is then replayed as a CUDA graph.
    std::function<void()> record(std::function<void()> work);

private:
    struct Recording;

    void* scratchBytes(Scratch which, std::size_t bytes);
    void capture(Recording& recording);

    cudaStream_t m_stream = nullptr;
    std::array<Buffer<std::byte>, ScratchCount> m_scratch;
    int m_scratchMoves = 0; ///< a graph from before a move holds freed addresses
};

} // namespace lockstep::gpu
