#include "core/analysis/Analysis.h"

#include "core/analysis/VerdictLearning.h"
#include "core/casework/RingIds.h"
#include "core/evidence/RingSearch.h"
#include "core/training/Experiment.h"
#include "core/training/LabelRanker.h"
#include "core/training/Ranking.h"

#include <format>

namespace lockstep {
namespace {

Findings findingsOf(const RingSearch& search, const ModelInputs& inputs)
{
    auto [rings, explained, tail] =
        withRingsCompared(inputs.log(), search.patterns(), inputs.labels().sellers);
    return {.rings = std::move(rings),
            .explained = std::move(explained),
            .bursts = inputs.bursts(),
            .tail = tail};
}

/// An analysis has no use for half a run, and scoring everyone with one would delay the stop.
Monitor droppingStoppedRuns(Monitor monitor)
{
    monitor.onEpoch = [listener = std::move(monitor.onEpoch),
                       progress = monitor.progress](const Run& run, const EpochRecord& record) {
        if (listener)
            listener(run, record);
        progress.throwIfStopped();
    };
    return monitor;
}

class Analysis {
public:
    Analysis(Project project, const Backends& backends, const AnalysisOptions& options,
             const Monitor& monitor)
        : m_trainer(std::move(project), backends, droppingStoppedRuns(monitor)),
          m_seed(options.seed),
          m_search(m_trainer.inputs().activity(), m_trainer.inputs().chance())
    {
        for (const auto& [name, given] : options.settings)
            m_settings.emplace(name, findModel(name).settings({}, given));
    }

    void findFirstRings()
    {
        propose(seedModel);
        m_trainer.inputs().setSeeded(m_search);
        publish(unsupervisedFindings());
    }

    void runSlowerModels()
    {
        // The rings come first, since the network only orders the others. The runs are added in their usual
        // order.
        m_search.consider(tensorModel,
                          m_trainer.blindRun(tensorModel, m_seed, settingsOf(tensorModel)).proposals,
                          progress());
        if (const auto pool = poolIn(m_trainer.inputs().market(), m_search.patterns().rings); !pool.empty())
            m_search.consider("market", pool, progress());
        publish(unsupervisedFindings());
        train(defaultSphereModel);
        m_blindSphere = &m_trainer.blindRun(defaultSphereModel, m_seed);
        train(tensorModel);
        for (const auto& entry : m_settings)
            if (!m_runIds.contains(entry.first) && entry.first != learningModel)
                propose(entry.first);

        const Labels& labels = m_trainer.inputs().labels();
        if (areEnoughToLearnFrom(labels.sellers) || areEnoughToLearnFrom(labels.reviewers))
            train(learningModel);
        Findings findings = unsupervisedFindings();
        for (const Kind kind : allKinds)
            learnRanking(kind, m_trainer.inputs(), m_trainer.blindRuns(m_seed), settingsOf(learningModel),
                         RandomKey(m_seed).fork(learningModel), progress(), findings.rankings[kind]);
        progress().checkpoint("Ranking", 1);
        findings.complete = true;
        publish(std::move(findings), true);
    }

    /// The findings are whole without it, so a stop here costs only the map.
    const Project& drawMap()
    {
        try {
            m_trainer.drawMap(m_runIds.at(defaultSphereModel));
        } catch (const Stopped&) { // NOLINT(bugprone-empty-catch)
        }
        return m_trainer.project();
    }

    /// Keeps the findings that were published last, and the runs that have ended since.
    const Project& giveUp()
    {
        Findings findings = *m_trainer.project().findings;
        findings.runs = runIds();
        publish(std::move(findings));
        return m_trainer.project();
    }

private:
    const Progress& progress() const { return m_trainer.monitor().progress; }

    const Settings& settingsOf(const std::string& name)
    {
        return m_settings.try_emplace(name, findModel(name).settings({}, {})).first->second;
    }

    const Run& train(const std::string& name)
    {
        const Run& run = m_trainer.train(findModel(name), settingsOf(name), m_seed, {"ids"});
        m_runIds[name] = run.id;
        return run;
    }

