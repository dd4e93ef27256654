#include "app/window/models/RunDetails.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/training/Experiment.h"
#include "core/training/RunMeasures.h"
#include "core/wording/EntityWords.h"

#include <format>

namespace lockstep {
namespace {

std::string topIntervals(const Run& run, const ReviewLog& log)
{
    const OtherScores& others = run.otherScores.sellers;
    if (!others.contains("score_low") || !others.contains("score_high"))
        return {};
    std::string text = std::format("Top {}s, with 90% credible intervals:\n", log.noun(Kind::Seller));
    const std::vector<int> order = descendingOrder(run.scores.sellers);
    for (const int seller : std::span(order).first(std::min(countOf(order), 3)))
        text += std::format("{}: {:.1f} ({:.1f} to {:.1f})\n", printable(log.sellerIds[seller]),
                            run.scores.sellers[seller], others.at("score_low")[seller],
                            others.at("score_high")[seller]);
    return text + '\n';
}

} // namespace

std::string detailsOf(const Run& run, const Dataset& dataset, const std::string& project)
{
    std::string text = dataset.log ? topIntervals(run, *dataset.log) : "";
    if (const std::optional<TestMeasures> test = testMeasuresOf(dataset, run))
        text += std::format("Held out: AUC {:.3f}, average precision {:.3f}, recall at {} of {:.3f}. Chance "
                            "gets 0.5, and {:.3f} for the other two.\n",
                            test->auc, test->averagePrecision, withCommas(test->k), test->recallAtK,
                            test->chance);
    if (!run.split.labels.empty())
        text += std::format("Split: {}. ", run.split.name());
    if (run.model == importedModel)
        return text + "The scores are another tool's.";
    text += std::format("Seed {}, on {}", run.seed, run.device);
    if (run.summary.ending != Ending::Running)
        text += std::format(", {:.1f} s", run.summary.seconds);
    if (run.summary.parameters > 0)
        text += ", " + counted(run.summary.parameters, "parameter");
    try {
        text += ".\n\n" + commandLineOf(experimentOf(run), printable(project));
    } catch (const InputError& error) { // it was made by another version, or elsewhere
        text += std::format(".\n\nIt cannot be repeated here. {}", error.what());
    }
    std::vector<std::string> settings;
    settings.reserve(run.settings.size());
    for (const auto& [name, value] : run.settings)
        settings.push_back(std::format("{}={}", name, value));
    return text + "\n\n" + join(settings, ", ");
}

std::string detailsOfAnalysis(const FindingsIndex* findings)
{
    std::string text;
    for (const Kind kind : allKinds)
        if (const std::string ranker = findings != nullptr ? describeRanker(*findings, kind) : "";
            !ranker.empty())
            text += ranker + "\n\n";
    return text + "Choose a run to see it alone, or several with Ctrl or Shift to compare them.";
}

} // namespace lockstep
