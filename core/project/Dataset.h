#pragma once

// A dataset is a project's input: the review log or the graph, its labels, and the record of its imports.

#include "core/graph/Labels.h"
#include "core/log/ReviewLog.h"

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

struct PreviousFindings;
struct ImportedGraph;

/// Files that were appended to a log together.
struct Batch {
    std::string name;
    std::string sha256;
    Time time = 0;
    int rowsKept = 0;
    int rowsMerged = 0;
    int rowsEdited = 0; ///< those of the merged that changed a review
    int rowsRejected = 0;
    int decisionsBefore = 0; ///< the journal's size when they came

    int rowsRead() const { return rowsKept + rowsMerged + rowsRejected; }
    bool operator==(const Batch&) const = default;
};

/// A product whose earlier reviews went to another seller, as by a catalogue.
struct Move {
    std::string product;
    std::string from;
    std::string to;
    int decisionsBefore = 0; ///< the journal's size at the time

    bool operator==(const Move&) const = default;
};

/// Where a log or a graph came from, and what became of its rows.
struct Source {
    std::string name;
    std::string sha256;
    bool madeUp = false;
    std::map<std::string, std::string> settings; ///< how it was read: the column of each role, and so on
    int rowsMerged = 0;
    std::vector<RejectedRow> rejected;
    std::vector<std::string> warnings;
    std::vector<Batch> appended; ///< the rows above count theirs too
    int revision = 0;            ///< how often the reviews or their sellers have changed
    std::vector<Move> moves;     ///< oldest first

    bool operator==(const Source&) const = default;
};

/// Everything that the user brought: a log or a graph, which copies share.
struct Dataset {
    std::shared_ptr<const ReviewLog> log;
    Source source;
    Labels labels;
    PerKind<std::vector<RejectedRow>> skippedLabelsOf;

    std::shared_ptr<const ImportedGraph> graph;
    std::map<int, Part> fixedParts;         ///< by node: the user's own split, if there is one
    std::shared_ptr<const Catalog> catalog; ///< if there is one; it serves later batches too
    std::vector<RejectedRow> skippedInCatalog;
    std::shared_ptr<const PreviousFindings> previous; ///< null unless the data changed after an analysis

    /// Throws InputError for a graph.
    const ReviewLog& requireLog() const;
    /// A log's nodes are its sellers and then its reviewers.
    int nodeCount() const;
    const std::string& nodeId(int node) const;
    /// The labels of either, with nodes for entities, in order.
    std::vector<Label> nodeLabels() const;

    int rowsRead() const { return log->size() + source.rowsMerged + countOf(source.rejected); }

    /// The first import, with what is left of the counts, and then those appended.
    std::vector<Batch> batches() const;

    std::vector<RejectedRow> skippedLabels() const
    {
        std::vector<RejectedRow> rows = skippedLabelsOf.sellers;
        std::ranges::copy(skippedLabelsOf.reviewers, std::back_inserter(rows));
        return rows;
    }
};

} // namespace lockstep
