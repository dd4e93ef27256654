#include "app/common/Wording.h"
#include "app/figures/CaseFigures.h"
#include "app/figures/ProjectFigures.h"
#include "app/figures/TrainingFigures.h"
#include "app/reports/ReportDraft.h"
#include "core/base/Text.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/ReportWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/Summaries.h"

#include <format>

namespace lockstep {
namespace {

using Cells = ReportDraft::Cells;
constexpr int mostSummaryRows = 200;
constexpr int mostRingsDrawn = 10;

void writeRings(ReportDraft& draft, bool withVerdicts)
{
    const ReviewLog& log = draft.log();
    const std::vector<Ring>& rings = draft.findingsIndex().values().rings;
    std::vector<Cells> rows;
    for (const Ring& ring : std::span(rings).first(std::min(countOf(rings), mostSummaryRows)))
        rows.push_back(
            {withCommas(countOf(rows) + 1), ring.id, natureOf(ring), withCommas(countOf(ring.members)),
             withCommas(countDistinct(log.seller, ring.reviews)), withCommas(countOf(ring.reviews)),
             log.hasDates() ? spanInWords({log.day(ring.reviews.front()), log.day(ring.reviews.back())})
                            : "unknown",
             nameOf(strengthOf(ring, log)), withVerdicts ? nameOf(draft.findingsIndex().status(ring)) : ""});
    draft.table({"Ring", "Id", "Kind", "Accounts", capitalised(log.noun(Kind::Seller)) + "s", "Reviews",
                 "When", "Evidence", "Verdict"},
                rows, countOf(rings), "rings");
}

void writeSellers(ReportDraft& draft)
{
    const FindingsIndex& findings = draft.findingsIndex();
    const ReviewLog& log = draft.log();
    const std::vector<int> listed = filtered(findings.order(Kind::Seller), [&](int index) {
        const Entity seller{Kind::Seller, index};
        return findings.isFlagged(seller) || findings.status(seller) != Status::Open;
    });
    if (listed.empty())
        return;
    std::vector<Cells> rows;
    for (const int index : std::span(listed).first(std::min(countOf(listed), mostSummaryRows))) {
        const Entity seller{Kind::Seller, index};

        const Verdict* verdict = findings.verdictOn(seller);
        rows.push_back({withCommas(findings.rank(seller)), nameWithId(log, seller),
                        std::format("{:.0f}", findings.score(seller)), briefReason(findings, seller),
                        nameOf(findings.status(seller)), verdict != nullptr ? verdict->decision->note : ""});
    }
    draft.heading(std::format("Flagged and judged {}s", log.noun(Kind::Seller)));
    draft.table({"Rank", capitalised(log.noun(Kind::Seller)), "Score", "Why", "Verdict", "Note"}, rows,
                countOf(listed), "sellers");
}

void drawRings(ReportDraft& draft)
{
    const std::vector<Ring>& rings = draft.findingsIndex().values().rings;
    if (!rings.empty())
        draft.heading(countOf(rings) > mostRingsDrawn ? std::format("The {} strongest rings", mostRingsDrawn)
                                                      : "Each ring");
    for (int index = 0; index < std::min(countOf(rings), mostRingsDrawn); ++index) {
        const CaseFile evidence = gatherCaseFile(draft.bench(), RingIndex{index});
        const CaseFigures figures = drawCase(draft.bench(), RingIndex{index}, evidence);
        draft.heading(std::format("Ring {} ({})", index + 1, rings[index].id), true);
        draft.say(evidence.reasons);
        draft.picture(figures.prefersMatrix ? figures.matrix : figures.core, 215);
        draft.picture(figures.timeline, 135);
    }
}

void writeOverview(ReportDraft& draft)
{
    const ReviewLog& log = draft.log();
    draft.heading("Summary");
    draft.say(std::format("{}{}. {}.", describeLog(log),
                          log.hasDates() ? ", " + periodInWords(log.day(0), log.day(log.size() - 1)) : "",
                          describeFindings(draft.findingsIndex())));
}

} // namespace

void writeProject(ReportDraft& draft)
{
    const FindingsIndex& findings = draft.findingsIndex();
    writeOverview(draft);
    draft.say(describeVerdicts(findings));
    writeReservations(draft);
    writeRings(draft, true);
    if (const Run* run = draft.bench().project().embeddingRun(); run != nullptr && !run->map.empty())
        draft.picture(mapFigure(*run, draft.bench().project().dataset, draft.bench().findingsIndex(),
                                {.colouring = Colouring::Ring, .plainWords = true}),
                      440);
    writeSellers(draft);
    drawRings(draft);
    if (findings.journal().size() > 0) {
        draft.heading("History of decisions");
        writeHistory(draft, findings.journal().order());
    }
    writeMethod(draft, draft.bench().project().currentRuns());
}

void writeRun(ReportDraft& draft, const Run& run)
{
    constexpr int mostListed = 20;
    const Project& project = draft.bench().project();
    const ReviewLog& log = draft.log();
    writeOverview(draft);
    draft.say(describeRunsFindings(run, describeEnding(run)));
    writeReservations(draft, false);
    writeRings(draft, false);

    std::vector<Cells> rows;
    for (const int seller : std::span(draft.findingsIndex().order(Kind::Seller))
                                .first(std::min(log.count(Kind::Seller), mostListed))) {
        const std::optional<bool> label = labelOf(project.dataset->labels, {Kind::Seller, seller});
        rows.push_back({withCommas(countOf(rows) + 1), nameWithId(log, {Kind::Seller, seller}),
                        std::format("{:.4g}", run.scores.sellers[seller]),
                        withCommas(countOf(draft.findingsIndex().reviewsOf({Kind::Seller, seller}))),
                        label ? (*label ? "abusive" : "honest") : "none"});
    }
    draft.heading(std::format("Its top {}s", log.noun(Kind::Seller)));
    draft.table({"Rank", capitalised(log.noun(Kind::Seller)), "Score", "Reviews", "Label"}, rows);
    if (run.history.epochs() > 0)
        draft.heading("Training");
    for (const auto draw : {lossFigure, aucFigure, radiusFigure, rocFigure})
        draft.picture(draw({&run}, *project.dataset, {}), 230);
    if (!run.map.empty())
        draft.picture(mapFigure(run, project.dataset, nullptr, {.scoredBy = &run}), 440);
    writeMethod(draft, Runs{&run});
}

} // namespace lockstep
