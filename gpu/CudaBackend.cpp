#include "gpu/CudaBackend.h"

#include "core/base/Error.h"

namespace lockstep::gpu {

CudaBackend::CudaBackend(std::string card) : m_card(std::move(card)), m_blas(m_stream) {}

std::size_t CudaBackend::memorySize() const
{
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total));
    return total;
}

void CudaBackend::requireMemory(std::size_t bytes, const std::string& purpose)
{
    m_stream.releaseScratch(); // the estimate has its own
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total));
    if (bytes > free)
        throw DeviceError(purpose + " needs about " + sizeInWords(bytes) + " on the GPU, and only " +
                          sizeInWords(free) +
                          " is free. Close other programs that use it, or choose a smaller model.");
}

void CudaBackend::clear(DeviceMatrix& matrix)
{
    check(cudaMemsetAsync(matrix.values.data(), 0, matrix.values.size() * sizeof(float), m_stream.handle()));
}

void CudaBackend::multiply(const DeviceMatrix& left, const DeviceMatrix& right, Transposed transposed,
                           DeviceMatrix& product)
{
    m_blas.multiply(left, right, transposed, product);
}

DeviceMemory CudaBackend::allocateZeroed(std::size_t bytes)
{
    DeviceMemory memory = Stream::allocate(bytes);
    if (bytes > 0)
        check(cudaMemsetAsync(memory.get(), 0, bytes, m_stream.handle()));
    return memory;
}

void CudaBackend::copyBytes(const void* from, void* to, std::size_t bytes, Route route)
{
    if (bytes == 0)
        return;
    const cudaMemcpyKind kind = route == Route::Upload     ? cudaMemcpyHostToDevice
                                : route == Route::Download ? cudaMemcpyDeviceToHost
                                                           : cudaMemcpyDeviceToDevice;
    check(cudaMemcpyAsync(to, from, bytes, kind, m_stream.handle()));
    if (route != Route::WithinDevice) // the caller may read or free its side at once
        check(cudaStreamSynchronize(m_stream.handle()));
}

} // namespace lockstep::gpu
