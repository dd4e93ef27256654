#include "app/figures/ComponentFigures.h"

#include "app/common/QtText.h"
#include "app/figures/CoreFigure.h"
#include "app/figures/EntityLooks.h"
#include "core/base/Text.h"
#include "core/training/Registry.h"
#include "core/wording/Phrases.h"
#include "views/figures/ComponentsFigure.h"

#include <QDate>
#include <QLocale>

#include <format>

namespace lockstep {
namespace {

constexpr int mostMembersNamed = 3;

std::string leadersOf(const std::vector<std::string>& ids, std::span<const int> leading,
                      int most = mostMembersNamed)
{
    return join(gather(ids, leading.first(std::min(countOf(leading), most))), ", ") +
           (countOf(leading) > most ? "…" : "");
}

std::string starsOf(std::vector<int> stars)
{
    std::erase(stars, 0);
    std::ranges::sort(stars);
    if (stars.empty() || stars.size() > 2)
        return stars.empty() ? "" : ", mixed stars";
    return ", " + (stars.size() == 2 ? std::format("{} or ", stars.front()) : "") +
           counted(stars.back(), "star");
}

ComponentRows::Row rowOf(const Component& component, const ReviewLog& log)
{
    const auto& [sellers, reviewers] = component.entities;
    ComponentRows::Row row{
        .key = component.number,
        .weight = component.weight,
        .weightText = qt(roughly(component.weight)),
        .ink = {component.ring ? Ink::Flagged : Ink::Ordinary},
        .summary = (component.ring ? ringName(*component.ring) + ": " : "") +
                   qt(counted(countOf(reviewers), "account") + ", " +
                      counted(countOf(sellers), log.noun(Kind::Seller)) + starsOf(component.stars)),
        .leaders =
            usersText(leadersOf(log.sellerIds, sellers, 2) + " by " + leadersOf(log.reviewerIds, reviewers)),
        .profile = component.profile};
    row.details = {"Component " + QString::number(component.number), row.summary,
                   usersText("Reviewers: " + leadersOf(log.reviewerIds, reviewers)),
                   usersText("Products: " + leadersOf(log.productIds, component.products))};
    if (log.hasSellers)
        row.details.append(usersText("Sellers: " + leadersOf(log.sellerIds, sellers)));
    if (!component.profile.empty()) {
        const auto week =
            static_cast<int>(std::ranges::max_element(component.profile) - component.profile.begin());
        row.details.append(qt("Peaks in the week from " + dateInWords(7 * (log.day(0) / 7 + week))));
    }
    return row;
}

/// At each new year or, in a short log, each new month.
std::vector<ComponentRows::Tick> ticksOf(const ReviewLog& log)
{
    const QDate start = QDate(1970, 1, 1).addDays(std::int64_t{7} * (log.day(0) / 7));
    const int days = 7 * (log.day(log.size() - 1) / 7 - log.day(0) / 7 + 1);
    const bool inYears = days > 3 * 365;
    std::vector<ComponentRows::Tick> ticks;
    for (QDate date(start.year(), 1, 1); start.daysTo(date) < days; date = date.addMonths(inYears ? 12 : 1))
        if (date >= start)
            ticks.push_back({static_cast<double>(start.daysTo(date)) / days,
                             QLocale::c().toString(date, inYears ? "yyyy" : "MMM yyyy")});
    if (ticks.empty())
        ticks.push_back({0, QLocale::c().toString(start, "d MMM yyyy")});
    return ticks;
}

} // namespace

FigurePointer componentsFigure(const Run& run, const ReviewLog& log, std::span<const Component> components)
{
    const auto model = std::ranges::find(allModels(), run.model, &Model::name);
    ComponentRows rows{.weightTitle = model != allModels().end() ? qt(model->componentWeight) : "Weight"};
    for (const Component& component : components)
        if (component.isOn)
            rows.rows.push_back(rowOf(component, log));
    const int on = countOf(rows.rows);
    if (on == 0)
        return std::make_shared<EmptyFigure>(
            "Components",
            qt(std::format("Run {} has switched off all of its components: it found no dense block.",
                           run.id)));

    const int all = countOf(components);
    if (on < all)
        rows.switchedOff =
            qt(all - on == 1 ? std::format("Component {} is switched off.", all)
                             : std::format("Components {} to {} are switched off.", on + 1, all));
    if (log.hasDates())
        rows.ticks = ticksOf(log);
    rows.caption = {"Components",
                    qt(std::format("{}, run {}; {} of {} switched on", run.model, run.id, on, all)),
                    {{"Mostly one ring's accounts", {Ink::Flagged}, LegendEntry::Line},
                     {"Other", {Ink::Ordinary}, LegendEntry::Line}}};
    return std::make_shared<ComponentsFigure>(std::move(rows));
}

FigurePointer componentCoreFigure(const FindingsIndex& findings, const Component& component)
{
    const QString title = "Core of component " + QString::number(component.number);
    std::vector<int> reviews = reviewsIn(component, findings.log());
    if (reviews.empty())
        return std::make_shared<EmptyFigure>(
            title, component.isOn ? "Its leading accounts reviewed none of its leading products."
                                  : "It is switched off, so it has no members.");
    return coreFigure(findings, coreOf(findings.log(), std::move(reviews)), title,
                      component.ring ? "mostly " + ringName(*component.ring).toLower() : "not a ring");
}

} // namespace lockstep
