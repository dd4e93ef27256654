// What Python gets: projects, their tables, and single models that have no file.

#include "Module.h"
#include "core/analysis/tables/Tables.h"
#include "core/sample/Marketplace.h"
#include "core/sample/SampleDetails.h"
#include "core/session/Opening.h"
#include "core/session/SharedSweep.h"
#include "core/training/RunMeasures.h"
#include "core/training/SavedModel.h"
#include "core/wording/DataWords.h"
#include "core/wording/Summaries.h"

#include <arrow/c/abi.h>

namespace lockstep {
namespace {

/// As Arrow's PyCapsule interface has it. Whoever takes the stream over clears its `release`.
nb::capsule streamOf(const Table& table, const nb::handle& /*requestedSchema*/)
{
    auto stream = std::make_unique<ArrowArrayStream>();
    exportTable(table, *stream);
    return {stream.release(), "arrow_array_stream", [](void* address) noexcept {
                const std::unique_ptr<ArrowArrayStream> owned(static_cast<ArrowArrayStream*>(address));
                if (owned->release != nullptr)
                    owned->release(owned.get());
            }};
}

/// NumPy gets a copy of its own.
auto arrayOf(const std::vector<float>& values, std::initializer_list<std::size_t> shape)
{
    return nb::ndarray<nb::numpy, float>(const_cast<float*>(values.data()), shape).cast(nb::rv_policy::copy);
}

Experiment withModelChosen(Experiment experiment, const Dataset& dataset)
{
    if (experiment.model == autoModel)
        experiment.model = defaultModelFor(dataset, experiment.options.split);
    return experiment;
}

/// With what other programs have saved since.
Workbench freshBench(const Session& session)
{
    session.refresh();
    return session.state().bench;
}

std::string summaryOf(const Session& session)
{
    const Workbench bench = freshBench(session);
    const Dataset& dataset = *bench.project().dataset;
    return describeDataset(dataset) +
           (bench.project().findings ? ". " + describeFindings(bench.requireFindingsIndex()) : "");
}

/// Empty unless the findings were stopped part way, or are of older labels.
std::string caveatOf(const Session& session)
{
    const Project project = session.project();
    return project.findings && !project.findings->complete ? outdatedFindings() : "";
}

Table flaggedAccountsOf(const Session& session)
{
    const Workbench bench = freshBench(session);
    const FindingsIndex& findings = bench.requireFindingsIndex();
    Table::Texts ids;
    Table::Numbers scores;
    for (const int index : findings.order(Kind::Reviewer)) {
        if (const Entity account{Kind::Reviewer, index}; findings.isFlagged(account)) {
            ids.push_back(findings.log().id(account));
            scores.push_back(findings.score(account));
        }
    }
    return {{{"id", ids}, {"score", scores}}};
}

Session importedInto(const std::filesystem::path& path, Destination::Mode mode, const Paths& files,
                     const ImportOptions& options, bool isForAnalysis, const Work& work)
{
    return importInto({path, mode}, {files, options, isForAnalysis}, work.progress()).session;
}

/// Calls `make` without Python's lock.
nb::bytes bytesFrom(const std::function<std::string()>& make)
{
    std::string bytes;
    {
        const nb::gil_scoped_release released;
        bytes = make();
    }
    return nb::bytes(bytes.data(), bytes.size());
}

void declareSession(nb::module_& module)
{
    nb::enum_<Destination::Mode>(module, "Mode")
        .value("create", Destination::Mode::Create)
        .value("replace", Destination::Mode::Replace)
        .value("append", Destination::Mode::Append);
    nb::class_<Session>(module, "Session")
        .def_static("open", Session::open, WithoutGil())
        .def_static("of_import", importedInto, WithoutGil())
        .def("summary", summaryOf, WithoutGil())
        .def("caveat", caveatOf)
        .def("notices", [](const Session& session) { return dataNotices(*session.project().dataset); })
        .def(
            "table",
            [](const Session& session, const std::string& name, std::optional<int> run) {
                return makeTable(freshBench(session).project(), name, run);
            },
            nb::arg(), nb::arg().none(), WithoutGil())
        .def("flagged_accounts", flaggedAccountsOf, WithoutGil())
        .def(
            "add",
            [](const Session& session, const Paths& files, const ImportOptions& options, const Work& work) {
                session.add({files, options}, work.progress());
            },
            WithoutGil())
        .def(
            "analyze",
            [](const Session& session, const AnalysisOptions& options, Work& work) {
                session.watchedBy(work.epochListener())
                    .analyse(work.devices().backends(), options, work.progress());
            },
            WithoutGil())
        .def(
            "train",
            [](const Session& session, const Experiment& experiment, Work& work) {
                return session.watchedBy(work.epochListener())
                    .train(withModelChosen(experiment, *session.project().dataset), work.devices().backends(),
                           work.progress());
            },
            WithoutGil())
        .def(
            "save_copy",
            [](const Session& session, const std::filesystem::path& path) {
                return saveCopy(freshBench(session).project(), path);
            },
            WithoutGil())
        .def(
            "finished_runs",
            [](const Session& session, const Experiment& sweep) {
                std::vector<int> ids;
                for (const PlannedRun& planned : plan(sweep, freshBench(session).project()))
                    ids.push_back(planned.done);
                return ids;
            },
            WithoutGil())
        .def("packed_data",
             [](const Session& session) { return bytesFrom([&] { return packedData(session.project()); }); })
        .def("add_packed",
             [](const Session& session, const Experiment& sweep, const nb::bytes& run, const Work& work) {
                 const std::string_view bytes(run.c_str(), run.size());
                 const nb::gil_scoped_release released;
                 return session.addPacked(sweep, bytes, work.progress());
             });
    module.def("train_packed", [](const nb::bytes& data, const Experiment& sweep, int place, Work& work) {
        const std::string_view bytes(data.c_str(), data.size());
        return bytesFrom(
            [&] { return trainPacked(bytes, sweep, place, work.devices().backends(), work.progress()); });
    });
}

/// A graph and one run on it, in memory alone.
struct Fitted {
    Project project;

