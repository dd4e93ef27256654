#include "app/figures/EmbeddingFigures.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/figures/EntityLooks.h"
#include "core/embed/Density.h"
#include "core/embed/Tsne.h"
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

/// Adds a followed node that is not watched.
void addUnwatched(Scatter& scatter, const LooksPointer& looks, int node, std::span<const float> place)
{
    scatter.details = [looks, node, key = countOf(scatter.points), others = scatter.details](int asked) {
        return asked == key ? looks->describe(node) : others(asked);
    };
    scatter.points.push_back({place[0], place[1], looks->inkOf(node), false, true});
}

/// With the followed node's own row last.
Matrix withRowOf(int node, const Run& run, Matrix points)
{
    append(points.values, run.embedding.row(node));
    ++points.rows;
    return points;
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

int snapshotEpochOf(const Run& run, int epoch)
{
    const auto after = std::ranges::upper_bound(run.snapshots, epoch, {}, &Snapshot::epoch);
    return run.snapshots.empty() ? Frame::rawFeatures
                                 : (after == run.snapshots.begin() ? after : after - 1)->epoch;
}

std::vector<int> followedKeys(const Run& run, int node, int epoch)
{
    if (const std::optional<int> key = placeIn(run.watched, node))
        return {*key};
    return epoch == run.summary.keptEpoch && !run.embedding.empty() && !run.watched.empty()
               ? std::vector{countOf(run.watched)}
               : std::vector<int>();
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
    if (followed && followedKeys(run, *followed, frame.epoch).empty()) {
        scatter.caption.subtitle += "; the followed node shows at the kept epoch";
    } else if (followed) {
        const int key = followedKeys(run, *followed, frame.epoch).front();
        const bool isWatched = key < frame.points.rows;
        scatter.ringed = nearestRows(isWatched ? frame.points : withRowOf(*followed, run, frame.points), key,
                                     nearestCount, 0, frame.points.rows);
        if (!isWatched) // t-SNE has not placed it, so it stands among its three nearest
            addUnwatched(
                scatter, looks, *followed,
                columnMeans(rowsOf(frame.map,
                                   std::span(scatter.ringed).first(std::min(countOf(scatter.ringed), 3)))));
        const std::vector<int> neighbours = neighboursOf(looks->dataset(), *followed);
        for (const int neighbour : neighbours)
            if (const std::optional<int> other = placeIn(run.watched, neighbour))
                scatter.links.emplace_back(key, *other);
        const std::string shown = scatter.links.size() < neighbours.size()
                                      ? std::format(", {} on show", withCommas(countOf(scatter.links)))
                                      : "";
        scatter.caption.legend.push_back(
            {qt(counted(countOf(neighbours), "neighbour") + shown), {Ink::Faint}, LegendEntry::Line});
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
    const Snapshot& snapshot =
        *std::ranges::find(run->snapshots, snapshotEpochOf(*run, epoch), &Snapshot::epoch);
    const ReviewLog* log = looks->dataset().log.get();
    const int boundary = log != nullptr ? log->count(Kind::Seller) : looks->dataset().nodeCount();
    const int sphere = followed.value_or(run->watched.front()) >= boundary ? 1 : 0;
    const std::vector<int> rows = filtered(indicesUpTo(countOf(run->watched)), [&](int row) {
        return (run->watched[row] >= boundary) == (sphere == 1);
    });
    if (rows.empty())
        return std::make_shared<EmptyFigure>(
            "Sphere", "None of this kind is among the nodes that the run kept snapshots of.");
    const Matrix axes = leadingDirections(rowsOf(run->snapshots.back().embedding, rows), RandomKey());
    const std::span<const float> centre = snapshot.centres.row(sphere);
    Scatter scatter =
        scatterOf(*run, aroundCentre(rowsOf(snapshot.embedding, rows), centre, axes), rows.front(), looks);
    if (followed && followedKeys(*run, *followed, snapshot.epoch) == std::vector{countOf(run->watched)})
        addUnwatched(scatter, looks, *followed,
                     aroundCentre(rowsOf(run->embedding, std::array{*followed}), centre, axes).values);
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
