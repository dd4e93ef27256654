#include "core/project/OneClassTask.h"

namespace lockstep {
namespace {

OneClassTask taskFor(const Dataset& dataset, const Split& split, const std::string& name, int first,
                     int count)
{
    OneClassTask task{name, std::vector<int>(count)};
    std::iota(task.nodes.begin(), task.nodes.end(), first);
    for (const Label& label : split.labels) {
        const int node = label.entity;
        if (node < first || node >= first + count)
            continue;
        if (label.part == Part::HeldOut)
            (label.abusive ? task.heldOut.anomalous : task.heldOut.normal).push_back(node);
        else if (label.abusive) // never trained on, so all of them can validate
            task.validation.anomalous.push_back(node);
        else
            (label.part == Part::Training ? task.training : task.validation.normal).push_back(node);
    }

    const int fewestKnownHonest = dataset.log ? 50 : 1;
    if (countOf(task.training) < fewestKnownHonest) {
        const auto mayTrain = [&](int node) {
            const auto part = dataset.fixedParts.find(node);
            return !split.isBy("fixed") ||
                   (part != dataset.fixedParts.end() && part->second == Part::Training);
        };
        task.training.clear();
        std::ranges::set_difference(filtered(task.nodes, mayTrain), task.validation.anomalous,
                                    std::back_inserter(task.training));
    }
    if (task.training.empty())
        task.training = task.nodes;
    return task;
}

} // namespace

std::vector<OneClassTask> oneClassTasks(const Dataset& dataset, const Split& split)
{
    if (!dataset.log)
        return {taskFor(dataset, split, "nodes", 0, dataset.nodeCount())};
    const auto taskOf = [&](Kind kind) {
        return taskFor(dataset, split, keyOf(kind), dataset.log->nodeOf({kind, 0}), dataset.log->count(kind));
    };
    return {taskOf(Kind::Seller), taskOf(Kind::Reviewer)};
}

LabelledNodes testedNodes(const Dataset& dataset, const Split& split)
{
    for (const OneClassTask& task : oneClassTasks(dataset, split))
        if (task.heldOut.hasBoth())
            return task.heldOut;
    return {};
}

} // namespace lockstep
