#include "core/compute/conformance/Conformance.h"

#include "core/compute/conformance/Trial.h"

namespace lockstep {

std::vector<ConformanceRow> checkConformance(Backend& backend, std::string_view only)
{
    using namespace conformance;
    std::vector<ConformanceRow> rows;
    for (const auto checks :
         {networkChecks, neighbourhoodChecks, sphereChecks, cellChecks, stepChecks, tsneChecks}) {
        for (const Check& check : checks()) {
            if (!only.empty() && only != check.operation)
                continue;
            Trial trial(backend, RandomKey().fork(check.operation));
            check.run(trial);
            rows.push_back({check.operation, trial.error(), check.tolerance, trial.fingerprint()});
        }
    }
    return rows;
}

} // namespace lockstep
