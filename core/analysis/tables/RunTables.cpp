#include "core/analysis/tables/RunTables.h"

#include "core/analysis/tables/TableColumns.h"
#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/training/Components.h"
#include "core/training/ModelInputs.h"
#include "core/training/RunMeasures.h"

#include <format>

namespace lockstep {
namespace {

const Run& embeddingRun(const Project& project, const Run* run)
{
    run = run ? run : project.embeddingRun();
    if (!run || run->embedding.empty())
        throw InputError(
            "There is no embedding. Train a network, such as oc-gcn, and name its run with --run.");
    return *run;
}

const Run& chosenOrNewest(const Project& project, const Run* run)
{
    if (run == nullptr && project.runs.empty())
        throw InputError("The project has no runs yet. `lockstep train PROJECT --model NAME` adds one.");
    return run != nullptr ? *run : *project.runs.back();
}

Table nodeColumns(const Dataset& dataset, std::span<const int> nodes)
{
    return {{column<Texts>("id", nodes, [&](int node) { return dataset.nodeId(node); }),
             column<Texts>("role", nodes, [&](int node) {
                 return !dataset.log                                       ? "node"
                        : dataset.log->entityOf(node).kind == Kind::Seller ? "seller"
                                                                           : "reviewer";
             })}};
}

} // namespace

Table nodesTable(const Project& project, const Run* run)
{
    std::vector<float> scores;
    if (run != nullptr || project.dataset->graph)
        scores = chosenOrNewest(project, run).nodeScores();
    else
        for (const Kind kind : allKinds)
            append(scores, project.requireFindings().rankings[kind].score);
    const std::vector<int> order = descendingOrder(scores);
    Table table = nodeColumns(*project.dataset, order);
    table.columns.insert(table.columns.begin() + 1,
                         {{"rank", countingFromOne(countOf(order))}, {"score", gather(scores, order)}});
    table.columns.push_back({"node", order});
    return table;
}

Table embeddingTable(const Project& project, const Run* chosen)
{
    const Run& run = embeddingRun(project, chosen);
    const std::vector<int> nodes = indicesUpTo(run.embedding.rows);
    Table table = nodeColumns(*project.dataset, nodes);
    for (const int axis : {0, 1})
        table.columns.push_back(column<Numbers>(axis == 0 ? "x" : "y", nodes, [&](int node) {
            return run.map.empty() ? NAN : run.map(node, axis);
        }));
    for (int axis = 0; axis < run.embedding.columns; ++axis)
        table.columns.push_back(column<Numbers>(std::format("z{}", axis + 1), nodes,
                                                [&](int node) { return run.embedding(node, axis); }));
    return table;
}

Table historyTable(const Project& project, const Run* chosen)
{
    std::vector<std::pair<const Run*, int>> rows;
    std::vector<std::string> metrics;
    for (const Run* run : chosen ? std::vector{chosen} : project.currentRuns()) {
        for (int row = 0; row < run->history.values.rows; ++row)
            rows.emplace_back(run, row);
        std::ranges::copy_if(
            run->history.metrics, std::back_inserter(metrics),
            [&](const std::string& metric) { return std::ranges::count(metrics, metric) == 0; });
    }
    Table table{{column<Counts>("run", rows, [](const auto& row) { return row.first->id; }),
                 column<Texts>("model", rows, [](const auto& row) { return row.first->model; }),
                 column<Counts>("epoch", rows,
                                [](const auto& row) { return row.first->history.epochOf(row.second); })}};
    for (const std::string& metric : metrics)
        table.columns.push_back(column<Numbers>(metric, rows, [&](const auto& row) {
            const History& history = row.first->history;
            const auto place =
                static_cast<int>(std::ranges::find(history.metrics, metric) - history.metrics.begin());
            return place < countOf(history.metrics) ? history.values(row.second, place) : NAN;
        }));
    return table;
}

Table splitTable(const Project& project, const Run* run)
{
    constexpr std::array partNames{"training", "validation", "test"};
    const std::vector<Label>& labels = chosenOrNewest(project, run).split.labels;
    std::vector<int> nodes(labels.size());
    std::ranges::transform(labels, nodes.begin(), &Label::entity);
    Table table = nodeColumns(*project.dataset, nodes);
    table.columns.insert(table.columns.end(),
                         {column<Texts>("part", labels,
                                        [&](const Label& label) {
                                            return partNames.at(static_cast<std::size_t>(label.part));
                                        }),
                          column<Counts>("anomalous", labels, &Label::abusive),
                          {"node", nodes}});
    return table;
}

Table runsTable(const Project& project)
{
    std::vector<TestMeasures> measures(project.runs.size());
    std::ranges::transform(project.runs, measures.begin(), [&](const auto& run) {
        return testMeasuresOf(*project.dataset, *run).value_or(TestMeasures{NAN, NAN, 0, NAN, NAN});
    });
    const auto& runs = project.runs;
    Table table{{column<Counts>("run", runs, &Run::id), column<Texts>("name", runs, &Run::name),
                 column<Texts>("model", runs, &Run::model),
                 column<Texts>("seed", runs, [](const auto& run) { return std::to_string(run->seed); }),
                 column<Texts>("split", runs, [](const auto& run) { return run->split.name(); }),
                 column<Texts>("device", runs, &Run::device),
                 column<Texts>("ending", runs, [](const auto& run) { return keyOf(run->summary.ending); }),
                 column<Counts>("epochs", runs, [](const auto& run) { return run->history.epochs(); }),
                 column<Counts>("kept_epoch", runs, [](const auto& run) { return run->summary.keptEpoch; }),
                 column<Numbers>("test_auc", measures, &TestMeasures::auc),
                 column<Numbers>("test_average_precision", measures, &TestMeasures::averagePrecision),
                 column<Numbers>("test_recall_at_k", measures, &TestMeasures::recallAtK),
                 column<Counts>("test_k", measures, &TestMeasures::k),
                 column<Numbers>("train_seconds", runs, [](const auto& run) { return run->summary.seconds; }),
                 column<Numbers>("scoring_seconds", runs,
                                 [](const auto& run) { return run->summary.scoringSeconds; }),
                 column<Counts>("parameters", runs, [](const auto& run) {
                     return std::min<std::int64_t>(run->summary.parameters, std::numeric_limits<int>::max());
                 })}};
    std::set<std::string> names;
    for (const auto& run : runs)
        for (const auto& setting : run->settings)
            names.insert(setting.first);
    for (const std::string& name : names)
        table.columns.push_back(column<Texts>("set:" + name, runs, [&](const auto& run) {
            return run->settings.contains(name) ? run->settings.at(name) : "";
        }));
    table.columns.insert(
        table.columns.end(),
        {column<Texts>("protocol", runs,
                       [](const auto& run) { return protocolAndMethodOf(run->split.method).first; }),
         column<Numbers>(
             "validation_auc", runs,
             [&](const auto& run) { return validationAucOf(*project.dataset, *run).value_or(NAN); }),
         column<Numbers>("test_chance", measures, &TestMeasures::chance)});
    return table;
}

Table weightsTable(const Project& project, const Run* chosen)
{
    const Run* run = chosen != nullptr ? chosen : project.embeddingRun();
    if (run == nullptr || run->weights.empty())
        throw InputError("There are no weights. Name a network's or a tensor model's run with --run; a "
                         "sweep's runs keep none.");
    Texts names;
    Counts rows;
    Counts columns;
    Numbers values;
    for (const auto& [name, matrix] : run->weights) {
        for (int row = 0; !name.starts_with("factor_") && row < matrix.rows; ++row) {
            names.insert(names.end(), matrix.columns, name);
            rows.insert(rows.end(), matrix.columns, row);
            append(columns, indicesUpTo(matrix.columns));
            append(values, matrix.row(row));
        }
    }
    return {{{"name", names}, {"row", rows}, {"column", columns}, {"value", values}}};
}

Table factorsTable(const Project& project, const Run* chosen)
{
    const Run* run = firstWithComponents(chosen != nullptr ? std::vector{chosen} : project.currentRuns());
    if (run == nullptr)
        throw InputError("There are no factors. Analyse the log, or name a run of " + modelsWithComponents() +
                         " with --run.");
    const std::vector<Loading> loadings = loadingsOf(*run, project.log());
    return {{column<Texts>("mode", loadings, &Loading::mode), column<Texts>("id", loadings, &Loading::id),
             column<Counts>("component", loadings, &Loading::component),
             column<Numbers>("loading", loadings, &Loading::value)}};
}

Table featuresTable(const Project& project)
{
    const Dataset& dataset = *project.dataset;
    ModelInputs inputs(project.dataset);
    const Matrix& features = inputs.graph().features;
    const std::vector<int> nodes = indicesUpTo(features.rows);
    Texts labels(nodes.size());
    for (const Label& label : dataset.nodeLabels())
        labels[label.entity] = label.abusive ? "1" : "0";
    Table table = nodeColumns(dataset, nodes);
    table.columns.insert(table.columns.begin(), {"node", nodes});
    table.columns.push_back({"label", labels});
    const Texts names = dataset.log ? inputs.featureNames() : Texts();
    for (int index = 0; index < features.columns; ++index)
        table.columns.push_back(column<Numbers>(names.empty() ? std::format("x{}", index + 1) : names[index],
                                                nodes, [&](int node) { return features(node, index); }));
    return table;
}

Table edgesTable(const Project& project)
{
    std::vector<std::pair<int, int>> edges = ModelInputs(project.dataset).graph().edges;
    sortUnique(edges);
    return {{column<Counts>("source", edges, &std::pair<int, int>::first),
             column<Counts>("target", edges, &std::pair<int, int>::second)}};
}

} // namespace lockstep
