#include "app/reports/Reports.h"

#include "app/common/Wording.h"
#include "app/reports/ReportDraft.h"
#include "core/analysis/Analysis.h"
#include "core/wording/SubjectWords.h"

#include <format>

namespace lockstep {

Report makeReport(const Workbench& bench, const ReportOptions& options)
{
    if (const Project& project = bench.project(); project.dataset->graph) { // its report names no node
        ReportDraft draft(bench, nullptr);
        writeGraph(draft, options.run ? std::vector{&project.run(*options.run)} : project.allRuns());
        return std::move(draft).finish(
            options.run ? std::format("Run {}: {}", *options.run, modelName(project.run(*options.run)))
                        : "Runs",
            options.time);
    }
    const Workbench seen = options.run ? Workbench(asSeenBy(bench.project(), *options.run)) : bench;
    const std::optional<Pseudonyms> pseudonyms =
        options.pseudonyms ? std::optional(Pseudonyms(seen)) : std::nullopt;
    ReportDraft draft(pseudonyms ? pseudonyms->bench() : seen, pseudonyms ? &*pseudonyms : nullptr);
    std::string title = "Findings";
    if (options.run) {
        const Run& run = seen.project().run(*options.run);
        title = std::format("Run {}: {}", run.id, modelName(run));
        writeRun(draft, run);
    } else if (options.subject == Subject()) {
        writeProject(draft);
    } else {
        title = nameOf(options.subject, draft.log());
        writeCase(draft, options.subject);
    }
    return std::move(draft).finish(title, options.time);
}

} // namespace lockstep
