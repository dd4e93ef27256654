#include "app/common/Wording.h"
#include "app/reports/ReportDraft.h"
#include "core/base/Text.h"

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
    std::vector<std::string> notices{"A flag is evidence, not proof."};
    if (project.dataset->source.madeUp)
        notices.emplace_back(madeUpNotice);
    if (isOfFindings && !project.findings->complete)
        notices.emplace_back(outdatedFindings);
    draft.say(join(notices, " "), true);
}

void writeMethod(ReportDraft& draft, std::span<const Run* const> runs)
{
    const Project& project = draft.bench().project();
    const Dataset& dataset = *project.dataset;
    draft.heading("Method");
    draft.say("Several detectors propose accounts that may work together. Each proposal is held to one test: "
              "did the same accounts praise, or attack, the same products at the same times far more often "
              "than chance allows? Chance knows how much each account reviewed, and learns from the "
              "products' other reviewers which products belong together and how soon one review follows "
              "another. So a launch, a sale or a fan club counts for nothing, however busy. Reviews of one "
              "seller in one sitting or order count once. The cost of searching so many accounts and dates "
              "is taken off the evidence, and a ring must stand clear of what chance reaches in this log.");
    draft.say("Groups that look like people of one taste, regulars, testers, a household, twin listings or a "
              "warning by honest users are set aside. The rest are rings. A flag goes to a ring's accounts "
              "and to the sellers that it praises, never to those that it attacks. Texts and other columns "
              "support a case, but flag nobody. Scores order the queue: they follow the rings' evidence, "
              "then bursts and unusual behaviour, and any labels and verdicts that were learnt from.");
    if (!project.findings->tail)
        draft.say("These findings are older than that test: their chance knew no tastes, and counted every "
                  "review. Analyse the project again before you act on them.");
    draft.heading("Limits", true);
    draft.say("The log shows that accounts acted together. It does not show who paid, or that a seller knew: "
              "a rival can buy praise to "
              "get a seller banned, and a ring may praise strangers as camouflage. A ring can include an "
              "honest account that happened "
              "to be there. Accounts that each write one review, and rings that act very slowly, are mostly "
              "missed, so the lack of a "
              "flag clears nobody. The detectors read the same reviews, and the one for dense blocks starts "
              "from the accounts that "
              "meet, and some learn from any labels, so their agreement is not independent confirmation.");
    if (!draft.log().hasDates())
        draft.say("This log has no dates, so shared taste can look like a ring, and all evidence is weaker.");

    std::vector<ReportDraft::Cells> rows{
        {"Rows", std::format("{} read: {} kept, {} merged and {} rejected", withCommas(dataset.rowsRead()),
                             withCommas(draft.log().size()), withCommas(dataset.source.rowsMerged),
                             withCommas(countOf(dataset.source.rejected)))},
        {"Labels",
         std::format("{} and {}", counted(countOf(dataset.labels.sellers), draft.log().noun(Kind::Seller)),
                     counted(countOf(dataset.labels.reviewers), "reviewer"))},
        {"Decisions",
         std::format("{} recorded; the ranking has learnt from the first {}",
                     withCommas(project.journal.size()), withCommas(project.findings->decisionsLearnt))}};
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
        {"Read with", listOf(dataset.source.settings)}};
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
