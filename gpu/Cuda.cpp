#include "gpu/Cuda.h"

#include "core/base/Error.h"
#include "gpu/CudaBackend.h"

#include <fstream>

namespace lockstep {
namespace {

constexpr int oldestCapability = 75;

std::string versionName(int version)
{
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

} // namespace

CudaProbe probeCuda()
{
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
        return {.obstacle = "No NVIDIA driver was found."};
    const auto refuse = [](const std::string& obstacle) {
        return CudaProbe{.hasDriver = true, .obstacle = obstacle};
    };
    if (driver / 1000 < CUDART_VERSION / 1000)
        return refuse("The NVIDIA driver is too old: it runs CUDA " + versionName(driver) +
                      ", and Lockstep needs " + versionName(CUDART_VERSION) + ". Update the driver.");

    int count = 0;
    cudaDeviceProp card{};
    cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess)
        status = cudaGetDeviceProperties(&card, 0);
    if (status != cudaSuccess)
        return refuse(std::string("The NVIDIA driver offers no GPU: ") + cudaGetErrorString(status) + ".");
    if (10 * card.major + card.minor < oldestCapability)
        return refuse(std::string("The ") + card.name + " is too old: its compute capability is " +
                      std::to_string(card.major) + "." + std::to_string(card.minor) +
                      ", and Lockstep needs 7.5.");
    const std::string name = card.name + (", " + gpu::sizeInWords(card.totalGlobalMem));
    std::string release; // CUDA tells only its own version, which many drivers share
    std::getline(std::ifstream("/proc/driver/nvidia/version"), release);
    return {
        .hasDriver = true, .card = name, .identity = name + ", CUDA " + versionName(driver) + ", " + release};
}

std::unique_ptr<Backend> makeCudaBackend()
{
    const CudaProbe probe = probeCuda();
    if (!probe.isUsable())
        throw DeviceError(probe.obstacle);
    return std::make_unique<gpu::CudaBackend>(probe.card);
}

} // namespace lockstep
