#include "app/figures/WeekFigures.h"

#include "app/common/QtText.h"
#include "app/figures/EntityLooks.h"
#include "core/wording/Phrases.h"
#include "core/wording/TeamWords.h"
#include "views/figures/BarsFigure.h"

namespace lockstep {
namespace {

constexpr int mostBars = 8;

/// The counts are in the order of the legend.
void addRow(Bars& bars, const std::string& name, const std::vector<int>& counts,
            const std::string& figure = {})
{
    Bars::Row row{usersText(name),
                  {},
                  qt(figure.empty() ? withCommas(std::reduce(counts.begin(), counts.end())) : figure),
                  {usersText(name)}};
    for (int part = 0; part < countOf(counts); ++part) {
        row.parts.push_back({bars.caption.legend[part].ink, counts[part]});
        row.details.append(bars.caption.legend[part].label + ": " + qt(withCommas(counts[part])));
    }
    bars.rows.push_back(std::move(row));
}

FigurePointer figureOf(Bars bars, const QString& whyEmpty)
{
    if (bars.rows.empty())
        return std::make_shared<EmptyFigure>(bars.caption.title, whyEmpty);
    return std::make_shared<BarsFigure>(std::move(bars));
}

LegendEntry keyTo(const char* text, Ink ink)
{
    return {text, ink, LegendEntry::Square};
}

FigurePointer analystsFigure(const Week& week)
{
    std::vector<std::pair<std::string, Week::Output>> analysts(week.analysts.begin(), week.analysts.end());
    std::ranges::stable_sort(analysts, std::greater(), [](const auto& one) { return one.second.total(); });
    Bars bars{{"Decisions by analyst",
               countOf(analysts) > mostBars ? QString("The %1 busiest").arg(mostBars) : "",
               {keyTo("Abusive", statusInk(Status::Abusive)), keyTo("Cleared", statusInk(Status::Cleared)),
                keyTo("Needs more", statusInk(Status::NeedsMore)), keyTo("Reviewed", {Ink::Faint}),
                keyTo("Other", {Ink::Ordinary})}},
              "Decisions"};
    for (const auto& [name, own] : std::span(analysts).first(std::min(countOf(analysts), mostBars)))
        addRow(bars, name, {own.abusive, own.cleared, own.needsMore, own.reviewed, own.other});
    return figureOf(std::move(bars), "Nobody decided anything in these days.");
}

FigurePointer backlogFigure(const Week& week)
{
    Bars bars{{"Backlog by age",
               week.oldest > 0 ? qt("The oldest has waited " + counted(week.oldest.value_or(0), "day")) : "",
               {keyTo("Undecided", statusInk(Status::NeedsMore))}},
              "Flagged sellers and own cases"};
    for (int place = 0; place < countOf(week.backlog) && week.backlogSize() > 0; ++place)
        if (place + 1 < countOf(week.backlog) || week.backlog.back() > 0)
            addRow(bars, nameOfAge(place), {week.backlog.at(place)});
    return figureOf(std::move(bars), "Every flagged seller and every case is decided.");
}

FigurePointer outcomesFigure(const Week& week)
{
    Bars bars{{"Flags confirmed",
               "By kind of evidence",
               {keyTo("Abusive", statusInk(Status::Abusive)), keyTo("Cleared", statusInk(Status::Cleared))}},
              "Flagged sellers and rings that were judged"};
    for (const auto& [key, outcome] : week.outcomes) {
        const int total = outcome.abusive + outcome.cleared;
        addRow(bars, nameOfEvidence(key), {outcome.abusive, outcome.cleared},
               (outcome.abusive > 0 ? shareInWords(1.0 * outcome.abusive / total) : "0%") + " of " +
                   withCommas(total));
    }
    return figureOf(std::move(bars), "No flagged seller or ring was judged in these days.");
}

FigurePointer removedFigure(const Week& week)
{
    Bars bars{
        {"Reviews removed", "By the day of the verdict", {keyTo("Confirmed", statusInk(Status::Abusive))}},
        "Reviews"};
    if (!week.removedByDay.empty()) {
        // A long period starts with its first removal, and has several days to a bar.
        const int first =
            std::max(week.days.firstDay, std::min(week.removedByDay.begin()->first, week.days.lastDay - 6));
        const int step = (week.days.lastDay - first) / mostBars + 1;
        for (int day = first; day <= week.days.lastDay; day += step) {
            const Period days{day, std::min(day + step - 1, week.days.lastDay)};
            int count = 0;
            for (const auto& [when, reviews] : week.removedByDay)
                count += days.contains(when) ? reviews : 0;
            addRow(bars, spanInWords(days), {count});
        }
    }
    return figureOf(std::move(bars), "No removal from these days stands.");
}

} // namespace

std::array<FigurePointer, 4> drawWeek(const Week& week)
{
    return {analystsFigure(week), backlogFigure(week), outcomesFigure(week), removedFigure(week)};
}

} // namespace lockstep
