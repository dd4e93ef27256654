#include "app/figures/TrainingFigures.h"

#include "app/QtText.h"
#include "core/base/Text.h"
#include "views/figures/CurvesFigure.h"

namespace lockstep {
namespace {

Ink category(int index)
{
    constexpr std::array<float, Theme::categoryCount> leastAlarming{6, 1, 3, 5, 2, 4, 7, 0};
    return {Ink::Category, leastAlarming[index % leastAlarming.size()]};
}

bool records(const Run& run, std::string_view metric)
{
    return std::ranges::any_of(run.history.metrics,
                               [&](const std::string& name) { return name.starts_with(metric); });
}

Curves curvesOf(const Run& run, const QString& title, const QString& quantity)
{
    Curves curves{title, qt(run.model + ", run " + withCommas(run.id)), quantity};
    if (run.summary.keptEpoch > 0 && run.summary.keptEpoch < run.history.epochs())
        curves.epoch = {"kept", static_cast<double>(run.summary.keptEpoch)};
    return curves;
}

/// An AUC on a handful of labels means little, so the figure counts them.
QString describeHeldOut(const Dataset& dataset)
{
    std::vector<std::string> parts;
    for (const Kind kind : allKinds)
        if (const std::vector<Label> labels = labelsIn(dataset.labels[kind], {Part::HeldOut});
            !labels.empty())
            parts.push_back(counted(countOf(labels), dataset.log->noun(kind)) + ", " +
                            withCommas(countAbusive(labels)) + " abusive");
    return qt("Held out: " + join(parts, "; "));
}

/// Those that the run recorded an AUC on, without their labels.
std::vector<Target> targetsIn(const Run& run, bool withAbuses)
{
    std::vector<Target> targets;
    for (const std::string& metric : run.history.metrics) {
        const std::size_t colon = metric.find(':');
        const std::string abuse = colon == std::string::npos ? "" : metric.substr(colon + 1);
        for (const Kind kind : allKinds) {
            const Target target{kind, abuse};
            if (metric.ends_with("_auc_" + target.name()) && (withAbuses || abuse.empty()) &&
                std::ranges::count(targets, target.name(), &Target::name) == 0)
                targets.push_back(target);
        }
    }
    return targets;
}

std::shared_ptr<const Figure> empty(const QString& title, const QString& reason)
{
    return std::make_shared<EmptyFigure>(title, reason);
}

} // namespace

std::shared_ptr<const Figure> radiusFigure(const Runs& runs, const Dataset& dataset)
{
    const QString title = "Radius of the hypersphere";
    const auto found = std::ranges::find_if(runs, [](const Run* run) { return records(*run, "radius"); });
    if (found == runs.end())
        return empty(title, "No sphere has been trained here. Analyse the log, or choose an oc-gcn run.");

    const History& history = (*found)->history;
    Curves curves = curvesOf(**found, title, "Distance");
    curves.alwaysShown = {0};
    for (const Kind kind : allKinds) {
        std::vector<float> radius = history.series("radius_" + keyOf(kind));
        if (radius.empty())
            continue;
        const Ink ink = category(static_cast<int>(kind));
        const QString name = qt(capitalised(dataset.log->noun(kind)) + "s");
        curves.lines.push_back({name, ink, std::move(radius)});
        curves.bands.push_back({"Middle half of " + name.toLower(), ink,
                                history.series("distance_p25_" + keyOf(kind)),
                                history.series("distance_p75_" + keyOf(kind))});
    }
    return std::make_shared<CurvesFigure>(std::move(curves));
}

std::shared_ptr<const Figure> aucFigure(const Runs& runs, const Dataset& dataset)
{
    const QString title = "AUC";
    const bool hasBothKinds = !dataset.labels.sellers.empty() && !dataset.labels.reviewers.empty();
    Curves curves = runs.size() == 1 ? curvesOf(*runs.front(), title, "Area under ROC")
                                     : Curves{title, {}, "Area under ROC"};
    curves.subtitle = describeHeldOut(dataset);
    curves.level = {"Chance", 0.5};
    curves.alwaysShown = {0.5, 1};
    int colour = 0;
    for (const Run* run : runs) {
        // With one run there is room for each kind of abuse too.
        for (const Target& target : targetsIn(*run, runs.size() == 1)) {
            const std::string about = (hasBothKinds ? " " + dataset.log->noun(target.kind) + "s" : "") +
                                      (target.abuse.empty() ? "" : " (" + target.abuse + ")");
            for (const auto& [part, name] :
                 {std::pair{"held_out", "held out"}, {"validation", "validation"}, {"training", "training"}})
                if (auto values = run->history.series(part + ("_auc_" + target.name())); !values.empty())
                    curves.lines.push_back({usersText(run->model + ", " + name + about), category(colour),
                                            std::move(values), std::string_view(part) != "held_out"});
            ++colour;
        }
    }

    if (!curves.lines.empty())
        return std::make_shared<CurvesFigure>(std::move(curves));
    if (dataset.labels == Labels())
        return empty(title, "No labels yet, so no AUC. Import labels of known sellers or reviewers.");
    if (std::ranges::none_of(runs, [](const Run* run) { return run->history.epochs() > 0; }))
        return empty(title, "Nothing here has trained in epochs, so there is no curve.");
    return empty(title, "No AUC was recorded. It takes several abusive and several honest labels, imported "
                        "before training.");
}

std::shared_ptr<const Figure> lossFigure(const Runs& runs, const Dataset& /*dataset*/)
{
    for (const Run* run : runs)
        if (records(*run, "loss")) {
            Curves curves = curvesOf(*run, "Loss", "Loss");
            curves.lines.push_back({"Training", {Ink::Faint}, run->history.series("loss")});
            return std::make_shared<CurvesFigure>(std::move(curves));
        }
    return empty("Loss", "Nothing here has trained in epochs, so there is no loss.");
}

} // namespace lockstep
