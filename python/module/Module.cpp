#include "Module.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/io/sheets/TextFile.h"

namespace lockstep {
namespace {

/// Raises the class of this name in lockstep._errors.
void raise(const char* name, const char* message)
{
    const nb::object error =
        nb::module_::import_("lockstep._errors").attr("from_core")(name, decodedText(message));
    PyErr_SetObject(error.type().ptr(), error.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/)
{
    try {
        std::rethrow_exception(thrown);
    } catch (const AmbiguousInput& error) {
        raise("AmbiguousInput", error.what());
    } catch (const InputError& error) {
        raise("InputError", error.what());
    } catch (const DeviceError& error) {
        raise("DeviceError", error.what());
    } catch (const Busy& error) {
        raise("Busy", error.what());
    } catch (const Error& error) {
        raise("Error", error.what());
    } catch (const Stopped&) {
        raise("Error", "The work was stopped.");
    }
}

void declareWork(nb::module_& module)
{
    nb::class_<Work>(module, "Work")
        .def(
            "__init__",
            [](Work* self, std::string device, std::filesystem::path binary, std::filesystem::path dataFolder,
               std::optional<decltype(Work::onProgress)> onProgress,
               std::optional<decltype(Work::onEpoch)> onEpoch) {
                new (self) Work{std::move(device),
                                {std::move(binary), std::move(dataFolder)},
                                onProgress.value_or(nullptr),
                                onEpoch.value_or(nullptr)};
            },
            nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none())
        .def_ro("notices", &Work::notices)
        .def("stop", [](Work& work) { work.stop.request_stop(); });
}

} // namespace
} // namespace lockstep

NB_MODULE(_core, module) // NOLINT: the macro's names and its copy of the handle are nanobind's
{
    using namespace lockstep;
    nb::set_leak_warnings(false); // a notebook's projects may well outlive the module
    nb::register_exception_translator(translate);
    module.attr("version") = LOCKSTEP_VERSION;
    module.def("set_threads", setThreadCount);
    module.def("describe_device", Devices::describe);
    declareWork(module);
    declareInputs(module);
    declareProjects(module);
}
