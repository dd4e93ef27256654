#include "app/figures/EmbeddingFigures.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/figures/EntityLooks.h"
#include "core/embed/Density.h"
#include "views/figures/ScatterFigure.h"

#include <format>

namespace lockstep {
namespace {

constexpr int nearestCount = 20;

/// Those without a place are left out of the picture, and keep their keys.
Scatter scatterOf(const Run& run, const Matrix& places, int first, const LooksPointer& looks)
{
    Scatter scatter{.caption = {.legend = looks->legend()},
                    .points = std::vector<Scatter::Point>(run.watched.size(), {NAN, NAN})};
    for (int row = 0; row < places.rows; ++row) {
        const Ink ink = looks->inkOf(run.watched[first + row]);
        scatter.points[first + row] = {places(row, 0), places(row, 1), ink, false,
                                       ink.role != Ink::Ordinary && looks->dataset().log};
    }
    scatter.details = [looks, watched = run.watched](int key) { return looks->describe(watched[key]); };
    return scatter;
}

QString describeRun(const Run& run, const Dataset& dataset)
{
    return qt(std::format("{}, run {}", run.model, run.id) +
              (countOf(run.watched) < dataset.nodeCount()
                   ? std::format("; {} of {}", withCommas(countOf(run.watched)),
                                 counted(dataset.nodeCount(), "node"))
                   : ""));
}

void addMargins(Scatter& scatter)
{
    constexpr int steps = 120;
    float reach = 0;
    for (const Scatter::Point& point : scatter.points)
        reach = std::max({reach, 1.1F * std::abs(point.x), 1.1F * std::abs(point.y)});
    for (const LegendEntry& entry : scatter.caption.legend) {
        Scatter::Margins margins{entry.ink, reach};
        for (const auto axis : {&Scatter::Point::x, &Scatter::Point::y}) {
            std::vector<float> values;
            for (const Scatter::Point& point : scatter.points)
                if (point.ink.role == entry.ink.role)
                    values.push_back(point.*axis);
            (axis == &Scatter::Point::x ? margins.across : margins.upwards) =
                kernelDensity(values, -reach, reach, steps);
        }
        scatter.margins.push_back(std::move(margins));
    }
}

} // namespace

NodeLooks::NodeLooks(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const FindingsIndex> findings)
    : m_dataset(std::move(dataset)),
      m_findingsIndex(std::move(findings)),
      m_roles(m_dataset->nodeCount(), Ink::Ordinary)
{
    const std::vector<Label> labels = m_dataset->nodeLabels();
    for (const Label& label : labels)
        m_roles[label.entity] = label.abusive ? Ink::Flagged : Ink::Honest;
    for (int node = 0; labels.empty() && m_findingsIndex && node < countOf(m_roles); ++node)
        m_roles[node] =
            m_findingsIndex->isFlagged(m_findingsIndex->log().entityOf(node)) ? Ink::Flagged : Ink::Ordinary;
    const bool isLog = m_dataset->log != nullptr;
    const bool showsFlags = labels.empty() && m_findingsIndex;
    for (const auto& [role, name] : {std::pair{Ink::Honest, isLog ? "Honest" : "Normal"},
                                     {Ink::Flagged, showsFlags ? "Flagged"
                                                    : isLog    ? "Abusive"
                                                               : "Anomalous"},
                                     {Ink::Ordinary, showsFlags ? "Not flagged" : "No label"}})
        if (std::ranges::count(m_roles, role) > 0)
            m_legend.push_back({name, {role}});
}

QStringList NodeLooks::describe(int node) const
{
    if (m_dataset->log)
        return describeEntity(*m_dataset, m_findingsIndex.get(), m_dataset->log->entityOf(node));
    const ImportedGraph& graph = *m_dataset->graph;
    const int own = graph.classes.empty() ? -1 : graph.classes[node];
    return {usersText(graph.ids[node]),
            own < 0 ? "No label"
                    : usersText("Class " + graph.classNames[own] +
                                (own == graph.normalClass ? ": normal" : ": anomalous"))};
}

QString stageName(int epoch)
{
    return epoch < 0 ? "Raw features" : epoch == 0 ? "Untrained" : qt("Epoch " + withCommas(epoch));
}

FigurePointer frameFigure(const Run& run, const Frame& frame, const LooksPointer& looks,
                          std::optional<int> followed)
{
    Scatter scatter = scatterOf(run, frame.map, 0, looks);
    scatter.caption.title = "Embedding: " + stageName(frame.epoch).toLower() +
                            (frame.epoch > 0 && frame.epoch == run.summary.keptEpoch ? ", kept" : "");
    scatter.caption.subtitle = describeRun(run, looks->dataset());
    scatter.xTitle = "t-SNE 1";
    scatter.yTitle = "t-SNE 2";
    addMargins(scatter);
    if (const std::optional<int> key = placeIn(run.watched, followed.value_or(-1))) {
        for (const int neighbour : neighboursOf(looks->dataset(), run.watched[*key]))
            if (const std::optional<int> other = placeIn(run.watched, neighbour))
                scatter.links.emplace_back(*key, *other);
        scatter.ringed = nearestRows(frame.points, *key, nearestCount, 0, frame.points.rows);
        scatter.caption.legend.push_back(
            {qt(counted(countOf(scatter.links), "neighbour")), {Ink::Faint}, LegendEntry::Line});
        scatter.caption.legend.push_back(
            {QString("Its %1 nearest").arg(scatter.ringed.size()), {Ink::Faint}, LegendEntry::Ring});
    }
    return std::make_shared<ScatterFigure>(std::move(scatter));
}

FigurePointer sphereFigure(const Run* run, int epoch, const LooksPointer& looks, std::optional<int> followed)
{
    if (run == nullptr || run->snapshots.empty())
        return std::make_shared<EmptyFigure>(
            "Sphere",
            run != nullptr && run->changesSince > 0
                ? trainedOnOldData
                : "There is no sphere to draw. Choose a run of an oc- model that is not part of a sweep.");
    const auto after = std::ranges::upper_bound(run->snapshots, epoch, {}, &Snapshot::epoch);
    const Snapshot& snapshot = after == run->snapshots.begin() ? *after : *(after - 1);
    const ReviewLog* log = looks->dataset().log.get();
    const int boundary = log != nullptr ? log->count(Kind::Seller) : looks->dataset().nodeCount();
    const int sphere = followed.value_or(run->watched.front()) >= boundary ? 1 : 0;
    const std::vector<int> rows = filtered(indicesUpTo(countOf(run->watched)), [&](int row) {
        return (run->watched[row] >= boundary) == (sphere == 1);
    });
    if (rows.empty())
        return std::make_shared<EmptyFigure>(
            "Sphere", "None of this kind is among the nodes that the run kept snapshots of.");
    Scatter scatter =
        scatterOf(*run, aroundCentre(snapshot, run->snapshots.back(), sphere, rows), rows.front(), looks);
    scatter.caption.title =
        qt(log != nullptr ? "Sphere of the " + log->noun(allKinds.at(sphere)) + "s: " : "Sphere: ") +
        stageName(snapshot.epoch).toLower();
    scatter.caption.subtitle = "Distances from the centre are true";
    scatter.xTitle = "Toward the first component";
    scatter.yTitle = "Toward the second";
    scatter.circle = snapshot.radii[sphere];
    scatter.caption.legend.push_back(
        {"Radius " + QString::number(snapshot.radii[sphere], 'g', 3), {Ink::Faint}, LegendEntry::Ring});
    return std::make_shared<ScatterFigure>(std::move(scatter));
}

} // namespace lockstep
