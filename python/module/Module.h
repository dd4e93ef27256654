#pragma once

// lockstep._core, the compiled part of the Python package. It only converts values and lets go of Python's
// lock; the package's own files give it its shape. Whatever takes long takes a Work.

#include "core/devices/Devices.h"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace lockstep {

namespace nb = nanobind;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// How Python follows and stops one call, and where that trains.
struct Work {
    std::string device = "auto";
    Installation installation;
    std::function<void(const std::string& stage, double fraction)> onProgress;
    std::function<void(const std::string& model, int epoch, const EpochRecord& record)> onEpoch;
    std::vector<std::string> notices; ///< why a GPU was passed over
    std::stop_source stop;

    Progress progress() const { return {onProgress, stop.get_token()}; }
    Devices devices()
    {
        return {device, installation, [this](const std::string& notice) { notices.push_back(notice); }};
    }
    EpochListener epochListener() const
    {
        return [this](const Run& run, const EpochRecord& record) {
            if (onEpoch)
                onEpoch(run.model, run.history.epochs(), record);
        };
    }
};

void declareInputs(nb::module_& module);
void declareProjects(nb::module_& module);

} // namespace lockstep
