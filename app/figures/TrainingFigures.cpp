#include "app/figures/TrainingFigures.h"

#include "app/common/QtText.h"
#include "core/training/RunMeasures.h"
#include "views/figures/RatesFigure.h"

namespace lockstep {
namespace {

/// What follows the prefix in the run's metrics, such as "sellers" or "sellers:bought".
std::vector<std::string> endingsAfter(const Run& run, std::string_view prefix)
{
    std::vector<std::string> endings;
    for (const std::string& metric : run.history.metrics)
        if (metric.starts_with(prefix))
            endings.push_back(metric.substr(prefix.size()));
    return endings;
}

Runs recording(const Runs& runs, std::string_view prefix)
{
    return filtered(runs, [&](const Run* run) { return !endingsAfter(*run, prefix).empty(); });
}

/// "sellers", "sellers (bought)".
QString nounOf(const Dataset& dataset, const std::string& task)
{
    const std::vector<std::string> parts = split(task, ':');
    return usersText(
        (dataset.log && parts.front() == "sellers" ? dataset.log->noun(Kind::Seller) + "s" : parts.front()) +
        (parts.size() > 1 ? " (" + task.substr(task.find(':') + 1) + ")" : ""));
}

Curves curvesOf(const Runs& runs, const QString& title, const QString& quantity, CurveStyle style)
{
    Curves curves{.title = title, .quantity = quantity, .style = style};
    if (runs.size() != 1)
        return curves;
    const Run& run = *runs.front();
    curves.subtitle = qt(run.model + ", run " + withCommas(run.id));
    if (run.summary.keptEpoch > 0 && run.summary.keptEpoch < run.history.epochs())
        curves.epoch = {"kept", static_cast<double>(run.summary.keptEpoch)};
    return curves;
}

/// A run that has ended counts with its last value.
void addMean(Curves& curves, const Runs& runs, const std::string& metric, Curves::Line line)
{
    std::vector<std::vector<float>> series;
    for (const Run* run : runs)
        if (std::vector<float> values = run->history.series(metric); !values.empty())
            series.push_back(std::move(values));
    if (series.empty())
        return;
    Curves::Band band{{}, line.ink};
    std::vector<double> values(series.size());
    const int epochs = countOf(*std::ranges::max_element(series, {}, &std::vector<float>::size));
    for (int epoch = 0; epoch < epochs; ++epoch) {
        std::ranges::transform(series, values.begin(),
                               [&](const auto& one) { return one[std::min(epoch, countOf(one) - 1)]; });
        const auto [mean, spread] = meanAndSpreadOf(values);
        line.values.push_back(static_cast<float>(mean));
        band.lower.push_back(static_cast<float>(mean - spread));
        band.upper.push_back(static_cast<float>(mean + spread));
    }
    if (series.size() > 1 && !line.dashed) {
        line.name += QString(", %1 seeds ± s.d.").arg(series.size());
        curves.bands.push_back(std::move(band));
    }
    curves.lines.push_back(std::move(line));
}

/// Of each run's first task, or of all the tasks of a single run.
void addEach(Curves& curves, const Runs& runs, const Dataset& dataset, const std::string& prefix)
{
    if (runs.size() == 1) {
        for (int index = 0; const std::string& task : endingsAfter(*runs.front(), prefix))
            addMean(curves, runs, prefix + task,
                    {qt(capitalised(nounOf(dataset, task).toStdString())), categoryInk(index++)});
        return;
    }
    for (const RunGroup& group : groupsOf(runs))
        addMean(curves, group.runs, prefix + endingsAfter(*group.runs.front(), prefix).front(),
                {group.name, group.ink});
}

/// An AUC on a handful of labels means little, so the figure counts them.
QString describeHeldOut(const Runs& runs, const Dataset& dataset)
{
    const auto [anomalous, normal] = testedNodes(dataset, runs.front()->split);
    if (anomalous.empty())
        return {};
    const bool areUnlike = std::ranges::any_of(
        runs, [&](const Run* run) { return run->split.method != runs.front()->split.method; });
    return areUnlike ? "Mind: their splits are of different kinds"
                     : qt("Held out: " +
                          counted(countOf(anomalous) + countOf(normal),
                                  dataset.log ? dataset.log->noun(dataset.log->entityOf(normal.front()).kind)
                                              : "node") +
                          ", " + withCommas(countOf(anomalous)) + (dataset.log ? " abusive" : " anomalous"));
}

FigurePointer empty(const QString& title, const QString& reason)
{
    return std::make_shared<EmptyFigure>(title, reason);
}

constexpr auto noSphere = "No sphere has been trained here. Choose or start a run of an oc- model.";

const char* noLabels(const Dataset& dataset)
{
    return dataset.log ? "No labels yet, so no AUC. Attach some from the File menu."
                       : "The graph has no labels, so no AUC. Import it again with --labels.";
}

FigurePointer ratesFigure(const Runs& runs, const Dataset& dataset, bool isRoc)
{
    const QString title = isRoc ? "ROC" : "Precision–recall";
    const Runs tested =
        filtered(runs, [&](const Run* run) { return run->testAuc && !testCurveOf(dataset, *run).empty(); });
    if (tested.empty())
        return empty(title,
                     dataset.nodeLabels().empty()
                         ? noLabels(dataset)
                         : "This takes a run that has ended, and had labels of both classes held out.");
    Rates rates{{title, describeHeldOut(tested, dataset)},
                isRoc ? "False positive rate" : "Recall",
                isRoc ? "Recall" : "Precision"};
    for (const RunGroup& group : groupsOf(tested)) {
        std::vector<double> areas;
        for (const Run* run : group.runs) {
            const std::vector<TestPoint> points = testCurveOf(dataset, *run);
            QPolygonF line{QPointF(0, isRoc ? 0 : points.front().precision)};
            for (const TestPoint& point : points) {
                if (!isRoc) // in steps, as the average precision counts it
                    line.append({line.back().x(), point.precision});
                line.append(isRoc ? QPointF(point.falseRate, point.recall)
                                  : QPointF(point.recall, point.precision));
            }
            rates.chance =
                isRoc ? QLineF(0, 0, 1, 1) : QLineF(0, points.back().precision, 1, points.back().precision);
            rates.lines.push_back({"Run " + QString::number(run->id), group.ink, line});
            const TestMeasures measures = testMeasuresOf(dataset, *run).value_or(TestMeasures());
            areas.push_back(isRoc ? measures.auc : measures.averagePrecision);
        }
        rates.caption.legend.push_back(
            {group.name + (isRoc ? ", AUC " : ", AP ") + QString::number(meanAndSpreadOf(areas).mean, 'f', 3),
             group.ink, LegendEntry::Line});
    }
    rates.caption.legend.push_back({"Chance", {Ink::Ordinary}, LegendEntry::Dashes});
    rates.caption.legend.push_back({"Chance, " + QString::number(isRoc ? 0.5 : rates.chance.y1(), 'f', 3),
                                    {Ink::Ordinary},
                                    LegendEntry::Dashes});
    return std::make_shared<RatesFigure>(std::move(rates));
}

} // namespace

FigurePointer radiusFigure(const Runs& runs, const Dataset& dataset, CurveStyle style)
{
    const QString title = "Radius of the hypersphere";
    const Runs spheres = recording(runs, "radius_");
    if (spheres.empty())
        return empty(title, noSphere);
    Curves curves = curvesOf(spheres, title, "Distance", style);
    curves.alwaysShown = {0};
    addEach(curves, spheres, dataset, "radius_");
    const History& history = spheres.front()->history;
    const std::vector<std::string> tasks = endingsAfter(*spheres.front(), "radius_");
    for (int index = 0; spheres.size() == 1 && index < countOf(tasks); ++index) {
        const auto distance = [&](const char* quantile) {
            return history.series(std::string("distance_") + quantile + '_' + tasks[index]);
        };
        curves.bands.push_back({"Middle half of " + nounOf(dataset, tasks[index]), categoryInk(index),
                                distance("p25"), distance("p75")});
        if (tasks.size() == 1) {
            curves.lines.front().name = "Radius";
            curves.bands.push_back({"5% to 99%", {Ink::Ordinary}, distance("p05"), distance("p99")});
        }
    }
    return std::make_shared<CurvesFigure>(std::move(curves));
}

FigurePointer outsideFigure(const Runs& runs, const Dataset& dataset, CurveStyle style)
{
    const QString title = "Training nodes outside";
    const Runs spheres = recording(runs, "outside_");
    if (spheres.empty())
        return empty(title, noSphere);
    Curves curves = curvesOf(spheres, title, "Share", style);
    addEach(curves, spheres, dataset, "outside_");
    if (const auto& settings = spheres.front()->settings;
        settings.contains("beta") && std::ranges::count(differingSettings(spheres), "beta") == 0)
        curves.level = {"β", parseNumber(settings.at("beta")).value_or(0)};
    curves.alwaysShown = {0, curves.level ? curves.level->value : 0};
    return std::make_shared<CurvesFigure>(std::move(curves));
}

FigurePointer aucFigure(const Runs& runs, const Dataset& dataset, CurveStyle style)
{
    const QString title = "AUC";
    const bool hasBothKinds = !dataset.labels.sellers.empty() && !dataset.labels.reviewers.empty();
    Curves curves = curvesOf(runs, title, "Area under ROC", style);
    curves.level = {"Chance", 0.5};
    curves.alwaysShown = {0.5, 1};
    const std::vector<RunGroup> groups = groupsOf(runs);
    for (int extra = countOf(groups); const RunGroup& group : groups) {
        std::vector<std::string> targets = endingsAfter(*group.runs.front(), "held_out_auc_");
        if (targets.empty())
            targets = endingsAfter(*group.runs.front(), "validation_auc_");
        for (const std::string& target : targets) {
            const bool isOfAbuse = target.find(':') != std::string::npos;
            if (isOfAbuse && groups.size() > 1) // there is no room
                continue;
            const Ink ink = target == targets.front() ? group.ink : categoryInk(extra++);
            const QString about = hasBothKinds || isOfAbuse ? ' ' + nounOf(dataset, target) : QString();
            for (const auto& [part, name] :
                 {std::pair{"held_out", "held out"}, {"validation", "validation"}, {"training", "training"}})
                if (const bool isHeldOut = std::string_view(part) == "held_out";
                    isHeldOut || groups.size() <= 4)
                    addMean(curves, group.runs, part + ("_auc_" + target),
                            {group.name + ", " + name + about, ink, {}, !isHeldOut});
        }
    }
    if (!curves.lines.empty()) {
        curves.subtitle = describeHeldOut(runs, dataset);
        return std::make_shared<CurvesFigure>(std::move(curves));
    }
    if (dataset.nodeLabels().empty())
        return empty(title, noLabels(dataset));
    if (std::ranges::none_of(runs, [](const Run* run) { return run->history.epochs() > 0; }))
        return empty(title, "Nothing here has trained in epochs, so there is no curve.");
    return empty(title,
                 "No AUC was recorded. It takes several labels of each class, imported before training.");
}

FigurePointer lossFigure(const Runs& runs, const Dataset& /*dataset*/, CurveStyle style)
{
    const Runs all = recording(runs, "loss");
    if (all.empty())
        return empty("Loss", "Nothing here has trained in epochs, so there is no loss.");
    const Runs alike = filtered(all, [&](const Run* run) {
        return run->model == all.front()->model || recording({run, all.front()}, "loss_radius").size() == 2;
    });
    Curves curves = curvesOf(alike, "Loss", "Loss", style);
    if (alike.size() > 1) {
        for (const RunGroup& group : groupsOf(alike))
            addMean(curves, group.runs, "loss", {group.name, group.ink});
        return std::make_shared<CurvesFigure>(std::move(curves));
    }
    const std::map<std::string, QString> names{
        {"radius", "r²"}, {"outside", "Nodes outside"}, {"features", "Features"}, {"links", "Links"}};
    addMean(curves, alike, "loss", {"Training", {Ink::Faint}});
    for (int index = 0; const std::string& term : endingsAfter(*alike.front(), "loss_"))
        addMean(curves, alike, "loss_" + term,
                {names.contains(term) ? names.at(term) : qt(term), categoryInk(index++), {}, true});
    return std::make_shared<CurvesFigure>(std::move(curves));
}

FigurePointer rocFigure(const Runs& runs, const Dataset& dataset, CurveStyle /*style*/)
{
    return ratesFigure(runs, dataset, true);
}

FigurePointer precisionFigure(const Runs& runs, const Dataset& dataset, CurveStyle /*style*/)
{
    return ratesFigure(runs, dataset, false);
}

} // namespace lockstep