    /// Rings come from runs without labels, so that the unsupervised ranking can be measured on those.
    void propose(const std::string& name)
    {
        train(name);
        m_search.consider(name, m_trainer.blindRun(name, m_seed).proposals, progress());
    }

    Findings unsupervisedFindings()
    {
        Findings findings = findingsOf(m_search, m_trainer.inputs());
        findings.market = m_trainer.inputs().market().signs;
        for (const Kind kind : allKinds) {
            progress().throwIfStopped();
            findings.rankings[kind] = rank(kind, m_trainer.inputs(), findings.rings, m_blindSphere);
        }
        findings.runs = runIds();
        return findings;
    }

    std::vector<int> runIds() const
    {
        std::vector<int> ids;
        ids.reserve(m_runIds.size());
        for (const auto& entry : m_runIds)
            ids.push_back(entry.second);
        std::ranges::sort(ids);
        return ids;
    }

    /// Ids continue from the first findings too, since an analyst may have acted on those.
    void publish(Findings findings, bool learns = false)
    {
        Project& project = m_trainer.project();
        assignIds(findings, project);
        project.findings = std::make_shared<const Findings>(std::move(findings));
        try {
            if (learns && project.journal.size() > 0)
                project = learnFromVerdicts(project, progress());
        } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): the findings are whole without it
        }
        if (!progress().stop.stop_requested()) // otherwise the caller is about to get them
            m_trainer.monitor().publish(project);
    }

    Trainer m_trainer;
    std::uint64_t m_seed;
    RingSearch m_search;
    const Run* m_blindSphere = nullptr;
    std::map<std::string, Settings> m_settings;
    std::map<std::string, int> m_runIds;
};

} // namespace

Project analyze(Project project, const Backends& backends, const AnalysisOptions& options,
                const Monitor& monitor)
{
    project.log();
    if (!splitMethodOf(options.protocol, {}).empty())
        throw InputError(
            "An analysis of a log uses all its labels. --protocol is for a graph, or for `lockstep train`.");
    const std::shared_ptr<const Findings> earlier = project.findings;
    Analysis analysis(std::move(project), backends, options, monitor);
    analysis.findFirstRings();
    try {
        analysis.runSlowerModels();
    } catch (const Stopped&) {
        Project partial = analysis.giveUp();
        if (earlier && earlier->complete) {
            // A ring that only the first findings had keeps its id, for the sake of any verdict on it.
            auto kept = std::make_shared<Findings>(*earlier);
            assignIds(*kept, partial);
            partial.findings = *kept == *earlier ? earlier : kept;
        }
        return partial;
    }
    return analysis.drawMap();
}

Project analyzeGraph(Project project, const Backends& backends, const AnalysisOptions& options,
                     const Monitor& monitor)
{
    const std::string split = splitMethodOf(options.protocol, {});
    Experiment experiment{
        .model = defaultModelFor(*project.dataset, split), .seed = options.seed, .options = {split}};
    if (options.settings.size() > 1)
        throw InputError("On a graph, analyze trains one model. `lockstep train` adds others.");
    if (!options.settings.empty())
        std::tie(experiment.model, experiment.settings) = *options.settings.begin();
    Trainer trainer(std::move(project), backends, monitor);
    carryOut(experiment, trainer, [](const Project& after) { return after.runs.back()->id; });
    return trainer.project();
}

Project asSeenBy(Project project, int runId)
{
    const Run& run = project.run(runId);
    if (run.changesSince > 0)
        throw InputError(std::format(
            "Run {} was trained before the data last changed, so it has no rings. Train it again.", runId));

    const ModelInputs inputs(project.dataset);
    RingSearch search(inputs.activity(), inputs.chance());
    search.consider(run.model, run.proposals, {});
    Findings findings = findingsOf(search, inputs);
    std::erase_if(findings.rings, std::not_fn(&Ring::isTimed)); // those are no run's
    for (const Kind kind : allKinds)
        findings.rankings[kind].score = run.scores[kind];
    findings.runs = {runId};
    assignIds(findings, project);
    project.findings = std::make_shared<const Findings>(std::move(findings));
    project.journal = {};
    return project;
}

} // namespace lockstep
