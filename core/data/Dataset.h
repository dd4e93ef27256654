#pragma once

#include "core/data/Labels.h"
#include "core/data/ReviewLog.h"

#include <map>
#include <memory>

namespace lockstep {

struct RejectedRow {
    std::string file;
    int line = 0;
    std::string reason;
    std::string text;

    bool operator==(const RejectedRow&) const = default;
};

struct ImportedGraph;

/// Where a log or a graph came from, and what became of its rows.
struct Source {
    std::string name;
    std::string sha256;
    bool madeUp = false;
    std::map<std::string, std::string> settings; ///< how it was read: the column of each role, and so on
    int rowsMerged = 0;
    std::vector<RejectedRow> rejected;
    std::vector<std::string> warnings;

    bool operator==(const Source&) const = default;
};

/// Everything that the user brought: a log or a graph, which copies share.
struct Dataset {
    std::shared_ptr<const ReviewLog> log;
    Source source;
    Labels labels;
    PerKind<std::vector<RejectedRow>> skippedLabelsOf;

    std::shared_ptr<const ImportedGraph> graph;
    std::map<int, Part> fixedParts; ///< by node: the user's own split, if there is one

    /// Throws InputError for a graph.
    const ReviewLog& requireLog() const;
    /// A log's nodes are its sellers and then its reviewers.
    int nodeCount() const;
    const std::string& nodeId(int node) const;
    /// The labels of either, with nodes for entities, in order.
    std::vector<Label> nodeLabels() const;

    int rowsRead() const { return log->size() + source.rowsMerged + countOf(source.rejected); }

    std::vector<RejectedRow> skippedLabels() const
    {
        std::vector<RejectedRow> rows = skippedLabelsOf.sellers;
        std::ranges::copy(skippedLabelsOf.reviewers, std::back_inserter(rows));
        return rows;
    }
};

} // namespace lockstep
