#include "app/cli/CommandOutput.h"

#include "app/common/QtText.h"
#include "app/common/RunComparison.h"
#include "app/common/Wording.h"
#include "core/base/Text.h"
#include "core/casework/Workbench.h"
#include "core/graph/Graph.h"
#include "core/training/RunMeasures.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/EntityWords.h"
#include "core/wording/ReportWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/Summaries.h"

#include <format>

namespace lockstep {
namespace {

constexpr int mostListed = 10;
constexpr std::size_t lineWidth = 100;

Json orNull(std::optional<double> value)
{
    return value ? Json(*value) : Json();
}

} // namespace

void CommandOutput::addLine(const std::string& line)
{
    m_text += printable(line) + '\n';
}

void CommandOutput::addWrapped(const std::string& lead, const std::string& text)
{
    std::string line = lead;
    for (const std::string& word : split(text, ' ')) {
        if (line.size() > lead.size() && line.size() + word.size() >= lineWidth) {
            addLine(line);
            line.assign(lead.size(), ' ');
        }
        line += (line.size() > lead.size() ? " " : "") + word;
    }
    addLine(line);
}

void CommandOutput::addBackup(const std::optional<std::filesystem::path>& backup)
{
    if (backup)
        addFile("backup", "The earlier project, with its decisions, is now", *backup);
}

void CommandOutput::addDecision(const Project& project, int index, const Verdict* replaced)
{
    const Decision& decision = project.journal[index];
    addLine(describeDecision(project.journal, index, project.log()) + ".");
    if (replaced != nullptr)
        addLine("That replaces this verdict: " + describeVerdict(*replaced->decision));
    m_json.update({{"decision", project.journal.numberOf(index)},
                   {"decision_id", decision.id},
                   {"role", keyOf(decision.entries.front().topic)},
                   {"id", decision.entries.front().id},
                   {"verdict", decision.isVerdict() ? Json(keyOf(decision.status)) : Json()},
                   {"action", keyOf(decision.action)},
                   {"analyst", decision.analyst},
                   {"replaces", replaced != nullptr ? Json(replaced->decision->id) : Json()}});
}

void CommandOutput::addFile(const std::string& key, const std::string& verb,
                            const std::filesystem::path& path)
{
    addLine(std::format("{} {}", verb, path.string()));
    m_json[key] = path.string();
}

void CommandOutput::addDataset(const Dataset& dataset, bool hasAppended)
{
    const Source& source = dataset.source;
    if (const ImportedGraph* graph = dataset.graph.get()) {
        addLine(std::format("{}: {}", source.name, describeDataset(dataset)));
        m_json.update(
            {{"source", source.name},
             {"sha256", source.sha256},
             {"nodes", graph->nodeCount()},
             {"edges", graph->edges.size()},
             {"features", graph->features.columns},
             {"labels", dataset.nodeLabels().size()},
             {"normal_class", graph->normalClass < 0 ? Json() : Json(graph->classNames[graph->normalClass])},
             {"warnings", source.warnings}});
        for (const std::string& warning : source.warnings)
            addWrapped({}, warning);
        return;
    }
    const ReviewLog& log = *dataset.log;
    const std::size_t skippedLabels = dataset.skippedLabels().size();
    const std::vector<std::string> notices = dataNotices(dataset);
    Batch rows{
        .rowsKept = log.size(), .rowsMerged = source.rowsMerged, .rowsRejected = countOf(source.rejected)};
    for (const Batch& batch : source.appended)
        rows.rowsEdited += batch.rowsEdited;
    if (hasAppended) {
        rows = source.appended.back();
        addLine(std::format("{}: {} added, of {}", rows.name, counted(rows.rowsKept, "review"),
                            counted(rows.rowsRead(), "row")));
    }
    addLine(std::format("{}{}: {}", source.name, source.appended.empty() ? "" : " and what was appended",
                        describeLog(log)));
    m_json.update({{"source", source.name},
                   {"sha256", source.sha256},
                   {"made_up", source.madeUp},
                   {"rows_read", rows.rowsRead()},
                   {"rows_kept", rows.rowsKept},
                   {"rows_merged", rows.rowsMerged},
                   {"rows_rejected", rows.rowsRejected},
                   {"rows_edited", rows.rowsEdited},
                   {"reviews", log.size()},
                   {"reviewers", log.count(Kind::Reviewer)},
                   {"products", log.productIds.size()},
                   {"sellers", log.count(Kind::Seller)},
                   {"labels", dataset.labels.sellers.size() + dataset.labels.reviewers.size()},
                   {"labels_skipped", skippedLabels},
                   {"warnings", notices}});
    for (const Kind kind : allKinds)
        if (const auto& labels = dataset.labels[kind]; !labels.empty())
            addLine(std::format("{} labelled, {} as abusive.", counted(countOf(labels), log.noun(kind)),
                                withCommas(countAbusive(labels))));
    m_json["attached"] = Json::array();
    for (const auto& table : log.sides.tables()) {
        addWrapped({}, table->file + ": " + describeSideTable(*table, log) + ".");
        m_json["attached"].push_back(table->file);
    }
    for (const std::string& notice : notices)
        addWrapped({}, notice);
    if (!source.rejected.empty() || skippedLabels > 0 || !dataset.skippedInCatalog.empty())
        addLine("`lockstep export PROJECT rejected -o FILE.csv` lists all that was left out.");
}

void CommandOutput::addProject(const Project& project, bool hasAppended)
{
    addDataset(*project.dataset, hasAppended);
    for (const std::string& notice : projectNotices(project)) {
        addWrapped({}, notice);
        m_json["warnings"].push_back(notice);
    }
    for (const Interruption& lost : project.interruptions)
        m_json["interrupted"].push_back(
            {{"work", lost.work},
             {"seed", lost.work == Interruption::analysis ? Json() : Json(lost.seed)},
             {"started", isoTime(lost.started)}});
}

void CommandOutput::addOutdatedNotice()
{
    addWrapped({}, outdatedFindings() + " `lockstep analyze PROJECT` renews them and the AUCs.");
}

void CommandOutput::addFindings(const Workbench& bench)
{
    const Project project = bench.corrected();
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const ReviewLog& log = project.log();
    const int rings = countOf(project.findings->rings);
    m_json.update({{"rings", rings},
                   {"explained", project.findings->explained.size()},
                   {"flagged_sellers", findings.flaggedCount(Kind::Seller)},
                   {"flagged_reviewers", findings.flaggedCount(Kind::Reviewer)},
                   {"complete", project.findings->complete},
                   {"decisions", project.journal.size()}});
    addLine();
    addLine(describeFindings(findings) + (rings > 0 ? ". " + flagIsNoProof() : "."));
    if (hasChanges(*project.dataset))
        addWrapped({}, describeChanges(findings));
    for (const Change change : {Change::New, Change::Grown})
        m_json[keyOf(change) + "_rings"] =
            std::ranges::count(project.findings->rings, change,
                               [&](const Ring& ring) { return changeOf(*project.dataset, ring); });
    if (project.journal.size() > 0)
        addWrapped({}, describeVerdicts(findings));
    if (!project.findings->complete)
        addOutdatedNotice();
    for (int index = 0; index < std::min(rings, mostListed); ++index) {
        const Ring& ring = project.findings->rings[index];
        addWrapped(std::format("  Ring {:<2}  {}  ", index + 1, ring.kindName()),
                   describeRingBriefly(log, ring));
    }
    if (rings > mostListed)
        addLine(std::format("  and {} more", withCommas(rings - mostListed)));

    for (const Kind kind : allKinds) {
        const std::optional<RankerQuality>& ranker = project.findings->rankings[kind].ranker;
        m_json["ranking"][keyOf(kind)] = {{"by", ranker && ranker->isUsed() ? "boosted" : "unsupervised"},
                                          {"boosted_auc", ranker ? Json(ranker->auc) : Json()},
                                          {"unsupervised_auc", ranker ? Json(ranker->plainAuc) : Json()}};
        if (ranker)
            addWrapped({}, describeRanker(findings, kind));
    }

    addLine();
    addLine(std::format("Top {}s:", log.noun(Kind::Seller)));
    for (int place = 0; place < std::min(log.count(Kind::Seller), mostListed); ++place) {
        const Entity seller{Kind::Seller, findings.order(Kind::Seller)[place]};
        addLine(std::format("  {:>2}. {}", place + 1, idWithScore(findings, seller)));
        addWrapped("      ", reasonsFor(findings, seller).front());
    }
    addLine();
}

void CommandOutput::addComparison(const Dataset& dataset, const std::vector<const Run*>& runs)
{
    const std::vector<std::vector<std::string>> rows = comparisonOf(dataset, runs);
    std::vector<std::string> lines(rows.size());
    for (std::size_t column = 0; column < rows.front().size(); ++column) {
        const auto widthOf = [&](const std::vector<std::string>& row) { return qt(row[column]).size(); };
        const qsizetype width = widthOf(std::ranges::max(rows, {}, widthOf));
        for (std::size_t row = 0; row < rows.size(); ++row)
            lines[row] += qt(rows[row][column]).leftJustified(width + 2).toStdString();
    }
    for (const std::string& line : lines)
        addLine(std::string(trimmed(line)));
    const std::vector<const Run*> best = bestOnValidation(dataset, runs);
    m_json["best_runs"] = Json::array();
    for (const Run* run : best)
        m_json["best_runs"].push_back(run->id);
    std::vector<std::string> chosen;
    for (const std::string& name : best.empty() ? std::vector<std::string>() : best.front()->swept)
        chosen.push_back(name + "=" + best.front()->settings.at(name));
    if (!runs.front()->swept.empty() && runs.front()->testAuc)
        addLine(best.empty() ? "No labels validate, so choose no setting by these figures: the test would no "
                               "longer be one."
                             : "Best on validation: " + join(chosen, " ") + ".");
}

void CommandOutput::addRuns(const Dataset& dataset, const std::vector<const Run*>& runs, bool withLines)
{
    m_json["runs"] = Json::array();
    for (const Run* run : runs) {
        const std::optional<TestMeasures> measures = testMeasuresOf(dataset, *run);
        const std::vector<std::string> warnings = warningsOf(*run);
        if (withLines) {
            addLine(std::format(
                "Run {}: {}, seed {}, {}, {:.1f} s on {}{}", run->id, modelName(*run), run->seed,
                describeEnding(*run), run->summary.seconds, run->device,
                run->testAuc ? std::format(", held-out AUC {:.3f} (chance 0.5)", *run->testAuc) : ""));
            for (const std::string& warning : warnings)
                addWrapped("  ", warning);
        }
        m_json["runs"].push_back(
            {{"id", run->id},
             {"model", run->model},
             {"seed", run->seed},
             {"device", run->device},
             {"epochs", run->history.epochs()},
             {"kept_epoch", run->summary.keptEpoch},
             {"ending", keyOf(run->summary.ending)},
             {"train_seconds", run->summary.seconds},
             {"test_auc", orNull(run->testAuc)},
             {"test_average_precision", measures ? Json(measures->averagePrecision) : Json()},
             {"test_recall_at_k", measures ? Json(measures->recallAtK) : Json()},
             {"test_chance", measures ? Json(measures->chance) : Json()},
             {"validation_auc", orNull(validationAucOf(dataset, *run))},
             {"protocol", protocolAndMethodOf(run->split.method).first},
             {"test_k", measures ? Json(measures->k) : Json()},
             {"scoring_seconds", run->summary.scoringSeconds},
             {"parameters", run->summary.parameters},
             {"name", run->name},
             {"split", run->split.name()},
             {"warnings", warnings},
             {"settings", run->settings}});
    }
}

void CommandOutput::print(std::ostream& out, bool asJson) const
{
    // A file's name need not be valid UTF-8.
    out << (asJson ? m_json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n' : m_text)
        << std::flush;
    if (!out && errno == ENOSPC)
        throw Error("The result could not be printed: the disk is full.");
}

} // namespace lockstep
