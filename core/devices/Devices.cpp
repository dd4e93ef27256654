#include "core/devices/Devices.h"

#include "core/base/Error.h"
#include "core/compute/conformance/FirstUse.h"
#include "core/compute/cpu/CpuBackend.h"
#include "gpu/Cuda.h"

#include <format>

namespace lockstep {
namespace {

InputError unusable(const std::string& obstacle)
{
    return InputError("CUDA cannot be used. " + obstacle + " Train on the CPU instead (--device cpu).");
}

std::string goingOn(const std::string& obstacle)
{
    return obstacle + " Going on with the CPU.";
}

std::string identityOfBuild(const std::filesystem::path& program)
{
    std::error_code ignored;
    return std::format("Lockstep of {} bytes, built at {}", file_size(program, ignored),
                       last_write_time(program, ignored).time_since_epoch().count());
}

} // namespace

Devices::Devices(const std::string& choice, const Installation& installation,
                 std::function<void(const std::string&)> say)
    : m_say(std::move(say))
{
    if (choice != "cuda")
        m_cpu = std::make_unique<CpuBackend>();
    if (choice == "cpu" || (choice == "auto" && !probeCuda().hasDriver))
        return;
    try {
        // The check has a back end of its own, so that it leaves nothing behind on the card.
        requireConformance(*makeCudaBackend(),
                           probeCuda().identity + ", " + identityOfBuild(installation.binary),
                           installation.dataFolder / "checked-devices");
        m_cuda = makeCudaBackend();
    } catch (const DeviceError& error) {
        if (!m_cpu)
            throw unusable(error.what());
        m_say(goingOn(error.what()));
    }
}

Backends Devices::backends() const
{
    if (!m_cuda)
        return {*m_cpu};
    return {*m_cuda, m_cpu.get(), [say = m_say](const std::string& failure) { say(goingOn(failure)); }};
}

std::string Devices::describe(const std::string& choice)
{
    if (choice != "cpu") {
        const CudaProbe probe = probeCuda();
        if (probe.isUsable())
            return probe.card;
        if (choice == "cuda")
            throw unusable(probe.obstacle);
    }
    return CpuBackend().description();
}

} // namespace lockstep
