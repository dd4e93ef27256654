#include "core/io/graphs/NodeValues.h"

#include "core/base/Text.h"
#include "core/io/graphs/NodeColumn.h"
#include "core/io/sheets/CellValues.h"

#include <cmath>

#include <format>

namespace lockstep {
namespace {

std::optional<float> scoreAt(const InputTable& table, int row, int column)
{
    const std::string_view cell = table.cell(row, column);
    if (meansMissing(cell))
        return std::nullopt;
    const auto score = static_cast<float>(numberInCell(cell).value_or(NAN));
    if (!std::isfinite(score))
        throw table.errorAt(
            row, std::format("has the score {}. Give a finite number, or leave it blank.", inQuotes(cell)));
    return score;
}

} // namespace

void attachSplit(Dataset& dataset, const ImportOptions& options)
{
    const NodeColumn file(dataset, options.split, options, {"part", "split"});
    std::map<int, Part> parts = file.values<Part>(partIn);
    requireNormalTraining(dataset, parts, file.name());
    dataset.fixedParts = std::move(parts);
}

std::vector<float> readScores(const Dataset& dataset, const ImportOptions& options)
{
    const NodeColumn file(dataset, options.scores, options, {"score", "scores", "anomaly_score"});
    file.requireClearNumbers();
    std::vector<float> scores(dataset.nodeCount(), NAN);
    for (const auto& [node, score] : file.values<float>(scoreAt))
        scores[node] = score;
    return scores;
}

std::vector<std::string> readClasses(const Dataset& dataset, const ImportOptions& options)
{
    // Rows agree whatever their spelling, and a class keeps the first one.
    std::map<std::string, std::string> spellings;
    const auto labelAt = [&](const InputTable& table, int row, int column) -> std::optional<std::string> {
        const std::string label = canonicalLabel(table.cell(row, column));
        if (label.empty())
            return std::nullopt;
        return spellings.try_emplace(label, table.id(row, column)).first->second;
    };
    std::vector<std::string> labels(dataset.nodeCount());
    for (auto& [node, label] :
         NodeColumn(dataset, options.labels, options, labelNames).values<std::string>(labelAt))
        labels[node] = std::move(label);
    return labels;
}

void requireNormalTraining(const Dataset& dataset, const std::map<int, Part>& parts,
                           const std::string& fileName)
{
    const std::vector<Label> labels = dataset.nodeLabels();
    const std::vector<int> normal =
        labels.empty() ? indicesUpTo(dataset.nodeCount()) : entitiesByClass(labels).second;
    if (std::ranges::none_of(
            normal, [&](int node) { return parts.contains(node) && parts.at(node) == Part::Training; }))
        throw InputError(
            std::format("No normal node trains in the split of {}. Put some that are labelled {} in the "
                        "part \"train\".",
                        fileName, dataset.log ? "honest" : "with the normal class"));
}

} // namespace lockstep
