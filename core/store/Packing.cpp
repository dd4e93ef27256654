#include "core/store/Packing.h"

#include "core/store/Connection.h"
#include "core/store/Records.h"

namespace lockstep {

std::string packed(const Dataset& dataset)
{
    return bytesOfDatabase([&](SQLite::Database& database) { writeDataset(database, dataset); });
}

Dataset unpackedDataset(std::string_view bytes)
{
    Dataset dataset;
    openBytes(bytes, [&](SQLite::Database& database) { dataset = readDataset(database); });
    return dataset;
}

std::string packed(const Run& run)
{
    return bytesOfDatabase([&](SQLite::Database& database) { appendRun(database, run); });
}

Run unpackedRun(std::string_view bytes, const Dataset& dataset)
{
    Run run;
    openBytes(bytes, [&](SQLite::Database& database) {
        const auto runs = readRuns(database, dataset);
        expect(runs.size() == 1, "it is not one run");
        run = *runs.front();
    });
    return run;
}

} // namespace lockstep
