// The summary of a week, and the letter to a seller.
#include "app/common/QtText.h"
#include "app/figures/WeekFigures.h"
#include "app/reports/ReportDraft.h"
#include "core/base/Error.h"
#include "core/casework/Pseudonyms.h"
#include "core/wording/DateWords.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/LetterWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/SubjectWords.h"
#include "core/wording/TeamWords.h"
#include "views/figures/BarsFigure.h"

#include <format>

namespace lockstep {
namespace {

void listCases(ReportDraft& draft, const std::string& title, std::span<const Subject> cases)
{
    constexpr int mostListed = 200;
    std::vector<ReportDraft::Cells> rows;
    for (const Subject& real : cases.first(std::min(countOf(cases), mostListed))) {
        const Subject one = draft.isDisguised() ? withPseudonyms(real) : real;
        const FindingsIndex& findings = draft.findingsIndex();
        rows.push_back({nameOf(one, draft.log()), nameOf(statusOf(findings, one)),
                        join(describeTeamwork(findings, one), " ")});
    }
    draft.heading(title);
    if (rows.empty())
        draft.say("None.");
    draft.table({"Case", "Verdict", "Where it stands"}, rows, countOf(cases), "sellers");
}

} // namespace

std::string writeWeek(ReportDraft& draft, Week week, const Workbench& real)
{
    if (draft.isDisguised()) {
        const Journal& journal = real.project().journal;
        std::map<std::string, Week::Output> analysts;
        for (const int index : journal.order())
            if (week.analysts.contains(journal[index].analyst))
                analysts[draft.findingsIndex().journal()[index].analyst] =
                    week.analysts.at(journal[index].analyst);
        week.analysts = std::move(analysts);
    }
    std::vector<ReportDraft::Cells> rows;
    for (const auto& [count, noun] : headlinesOf(week))
        rows.push_back({withCommas(count), noun});
    draft.heading("In figures");
    draft.table({}, rows);
    draft.say("The last four are of the whole project, as it stands. A review is removed once a verdict "
              "confirms it.",
              true);
    draft.heading("The work");
    for (const FigurePointer& figure : drawWeek(week)) {
        if (const auto* bars = dynamic_cast<const BarsFigure*>(figure.get()))
            draft.picture(figure, 80 + 24 * countOf(bars->bars().rows));
        else if (const auto* empty = dynamic_cast<const EmptyFigure*>(figure.get()))
            draft.say(empty->reason().toStdString());
    }
    rows.clear();
    for (const auto& [name, own] : week.analysts)
        rows.push_back({name, withCommas(own.abusive), withCommas(own.cleared), withCommas(own.needsMore),
                        withCommas(own.reviewed), withCommas(own.other)});
    draft.table({"Analyst", "Abusive", "Cleared", "Needs more", "Reviewed", "Other"}, rows);
    listCases(draft, "New cases", week.newCases);
    listCases(draft, "Grown cases", week.grownCases);
    std::vector<Subject> appeals;
    for (const Subject& one : teamsCases(*real.findingsIndex()))
        if (const auto& steps = teamworkOn(*real.findingsIndex(), one).appeal;
            !steps.empty() &&
            (steps.back()->action == Action::Appeal || week.days.contains(steps.back()->day)))
            appeals.push_back(one);
    listCases(draft, "Notices and appeals", appeals);
    return "Summary of " + spanInWords(week.days);
}

Report makeLetter(const Workbench& bench, const ReportOptions& options)
{
    const auto* seller = std::get_if<Entity>(&options.subject);
    if (seller == nullptr || seller->kind != Kind::Seller)
        throw InputError("A letter goes to one seller. Name it with --seller ID.");
    const ReviewLog& log = bench.log();
    const Letter letter = letterTo(bench.requireFindingsIndex(), seller->index);
    ReportDraft draft(bench, false);
    for (const auto& [title, sentences] : {std::pair{say("Our decision"), letter.decision},
                                           {say("The facts"), letter.facts},
                                           {say("If you disagree"), letter.appeal}}) {
        if (!sentences.empty())
            draft.heading(title);
        draft.say(sentences);
    }
    std::vector<ReportDraft::Cells> rows;
    rows.reserve(letter.reviews.size());
    for (const int review : letter.reviews)
        rows.push_back({log.hasDates() ? dateOfReview(log, review) : "",
                        nameWithId(log, About::Products, log.product[review]),
                        log.wholeStars(review) > 0 ? std::format("{}", log.rating[review]) : "",
                        log.reviewId.empty() ? "" : log.reviewId[review],
                        log.text.empty() ? "" : log.text[review]});
    if (!rows.empty())
        draft.heading(letter.reviewsTitle);
    draft.table({say("Date"), say("Product"), say("Rating"), say("Review"), say("Text")}, rows);
    Report report = std::move(draft).finish(letter.title, options.time);
    report.subtitle =
        usersText(say("To {0}, {1}", nameWithId(log, *seller), dateInWords(dayOf(options.time))));
    return report;
}

} // namespace lockstep
