#pragma once

// What the reader of each layout hands to readGraph(). For this layer's sources only.
// Everything here throws InputError.

#include "core/base/Matrix.h"
#include "core/io/ImportOptions.h"

namespace lockstep {

class InputTable;

struct GraphDraft {
    std::string layout;
    std::vector<std::filesystem::path> files;
    Matrix features;
    std::vector<std::pair<int, int>> edges; ///< between rows of the features
    std::vector<std::string> warnings;

    // Each of these is empty if the files do not have it.
    std::vector<std::string> ids;
    std::vector<std::string> featureNames;
    std::vector<std::string> labels;     ///< for each node, as the file spells them
    std::vector<std::string> classNames; ///< of the labels 0, 1, …
    std::string normalClass;             ///< where the layout settles it
    std::map<int, Part> parts;
};

GraphDraft readNpzGraph(const std::filesystem::path& path, const ImportOptions& options);
GraphDraft readTorchGraph(const std::filesystem::path& path, const ImportOptions& options);
/// The arrays that the options hold, which are named as in those two.
GraphDraft readHeldGraph(const std::filesystem::path& name, const ImportOptions& options);
/// GraphML or GEXF.
GraphDraft readXmlGraph(const std::filesystem::path& path, const ImportOptions& options);
GraphDraft readMatGraph(const std::filesystem::path& path, const ImportOptions& options);
GraphDraft readLinqsGraph(const std::filesystem::path& path, const ImportOptions& options);
GraphDraft readTableGraph(const std::filesystem::path& path, const ImportOptions& options);

/// Sets the ids, the features, and any labels and parts, from a table with a row per node.
void readNodes(const InputTable& table, const ImportOptions& options, GraphDraft& draft);

/// Whether this is a zip with a .content or a .cites file in it.
bool isLinqsZip(const std::filesystem::path& path);

/// Zeros, unless there are too few nodes, no features, or too many to hold.
Matrix blankFeatures(std::int64_t nodes, std::int64_t columns, const std::string& name);
InputError sizeMismatch(const std::string& name, const std::string& size, int nodeCount,
                        const std::string& need);
/// "0", "1", ….
std::vector<std::string> rowNumbers(int count);

} // namespace lockstep
