#include "app/common/RunComparison.h"
#include "app/common/Wording.h"
#include "app/figures/EmbeddingFigures.h"
#include "app/figures/SweepFigure.h"
#include "app/figures/TrainingFigures.h"
#include "app/reports/ReportDraft.h"
#include "core/base/Text.h"
#include "core/training/RunMeasures.h"

namespace lockstep {

void writeGraph(ReportDraft& draft, const Runs& runs)
{
    const Project& project = draft.bench().project();
    const Dataset& dataset = *project.dataset;
    draft.heading("Summary");
    draft.say(describeDataset(dataset) + ".");
    if (runs.empty()) {
        draft.say("Nothing has been trained on it yet.");
        return;
    }
    const std::vector<ReportDraft::Cells> rows = comparisonOf(dataset, runs, false);
    draft.table(rows.front(), {rows.begin() + 1, rows.end()});
    draft.say("The measures are on held-out nodes, which no run trains on or stops by. An AUC of 0.5 is "
              "chance. k is the number of held-out anomalies, and ± is a standard deviation over seeds.",
              true);
    const Run& last = *runs.back();
    if (runs.size() == 1)
        draft.say(warningsOf(last));
    draft.picture(sweepFigure(sweepOf(project, last), project.dataset.get()), 300);

    const Runs drawn = runs.size() == 1 ? runs : project.currentRuns();
    draft.heading(runs.size() == 1 ? "Training" : "The newest run of each model");
    for (const auto draw : {aucFigure, rocFigure, precisionFigure, lossFigure, radiusFigure})
        draft.picture(draw(drawn, dataset, {}), 250);
    draft.picture(sphereFigure(&last, last.summary.keptEpoch,
                               std::make_shared<const NodeLooks>(project.dataset, nullptr)),
                  380);
    writeSource(draft, runs, {});
}

} // namespace lockstep
