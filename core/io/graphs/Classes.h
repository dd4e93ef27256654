#pragma once

// This file turns the labels in a graph's files into classes, and settles which class is the normal one.

#include "core/graph/Graph.h"
#include "core/io/graphs/GraphDraft.h"

namespace lockstep {

/// Gives the graph the classes of the draft's labels, and the normal one as the options say. Adds its
/// warnings to the draft's. Throws InputError.
void assignClasses(ImportedGraph& graph, GraphDraft& draft, const ImportOptions& options);

} // namespace lockstep
