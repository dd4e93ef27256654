#include "app/window/data/Profile.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/figures/CaseFigures.h"
#include "app/figures/DegreesFigure.h"
#include "app/figures/EntityLooks.h"
#include "core/base/Text.h"
#include "core/graph/Graph.h"
#include "core/wording/Phrases.h"
#include "core/wording/Summaries.h"

#include <QObject>

namespace lockstep {
namespace {

QString figureOf(std::int64_t number)
{
    return qt(withCommas(number));
}

Profile::Count tally(std::int64_t number, const std::string& noun)
{
    return {figureOf(number), qt(noun + (number == 1 ? "" : "s"))};
}

void describe(const ReviewLog& log, Profile& profile)
{
    profile.counts = {tally(log.size(), "review"), tally(log.count(Kind::Reviewer), "reviewer"),
                      tally(std::ssize(log.productIds), "product")};
    if (log.hasSellers)
        profile.counts.push_back(tally(log.count(Kind::Seller), "seller"));
    if (log.hasDates())
        profile.counts.push_back({qt(counted(log.day(log.size() - 1) - log.day(0) + 1, "day")),
                                  qt(spanInWords({log.day(0), log.day(log.size() - 1)}))});
    std::array<double, 6> byStars{};
    for (int review = 0; log.hasRatings() && review < log.size(); ++review)
        ++byStars.at(log.wholeStars(review));
    for (int stars = 5; log.hasRatings() && stars >= (byStars[0] > 0 ? 0 : 1); --stars)
        profile.mix.push_back({starsInWords(log, stars), byStars.at(stars) / log.size(), starsInk(stars)});
    profile.overview = logTimeline(log);
}

void describe(const ImportedGraph& graph, Profile& profile)
{
    constexpr std::size_t mostClasses = 8;
    profile.counts = {tally(graph.nodeCount(), "node"), tally(std::ssize(graph.edges), "edge"),
                      tally(graph.features.columns, "feature")};
    std::vector<double> sizes(graph.classNames.size());
    for (const int index : graph.classes)
        if (index >= 0)
            ++sizes[index];
    for (const int index : descendingOrder(sizes))
        if (const bool isNormal = index == graph.normalClass; profile.mix.size() < mostClasses)
            profile.mix.push_back({usersText(shortened(graph.classNames[index], 24)) +
                                       (isNormal ? QObject::tr(" (normal)") : ""),
                                   sizes[index] / graph.nodeCount(),
                                   {isNormal ? Ink::Faint : Ink::Flagged}});
    const Scaler moments(Scaling::Standard, graph.features);
    std::vector<float> values(graph.nodeCount());
    for (int column = 0; column < std::min(graph.features.columns, Profile::mostListed); ++column) {
        for (int node = 0; node < graph.nodeCount(); ++node)
            values[node] = graph.features(node, column);
        const auto [least, most] = std::ranges::minmax(values);
        QStringList& row = profile.features.emplace_back(QStringList{
            usersText(shortened(graph.featureName(column), 60)),
            qt(percentOf(1 - static_cast<double>(std::ranges::count(values, 0)) / graph.nodeCount()))});
        for (const float figure : {least, medianOf(values), moments.means[column], most,
                                   least < most ? moments.deviations[column] : 0})
            row.append(QString::number(figure, 'g', 4));
    }
    if (const int others = graph.features.columns - Profile::mostListed; others > 0)
        profile.features.push_back({QObject::tr("and %1 more").arg(figureOf(others))});
}

} // namespace

Profile::Profile(const Dataset& dataset)
{
    if (dataset.log)
        describe(*dataset.log, *this);
    else
        describe(*dataset.graph, *this);
    if (dataset.graph)
        overview = degreesFigure(dataset);
    if (const auto labels = std::ssize(dataset.nodeLabels()); labels > 0)
        counts.push_back(tally(labels, "label"));
    for (const Batch& batch : dataset.log ? dataset.batches() : std::vector<Batch>())
        imports.push_back({usersText(batch.name),
                           batch.time > 0 ? qt(timeInWords(batch.time)) : QObject::tr("At the start"),
                           figureOf(batch.rowsRead()), figureOf(batch.rowsKept), figureOf(batch.rowsMerged),
                           figureOf(batch.rowsEdited), figureOf(batch.rowsRejected)});
    for (const auto* rows : {&dataset.source.rejected, &dataset.skippedInCatalog,
                             &dataset.skippedLabelsOf.sellers, &dataset.skippedLabelsOf.reviewers})
        for (const RejectedRow& row : *rows)
            if (++leftOutCount <= mostListed)
                leftOut.push_back({usersText(row.file), figureOf(row.line),
                                   usersText(capitalised(row.reason)), usersText(shortened(row.text, 300))});
    if (dataset.log)
        for (const auto& table : dataset.log->sides.tables())
            attached.push_back({usersText(table->file), usersText(describeSideTable(*table, *dataset.log))});
    for (const auto& [name, value] : dataset.source.settings)
        settings.push_back({usersText(capitalised(name)), usersText(settingInWords(value))});
}

} // namespace lockstep
