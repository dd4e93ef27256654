#include "app/reports/Reports.h"

#include "app/common/Wording.h"
#include "app/reports/ReportDraft.h"
#include "core/analysis/Analysis.h"
#include "core/casework/Pseudonyms.h"
#include "core/wording/SubjectWords.h"

#include <format>

namespace lockstep {

Report makeReport(const Workbench& bench, const ReportOptions& options)
{
    if (options.isLetter)
        return makeLetter(bench, options);
    const bool isGraph = bench.project().dataset->graph != nullptr;
    // A score that a verdict has raised is no evidence for that verdict.
    const Workbench seen = options.run && !isGraph ? Workbench(asSeenBy(bench.project(), *options.run))
                                                   : bench.withoutLearning();
    ReportDraft draft(options.pseudonyms ? withPseudonyms(seen) : seen, options.pseudonyms);
    const Project& project = draft.bench().project();
    const Run* run = options.run ? &project.run(*options.run) : nullptr;
    std::string title = run != nullptr ? std::format("Run {}: {}", run->id, modelName(*run))
                        : isGraph      ? "Runs"
                                       : "Findings";
    if (options.isSummary) {
        title = writeWeek(draft, weekOf(seen, options.time, options.since), seen);
    } else if (isGraph) {
        writeGraph(draft, run != nullptr ? std::vector{run} : project.allRuns());
    } else if (run != nullptr) {
        writeRun(draft, *run);
    } else if (options.subject == Subject()) {
        writeProject(draft);
    } else {
        const Subject subject = options.pseudonyms ? withPseudonyms(options.subject) : options.subject;
        title = nameOf(subject, draft.log());
        if (const std::optional<Named> named = namedAs(draft.findingsIndex(), subject);
            named && std::holds_alternative<Entity>(subject) && !title.ends_with(named->second))
            title += " (" + named->second + ")";
        writeCase(draft, subject);
    }
    return std::move(draft).finish(title, options.time);
}

} // namespace lockstep