    const Run& run() const { return *project.runs.back(); }
};

Fitted fitted(const Paths& files, const ImportOptions& options, const Experiment& given, Work& work)
{
    const Devices devices = work.devices();
    Trainer trainer(withAdditions({}, {files, options}, work.progress()), devices.backends(),
                    {.progress = work.progress(), .onEpoch = work.epochListener()});
    const Experiment experiment = withModelChosen(given, *trainer.project().dataset);
    const PlannedRun planned = plan(experiment, trainer.project()).front();
    trainer.train(findModel(experiment.model), planned.settings, planned.seed, experiment.options);
    return {trainer.project()};
}

Fitted appliedTo(const Fitted& model, const Paths& files, const ImportOptions& options, Work& work)
{
    const Devices devices = work.devices();
    Project project = withAdditions({}, {files, options}, work.progress());
    project.runs.push_back(std::make_shared<const Run>(
        appliedRun(project, model.project, model.run().id, *devices.backends().current, work.progress())));
    return {project};
}

Session savedWithMap(const Fitted& model, const std::filesystem::path& path, Work& work)
{
    const Devices devices = work.devices();
    Trainer trainer(model.project, devices.backends(), {work.progress()});
    trainer.drawMap(model.run().id);
    return saveCopy(trainer.project(), path);
}

void declareFitted(nb::module_& module)
{
    nb::class_<Fitted>(module, "Fitted")
        .def_static("fit", fitted, WithoutGil())
        .def("applied_to", appliedTo, WithoutGil())
        .def("save", savedWithMap, WithoutGil())
        .def("notices",
             [](const Fitted& model) {
                 std::vector<std::string> notices = dataNotices(*model.project.dataset);
                 append(notices, warningsOf(model.run()));
                 return notices;
             })
        .def("test_auc", [](const Fitted& model) { return model.run().testAuc; })
        .def("history",
             [](const Fitted& model) { return makeTable(model.project, "history", model.run().id); })
        .def("scores",
             [](const Fitted& model) {
                 const std::vector<float> scores = model.run().nodeScores();
                 return arrayOf(scores, {scores.size()});
             })
        .def("embedding", [](const Fitted& model) {
            const Matrix& embedding = model.run().embedding;
            return arrayOf(embedding.values, {area(embedding.rows, 1), area(1, embedding.columns)});
        });
}

} // namespace

void declareProjects(nb::module_& module)
{
    nb::class_<Table>(module, "Table")
        .def("__arrow_c_stream__", streamOf, nb::arg("requested_schema") = nb::none());
    module.def("is_project_file", isProjectFile);
    module.def("table_names", tableNames);
    module.def(
        "sample",
        [](int reviews, std::uint64_t seed) {
            return reviewsTable(*withSampleDetails(generateMarketplace({reviews, seed}), seed).dataset.log);
        },
        WithoutGil());
    declareSession(module);
    declareFitted(module);
}

} // namespace lockstep
