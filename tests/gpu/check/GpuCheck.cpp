// GpuCheck conformance [OPERATION] | training | benchmarks [SHRINKING]
// The exit status is 1 for a failure, and 2 without a usable GPU.

#include "Benchmarks.h"
#include "Trainings.h"
#include "core/compute/conformance/Conformance.h"
#include "gpu/Cuda.h"

#include <iomanip>
#include <iostream>

using namespace lockstep;

namespace {

bool conforms(Backend& backend, std::string_view only)
{
    const std::vector<ConformanceRow> rows = checkConformance(backend, only);
    const std::vector<ConformanceRow> again = checkConformance(backend, only);
    bool passed = !rows.empty();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const bool repeats = rows[i].fingerprint == again[i].fingerprint;
        std::cout << std::left << std::setw(22) << rows[i].operation << std::scientific
                  << std::setprecision(1) << rows[i].error
                  << (!rows[i].passed() ? "  WRONG\n"
                      : !repeats        ? "  DOES NOT REPEAT\n"
                                        : "  ok\n");
        passed = passed && rows[i].passed() && repeats;
    }
    return passed;
}

} // namespace

int main(int count, char** words)
{
    try {
        if (const CudaProbe probe = probeCuda(); !probe.isUsable()) {
            std::cerr << probe.obstacle << '\n';
            return 2;
        }
        const std::unique_ptr<Backend> backend = makeCudaBackend();
        std::cout << backend->description() << '\n';
        if (count > 1 && std::string_view(words[1]) == "benchmarks") {
            runBenchmarks(*backend, count > 2 ? std::max(1, std::stoi(words[2])) : 1);
            return 0;
        }
        if (count > 1 && std::string_view(words[1]) == "training")
            return trainsWell(*backend) ? 0 : 1;
        return conforms(*backend, count > 2 ? words[2] : "") ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
