#include "app/Wording.h"
#include "app/figures/CaseFigures.h"
#include "app/reports/ReportDraft.h"
#include "core/base/Text.h"
#include "core/casework/Acts.h"
#include "core/casework/DecisionWords.h"

#include <format>

namespace lockstep {
namespace {

using Cells = ReportDraft::Cells;
constexpr int mostRows = 1000;

void writeVerdict(ReportDraft& draft, const Subject& subject)
{
    const Casebook& casebook = draft.casebook();
    draft.heading(std::holds_alternative<ProductIndex>(subject) ? "Verdict on its seller" : "Verdict");
    if (const Verdict* verdict = verdictOf(casebook, subject)) {
        const Decision& decision = *verdict->decision;
        const Decision::Entry& entry = *verdict->entry;
        draft.say(std::format("{}. Decided by {}.", nameOf(decision.status), signatureOf(decision)));
        if (!decision.note.empty())
            draft.say("Note: " + draft.note(decision));
        draft.heading("The evidence at the time", true);
        draft.say(std::format("It had rank {} and score {:.0f}, with {}.", withCommas(entry.rank),
                              entry.score, counted(countOf(entry.reviews), "suspect review")));
        if (verdictOn(draft.real(), subject, decision.status).entries.front().reviews == entry.reviews)
            draft.say(entry.reviews.empty() ? "It still has none." : "They are still the same.");
        else
            draft.say("Its suspect reviews have changed since.");
        draft.say(draft.isDisguised() ? "The words of that time may name real ids, and are left out."
                                      : "It read: " + join(split(entry.evidence, '\n'), " "),
                  true);
    } else {
        draft.say("None yet.");
    }
    if (const std::vector<int> history = historyOf(*draft.real().casebook(), subject); !history.empty()) {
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
    for (const Slot& slot : std::span(campaign).first(std::min(countOf(campaign), mostRows)))
        rows.push_back({log.productIds[slot.product],
                        log.hasDates() ? spanInWords({slot.firstDay, slot.lastDay}) : "any time",
                        withCommas(slot.reviews), withCommas(slot.hits), roughly(slot.expected)});
    draft.heading("Where and when the accounts met", true);
    draft.table({"Product", "When", "Such reviews", "By the group", "By chance"}, rows, countOf(campaign),
                "ring-evidence");
}

Cells cellsOf(const ReportDraft& draft, const Evidence::Review& review, bool withText)
{
    const ReviewLog& log = draft.log();
    const int index = review.index;
    Cells cells{log.reviewerIds[log.reviewer[index]], log.productIds[log.product[index]]};
    if (log.hasRatings())
        cells.push_back(log.wholeStars(index) > 0 ? std::format("{}", log.rating[index]) : "");
    if (log.hasDates())
        cells.push_back(dateInWords(log.day(index)));
    if (!log.reviewId.empty())
        cells.push_back(log.reviewId[index]);
    if (!log.text.empty())
        cells.push_back(review.textGroup > 0 ? textGroupName(review.textGroup) : "");
    if (withText)
        cells.push_back(shortened(log.text[index], 240));
    return cells;
}

void writeReviews(ReportDraft& draft, const Subject& subject, const Evidence& evidence)
{
    const ReviewLog& log = draft.log();
    const bool withText = !log.text.empty() && !draft.isDisguised(); // a text can be searched for
    std::vector<Cells> rows;
    const auto suspect = filtered(evidence.reviews, [&](const Evidence::Review& review) {
        return draft.casebook().isSuspect(review.index) || std::holds_alternative<RingIndex>(subject);
    });
    for (const Evidence::Review& review : std::span(suspect).first(std::min(countOf(suspect), mostRows)))
        rows.push_back(cellsOf(draft, review, withText));
    if (rows.empty())
        return;
    Cells header{"Reviewer", "Product"};
    for (const auto& [name, isShown] : {std::pair{"Rating", log.hasRatings()},
                                        {"Date", log.hasDates()},
                                        {"Review", !log.reviewId.empty()},
                                        {"Repeats", !log.text.empty()},
                                        {"Text", withText}})
        if (isShown)
            header.emplace_back(name);
    draft.heading("The " + counted(countOf(suspect), "suspect review"));
    draft.table(header, rows, countOf(suspect), "reviews");
}

} // namespace

void writeHistory(ReportDraft& draft, std::span<const int> decisions)
{
    const Journal& journal = draft.casebook().journal();
    std::vector<Cells> rows;
    for (const int index : decisions.last(std::min(countOf(decisions), mostRows)))
        rows.push_back({timeInWords(journal[index].time), journal[index].analyst,
                        describeDecision(journal, index, draft.log(), !draft.isDisguised()),
                        draft.note(journal[index])});
    draft.table({"When", "Who", "What", "Note"}, rows, countOf(decisions), "decisions");
}

void writeCase(ReportDraft& draft, const Subject& subject)
{
    const Casebook& casebook = draft.casebook();
    const Evidence evidence = gatherEvidence(draft.bench(), subject);
    const CaseFigures figures = drawCase(draft.bench(), subject, evidence);
    draft.heading("Finding");
    if (const auto* entity = std::get_if<Entity>(&subject))
        draft.say(std::format("It is {}flagged. It has rank {} of {}, with a score of {:.0f} out of 100.",
                              casebook.isFlagged(*entity) ? "" : "not ", withCommas(casebook.rank(*entity)),
                              counted(draft.log().count(entity->kind), draft.log().noun(entity->kind)),
                              casebook.score(*entity)));
    draft.say(evidence.reasons);
    if (const std::optional<RingIndex> ring = ringOf(casebook, subject)) {
        const Ring& group = ring->in(casebook.findings());
        if (std::holds_alternative<RingIndex>(subject)) {
            draft.say("Its number may change; its lasting id is " + group.id + ".", true);
        } else {
            draft.heading(std::format("{} ({})", nameOf(*ring), group.id), true);
            draft.say(casebook.describe(group));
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
    for (const Section& section : evidence.sections) {
        draft.heading(section.title, true);
        draft.say(section.sentences);
    }
    draft.picture(figures.peers, CaseFigures::peersHeight);
    if (evidence.group != nullptr && evidence.group->explanation != Explanation::TwinListings)
        writeCampaign(draft, *evidence.group);
    writeMethod(draft, draft.bench().project().currentRuns());
    writeReviews(draft, subject, evidence);
}

} // namespace lockstep
