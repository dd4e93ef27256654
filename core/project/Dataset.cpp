#include "core/project/Dataset.h"

#include "core/base/Error.h"
#include "core/graph/Graph.h"

namespace lockstep {

const ReviewLog& Dataset::requireLog() const
{
    if (!log)
        throw InputError(source.name + " is a graph, and this takes a review log. A graph has nodes and "
                                       "runs, but no reviews, sellers or rings.");
    return *log;
}

int Dataset::nodeCount() const
{
    return log ? log->nodeCount() : countOf(graph->ids);
}

const std::string& Dataset::nodeId(int node) const
{
    return log ? log->id(log->entityOf(node)) : graph->ids[node];
}

std::vector<Batch> Dataset::batches() const
{
    Batch first{source.name, source.sha256, 0, log->size(), source.rowsMerged, 0, countOf(source.rejected)};
    for (const Batch& later : source.appended) {
        first.rowsKept -= later.rowsKept;
        first.rowsMerged -= later.rowsMerged;
        first.rowsRejected -= later.rowsRejected;
    }
    std::vector<Batch> all{first};
    append(all, source.appended);
    return all;
}

std::vector<Label> Dataset::nodeLabels() const
{
    std::vector<Label> all;
    for (const Kind kind : allKinds)
        for (const Label& label : labels[kind])
            all.push_back({log->nodeOf({kind, label.entity}), label.abusive, label.part});
    for (int node = 0; graph && node < countOf(graph->classes); ++node)
        if (graph->classes[node] >= 0)
            all.push_back({node, graph->classes[node] != graph->normalClass});
    return all;
}

} // namespace lockstep
