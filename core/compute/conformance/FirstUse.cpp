#include "core/compute/conformance/FirstUse.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Random.h"
#include "core/compute/conformance/Conformance.h"

#include <format>
#include <fstream>

namespace lockstep {

void requireConformance(Backend& backend, const std::string& identity, const std::filesystem::path& folder)
{
    const std::string passed = "passed";
    const std::filesystem::path record =
        folder / std::format("{:016x}.txt", RandomKey().fork(identity).bits(0));
    std::string result; // that word, or the first operation that is wrong
    std::getline(std::ifstream(record), result);
    if (result.empty()) {
        const std::vector<ConformanceRow> rows = checkConformance(backend);
        const auto wrong = std::ranges::find(rows, false, &ConformanceRow::passed);
        result = wrong == rows.end() ? passed : wrong->operation;
        try {
            std::error_code ignored;
            std::filesystem::create_directories(folder, ignored);
            PendingFile file(record);
            file.write([&](std::ostream& out) { out << result << '\n' << identity << '\n'; });
            file.commit();
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the suite then runs again next time
        }
    }
    if (result != passed)
        throw DeviceError(
            std::format("The GPU ({}) gave wrong results in its check of {}. `lockstep selftest` tells more.",
                        backend.description(), result));
}

} // namespace lockstep
