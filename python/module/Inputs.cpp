// What Python gives: data, the options on how to read it, and what to train.

#include "Module.h"
#include "core/base/Spelling.h"
#include "core/io/sheets/ArrowSheet.h"
#include "core/session/Session.h"

namespace lockstep {
namespace {

void holdTable(ImportOptions& options, const std::string& name, const nb::capsule& stream, std::int64_t rows,
               const Work& work)
{
    auto* batches = static_cast<ArrowArrayStream*>(stream.data("arrow_array_stream"));
    const nb::gil_scoped_release released;
    options.heldTables[name] =
        std::make_shared<const Sheet>(readArrowStream(name, *batches, rows, work.progress()));
}

using NumberArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;

void holdGraph(ImportOptions& options, const std::map<std::string, NumberArray>& arrays)
{
    const auto held = std::make_shared<NamedArrays>();
    for (const auto& [name, array] : arrays) {
        const auto code = static_cast<nb::dlpack::dtype_code>(array.dtype().code);
        (*held)[name] = {.name = name,
                         .type = code == nb::dlpack::dtype_code::Float ? Array::Type::Float
                                 : code == nb::dlpack::dtype_code::Int ? Array::Type::Signed
                                                                       : Array::Type::Unsigned,
                         .itemSize = static_cast<std::int64_t>(array.itemsize()),
                         .shape = {array.shape_ptr(), array.shape_ptr() + array.ndim()},
                         .bytes = {static_cast<const char*>(array.data()), array.nbytes()}};
    }
    options.heldGraph = held;
}

/// Its attributes are the keywords of lockstep.create().
void declareImportOptions(nb::module_& module)
{
    nb::class_<ImportOptions>(module, "ImportOptions")
        .def(nb::init<>())
        .def("set_column", [](ImportOptions& options, const std::string& role,
                              const std::string& column) { options.columns[roleFromKey(role)] = column; })
        .def("hold_table", holdTable)
        .def("hold_graph", holdGraph)
        .def_rw("about", &ImportOptions::about)
        .def_rw("anonymous", &ImportOptions::anonymous)
        .def_rw("as_of", &ImportOptions::asOf)
        .def_rw("attach", &ImportOptions::attach)
        .def_rw("catalog", &ImportOptions::catalog)
        .def_rw("date_format", &ImportOptions::dateFormat)
        .def_rw("delimiter", &ImportOptions::delimiter)
        .def_rw("edges", &ImportOptions::edges)
        .def_rw("encoding", &ImportOptions::encoding)
        .def_rw("keep", &ImportOptions::keep)
        .def_rw("labels", &ImportOptions::labels)
        .def_rw("labels_for", &ImportOptions::labelsFor)
        .def_rw("max_rejected", &ImportOptions::mostRejected)
        .def_rw("mode", &ImportOptions::modes)
        .def_rw("no_traces", &ImportOptions::ignoresTraceNames)
        .def_rw("normal_class", &ImportOptions::normalClass)
        .def_rw("positive", &ImportOptions::positive)
        .def_rw("product_from_name", &ImportOptions::productFromName)
        .def_rw("query", &ImportOptions::query)
        .def_rw("scale", &ImportOptions::scale)
        .def_rw("split_file", &ImportOptions::split)
        .def_rw("table", &ImportOptions::table)
        .def_rw("trace", &ImportOptions::traces);
}

std::string checkedSplit(const std::string& protocol, const std::string& method)
{
    if (std::ranges::count(protocols, protocol) == 0)
        throw unknownName("protocol", protocol, protocols);
    return splitMethodOf(protocol, method);
}

using Grid = std::vector<std::pair<std::string, std::vector<std::string>>>;

void makeExperiment(Experiment* self, const std::string& model, const std::string& preset,
                    const SettingValues& settings, const Grid& grid, std::uint64_t seed, int seeds,
                    const std::string& protocol, const std::string& split)
{
    Experiment experiment{model, preset, settings, {}, seed, seeds, {checkedSplit(protocol, split)}};
    for (const auto& [name, values] : grid)
        experiment.grid.push_back({name, values});
    if (model != autoModel) // a slip should not wait for the data
        findModel(model).settings(preset, settings);
    new (self) Experiment(std::move(experiment));
}

void makeAnalysisOptions(AnalysisOptions* self, std::uint64_t seed,
                         const std::map<std::string, SettingValues>& settings, const std::string& protocol)
{
    checkedSplit(protocol, {});
    for (const auto& [model, given] : settings)
        findModel(model).settings({}, given);
    new (self) AnalysisOptions{seed, settings, protocol};
}

} // namespace

void declareInputs(nb::module_& module)
{
    declareImportOptions(module);
    nb::class_<Experiment>(module, "Experiment").def("__init__", makeExperiment);
    nb::class_<AnalysisOptions>(module, "AnalysisOptions").def("__init__", makeAnalysisOptions);
    module.attr("highest_seed") = Experiment::highestSeed;
    module.attr("most_seeds") = Experiment::mostSeeds;
    module.def("model_names", modelNames);
}

} // namespace lockstep
