#include "app/common/Wording.h"
#include "app/reports/ReportDraft.h"
#include "core/base/Text.h"
#include "core/wording/ReportWords.h"
#include "core/wording/Summaries.h"

#include <format>

namespace lockstep {
namespace {

std::string listOf(const std::map<std::string, std::string>& settings)
{
    std::vector<std::string> parts;
    parts.reserve(settings.size());
    for (const auto& [name, value] : settings)
        parts.push_back(std::format("{}={}", name, settingInWords(value)));
    return join(parts, ", ");
}

} // namespace

void writeReservations(ReportDraft& draft, bool isOfFindings)
{
    const Project& project = draft.bench().project();
    std::vector<std::string> notices{flagIsNoProof()};
    if (project.dataset->source.madeUp)
        notices.emplace_back(madeUpNotice);
    if (isOfFindings && !project.findings->complete)
        notices.push_back(outdatedFindings());
    draft.say(join(notices, " "), true);
}

void writeMethod(ReportDraft& draft, std::span<const Run* const> runs)
{
    const Project& project = draft.bench().project();
    const Dataset& dataset = *project.dataset;
    draft.heading("Method");
    for (const std::string& paragraph : describeMethod(*project.findings))
        draft.say(paragraph);
    draft.heading("Limits", true);
    for (const std::string& paragraph : describeLimits(draft.log()))
        draft.say(paragraph);

    std::vector<ReportDraft::Cells> rows{
        {"Rows", std::format("{} read: {} kept, {} merged and {} rejected", withCommas(dataset.rowsRead()),
                             withCommas(draft.log().size()), withCommas(dataset.source.rowsMerged),
                             withCommas(countOf(dataset.source.rejected)))},
        {"Labels",
         std::format("{} and {}", counted(countOf(dataset.labels.sellers), draft.log().noun(Kind::Seller)),
                     counted(countOf(dataset.labels.reviewers), "reviewer"))},
        {"Decisions",
         withCommas(project.journal.size()) +
             " recorded. The scores and ranks here leave out what the queue has learnt from them."}};
    if (project.journal.size() == 0)
        rows.pop_back();
    writeSource(draft, runs, rows);
}

void writeSource(ReportDraft& draft, std::span<const Run* const> runs,
                 const std::vector<ReportDraft::Cells>& about)
{
    const Dataset& dataset = *draft.bench().project().dataset;
    std::vector<ReportDraft::Cells> rows{
        {"Version", "Lockstep " LOCKSTEP_VERSION},
        {dataset.log ? "Log" : "Graph", dataset.source.name},
        {"SHA-256", dataset.source.sha256.empty() ? "none: the log was generated" : dataset.source.sha256},
    };
    if (!dataset.source.settings.empty())
        rows.push_back({"Read with", listOf(dataset.source.settings)});
    for (const Batch& batch : dataset.source.appended)
        rows.push_back({"Appended", std::format("{}, SHA-256 {}", batch.name, batch.sha256)});
    append(rows, about);
    for (const Run* run : runs)
        rows.push_back({std::format("Run {}", run->id),
                        std::format("{} with seed {} on {}{}: {}", run->model, run->seed, run->device,
                                    run->split.labels.empty() ? "" : ", split " + run->split.name(),
                                    listOf(run->settings))});
    draft.heading("To repeat it");
    draft.table({}, rows);
}

} // namespace lockstep
