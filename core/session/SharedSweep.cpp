#include "core/session/SharedSweep.h"

#include "core/store/Packing.h"

namespace lockstep {

std::string packedData(const Project& project)
{
    return packed(*project.dataset);
}

std::string trainPacked(std::string_view data, const Experiment& sweep, int place, const Backends& backends,
                        const Progress& progress)
{
    Trainer trainer({std::make_shared<const Dataset>(unpackedDataset(data))}, backends, {progress});
    const PlannedRun planned = plan(sweep, trainer.project()).at(place);
    const Run& run =
        trainer.train(findModel(sweep.model), planned.settings, planned.seed, runOptionsOf(sweep));
    progress.throwIfStopped(); // half a run is of no use to a sweep
    return packed(run);
}

} // namespace lockstep
