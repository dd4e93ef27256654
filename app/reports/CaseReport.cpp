#include "app/common/Wording.h"
#include "app/figures/CaseFigures.h"
#include "app/reports/ReportDraft.h"
#include "core/base/Text.h"
#include "core/session/Decisions.h"
#include "core/wording/DateWords.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/ReportWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/SubjectWords.h"
#include "core/wording/TeamWords.h"

#include <format>

namespace lockstep {
namespace {

using Cells = ReportDraft::Cells;
constexpr int mostCaseRows = 1000;

void writeVerdict(ReportDraft& draft, const Subject& subject)
{
    const FindingsIndex& findings = draft.findingsIndex();
    const std::vector<int> history = historyOf(findings, subject);
    draft.heading(std::holds_alternative<ProductIndex>(subject) ? "Verdict on its seller" : "Verdict");
    if (const Verdict* verdict = verdictOf(findings, subject)) {
        const Decision& decision = *verdict->decision;
        const Decision::Entry& entry = *verdict->entry;
        draft.say(describeVerdict(decision));
        draft.say(describeTeamwork(findings, subject));
        if (!decision.note.empty())
            draft.say("Note: " + decision.note);
        for (const int index : history)
            if (const Decision& later = findings.journal()[index];
                findings.journal().numberOf(index) > findings.journal().numberOf(verdict->index) &&
                later.action == Action::Note && findings.journal().isInForce(index))
                draft.say(signedNoteOf(later));
        draft.heading("The evidence at the time", true);
        if (entry.topic != Topic::Case)
            draft.say(describeFrozenStanding(entry, hasTheSameReviews(findings, subject, entry)));
        draft.say(quoteFrozenWords(entry, draft.isDisguised()), true);
    } else {
        draft.say("None yet.");
        draft.say(describeTeamwork(findings, subject));
    }

    for (const Decision* file : teamworkOn(findings, subject).files)
        draft.say("Attached in the project: " + file->detail, true);
    if (!history.empty()) {
        draft.heading("History", true);
        writeHistory(draft, history);
    }
}

void writeCampaign(ReportDraft& draft, const Ring& group)
{
    const ReviewLog& log = draft.log();
    std::vector<Slot> campaign = group.campaign;
    std::ranges::stable_sort(campaign, {}, &Slot::firstDay);
    std::vector<Cells> rows;
    for (const Slot& slot : std::span(campaign).first(std::min(countOf(campaign), mostCaseRows)))
        rows.push_back({nameWithId(log, About::Products, slot.product),
                        log.hasDates() ? spanInWords({slot.firstDay, slot.lastDay}) : "any time",
                        withCommas(slot.reviews), withCommas(slot.hits), roughly(slot.expected)});
    draft.heading("Where and when the accounts met", true);
    draft.table({"Product", "When", "Such reviews", "By the group", "By chance"}, rows, countOf(campaign),
                "ring-evidence");
}

Cells cellsOf(const ReportDraft& draft, const CaseFile::Review& review)
{
    const ReviewLog& log = draft.log();
    const int index = review.index;
    return {nameWithId(log, {Kind::Reviewer, log.reviewer[index]}),
            nameWithId(log, About::Products, log.product[index]),
            log.wholeStars(index) > 0 ? std::format("{}", log.rating[index]) : "",
            log.hasDates() ? dateOfReview(log, index) : "",
            log.reviewId.empty() ? "" : log.reviewId[index],
            review.textGroup > 0 ? textGroupName(review.textGroup) : "",
            log.text.empty() || draft.isDisguised() ? "" : log.text[index]};
}

void writeReviews(ReportDraft& draft, const Subject& subject, const CaseFile& evidence)
{
    std::vector<Cells> rows;
    const auto suspect = filtered(evidence.reviews, [&](const CaseFile::Review& review) {
        return draft.findingsIndex().isSuspect(review.index) || std::holds_alternative<RingIndex>(subject) ||
               ownCaseIn(subject) != nullptr;
    });
    for (const CaseFile::Review& review : std::span(suspect).first(std::min(countOf(suspect), mostCaseRows)))
        rows.push_back(cellsOf(draft, review));
    if (rows.empty())
        return;
    draft.heading("The " +
                  counted(countOf(suspect), ownCaseIn(subject) != nullptr ? "review" : "suspect review"));
    draft.table({"Reviewer", "Product", "Rating", "Date", "Review", "Repeats", "Text"}, rows,
                countOf(suspect), "reviews");
}

} // namespace

void writeHistory(ReportDraft& draft, std::span<const int> decisions)
{
    const Journal& journal = draft.findingsIndex().journal();
    std::vector<Cells> rows;
    for (const int index : decisions.last(std::min(countOf(decisions), mostCaseRows)))
        rows.push_back({timeInWords(journal[index].time), journal[index].analyst,
                        describeDecision(journal, index, draft.log()), journal[index].note});
    draft.table({"When", "Who", "What", "Note"}, rows, countOf(decisions), "decisions");
}

void writeCase(ReportDraft& draft, const Subject& subject)
{
    const FindingsIndex& findings = draft.findingsIndex();
    const CaseFile evidence = gatherCaseFile(draft.bench(), subject);
    const CaseFigures figures = drawCase(draft.bench(), subject, evidence);
    draft.heading("Finding");
    if (const auto* entity = std::get_if<Entity>(&subject))
        draft.say(describeStanding(findings, *entity));
    draft.say(evidence.reasons);
    if (const std::optional<RingIndex> ring = ringOf(findings, subject)) {
        const Ring& group = ring->in(findings.values());
        if (std::holds_alternative<RingIndex>(subject)) {
            draft.say(describeLastingId(group), true);
        } else {
            draft.heading(std::format("{} ({})", nameOf(*ring), group.id), true);
            draft.say(describeGroup(findings.log(), group));
        }
    }
    writeReservations(draft);
    writeVerdict(draft, subject);

    draft.heading("Evidence");
    if (!figures.prefersMatrix)
        draft.picture(figures.core, 290, figures.subjectKeys);
    draft.picture(figures.timeline, 190);
    if (evidence.group != nullptr)
        draft.picture(
            figures.matrix,
            std::clamp(150 + 14 * countDistinct(draft.log().product, evidence.core.reviews), 200, 560),
            figures.subjectKeys);
    draft.section(detailsOf(findings, subject));
    for (const Section& section : evidence.sections)
        draft.section(section);
    draft.picture(figures.peers, CaseFigures::peersHeight);
    draft.picture(figures.neighbours, figures.neighboursHeight);
    if (evidence.group != nullptr && evidence.group->isTimed())
        writeCampaign(draft, *evidence.group);
    writeMethod(draft, draft.bench().project().currentRuns());
    writeReviews(draft, subject, evidence);
}

} // namespace lockstep
