#include "app/common/Wording.h"

#include "core/base/Text.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/Summaries.h"

#include <format>

namespace lockstep {

std::vector<std::string> projectNotices(const Project& project)
{
    std::vector<std::string> notices;
    notices.reserve(project.interruptions.size() + 1);
    for (const Interruption& lost : project.interruptions)
        notices.push_back(
            std::format("The {} that started on {} was interrupted, and left no results.",
                        lost.work == Interruption::analysis
                            ? lost.work
                            : std::format("run of {} with seed {}", printable(lost.work), lost.seed),
                        timeInWords(lost.started)));
    int strays = 0;
    for (const Kind kind : allKinds)
        for (const auto& verdict : project.journal.verdicts(topicOf(kind)))
            strays += project.dataset->log && !project.log().find(kind, verdict.first) ? 1 : 0;
    if (strays > 0)
        notices.push_back(std::format("The log no longer has the seller that {} fell on. The history and the "
                                      "table of verdicts keep them.",
                                      counted(strays, "verdict")));
    return notices;
}

std::string modelName(const Run& run)
{
    if (!run.name.empty())
        return run.name;
    for (const auto& [setting, usual] : {std::pair{"inference", "natural"}, {"input", "raw"}})
        if (const auto chosen = run.settings.find(setting);
            chosen != run.settings.end() && chosen->second != usual)
            return std::format("{} ({})", run.model, chosen->second);
    return run.model;
}

std::string settingInWords(const std::string& value)
{
    return value == "\t" ? "tab" : value == " " ? "spaces" : value == "," ? "comma" : value;
}

std::string describeEnding(const Run& run)
{
    const int epochs = run.history.epochs();
    if (epochs == 0)
        return run.summary.ending == Ending::Completed ? "one pass" : keyOf(run.summary.ending);
    const std::string kept =
        run.summary.keptEpoch == epochs ? "" : ", kept " + withCommas(run.summary.keptEpoch);
    switch (run.summary.ending) {
    case Ending::Running:
        return "training, epoch " + withCommas(epochs);
    case Ending::Completed:
        return counted(epochs, "epoch") + kept;
    case Ending::NoImprovement:
        return "levelled off at epoch " + withCommas(epochs) + kept;
    default:
        return keyOf(run.summary.ending) + " at epoch " + withCommas(epochs) + kept;
    }
}

} // namespace lockstep
