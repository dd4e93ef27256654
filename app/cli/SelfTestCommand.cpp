#include "app/cli/Commands.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/devices/Devices.h"
#include "core/training/SelfTest.h"
#include "gpu/Cuda.h"

#include <format>

namespace lockstep {
namespace {

/// Adds a table, and returns the same for scripts.
Json test(const std::string& device, const std::function<std::unique_ptr<Backend>()>& make,
          CommandOutput& output)
{
    Json json{{"device", device}, {"passed", true}, {"checks", Json::array()}};
    const auto add = [&](const std::vector<ConformanceRow>& rows) {
        for (const ConformanceRow& row : rows) {
            output.addLine(std::format("  {:<22}{:>9.1e}{:>9.0e}  {}", row.operation, row.error,
                                       row.tolerance, row.passed() ? "ok" : "FAILED"));
            json["checks"].push_back({{"name", row.operation},
                                      {"error", row.error},
                                      {"tolerance", row.tolerance},
                                      {"passed", row.passed()}});
            if (!row.passed())
                json["passed"] = false;
        }
    };
    output.addLine();
    try {
        const std::unique_ptr<Backend> backend = make();
        json["description"] = backend->description();
        output.addLine(std::format("{}: {}", device, backend->description()));
        output.addLine(std::format("  {:<22}{:>9}{:>9}", "check", "error", "limit"));
        add(checkConformance(*backend));
        CpuBackend reference;
        add(checkTraining(*backend, reference));
    } catch (const DeviceError& error) {
        output.addLine(std::format("{} FAILED: {}", device, error.what()));
        json.update({{"passed", false}, {"error", error.what()}});
    }
    return json;
}

} // namespace

CommandOutput selftestCommand(const Arguments& arguments, Console& /*console*/)
{
    Devices::describe(arguments.device); // refuses a GPU that was asked for and is not there
    CommandOutput output;
    output.addLine("Lockstep " LOCKSTEP_VERSION);
    Json backends = Json::array();
    if (arguments.device != "cuda")
        backends.push_back(test("cpu", [] { return std::make_unique<CpuBackend>(); }, output));
    if (arguments.device != "cpu") {
        if (const CudaProbe probe = probeCuda(); probe.isUsable()) {
            backends.push_back(test("cuda", makeCudaBackend, output));
        } else {
            output.addLine();
            output.addLine("cuda: not tested. " + probe.obstacle);
            output.json()["cuda_unavailable"] = probe.obstacle;
        }
    }

    const bool passed =
        std::ranges::all_of(backends, [](const Json& backend) { return backend["passed"] == true; });
    output.addLine();
    output.addLine(passed ? "Every check passed." : "Some checks FAILED.");
    output.json().update({{"version", LOCKSTEP_VERSION}, {"passed", passed}, {"backends", backends}});
    output.setStatus(passed ? 0 : 1);
    return output;
}

} // namespace lockstep
