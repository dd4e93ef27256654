// Graphs that are saved as named arrays, by NumPy or by PyTorch.

#include "core/base/Text.h"
#include "core/io/graphs/GraphDraft.h"
#include "core/io/graphs/StoredMatrix.h"
#include "core/io/graphs/TorchFile.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/Zip.h"

#include <format>

namespace lockstep {
namespace {

/// An array is parsed only when it is taken, so that pickled ones that nothing needs do no harm.
class ArrayFile {
public:
    ArrayFile(std::string name, LazyArrays arrays) : m_name(std::move(name)), m_arrays(std::move(arrays)) {}

    bool has(const std::string& key) const { return m_arrays.contains(key); }

    /// The first of these that the file has. Each can be taken once.
    Array take(const std::vector<std::string>& keys)
    {
        for (const std::string& key : keys)
            if (has(key))
                return m_arrays.at(key)();
        std::vector<std::string> held;
        for (const auto& array : m_arrays)
            if (held.size() < 12)
                held.push_back(inQuotes(array.first));
        throw InputError(
            std::format("{} has no array named {}; it holds {}. Save a graph with numpy.savez(file, "
                        "x=features, edge_index=edges, y=labels).",
                        m_name, listInWords(keys, "or"), held.empty() ? "none" : listInWords(held)));
    }

    /// SciPy's compressed rows, in four arrays whose names start with the prefix.
    StoredMatrix takeSparse(const std::string& prefix)
    {
        const Array shape = take({prefix + "_shape"});
        constexpr std::int64_t longest = std::int64_t{1} << 53;
        if (shape.size() != 2 || !isIndex(shape.number(0), longest) || !isIndex(shape.number(1), longest))
            throw InputError(shape.name +
                             " is not a matrix's shape. Save the numbers of its rows and columns there.");
        Array values = take({prefix + "_data"});
        values.name = prefix + "_* in " + m_name;
        values.columnMajor = false;
        return {static_cast<std::int64_t>(shape.number(0)), static_cast<std::int64_t>(shape.number(1)),
                std::move(values), take({prefix + "_indices"}), take({prefix + "_indptr"})};
    }

private:
    std::string m_name;
    LazyArrays m_arrays;
};

std::vector<std::pair<int, int>> readEdgeList(ArrayFile& file, int nodeCount)
{
    const bool usuallyWide = file.has("edge_index");
    const Array list = file.take({"edge_index", "edges", "adj_indptr"});
    if (list.size() == 0)
        return {};
    if (list.shape.size() != 2 || (list.shape[0] != 2 && list.shape[1] != 2))
        throw InputError(
            std::format("{} is {}. Save the two ends of the edges as two rows or as two columns.", list.name,
                        list.shapeInWords()));
    const bool wide = list.shape[0] == list.shape[1] ? usuallyWide : list.shape[0] == 2;
    const auto nodeAt = [&](std::int64_t edge, int end) {
        const double node = wide ? list.number(end, edge) : list.number(edge, end);
        if (!isIndex(node, nodeCount))
            throw InputError(
                std::format("Edge {} of {} has the index {}, but the nodes are 0 to {}. Number them "
                            "from 0, as the rows of the features.",
                            edge, list.name, node, nodeCount - 1));
        return static_cast<int>(node);
    };
    std::vector<std::pair<int, int>> edges(list.size() / 2);
    for (std::int64_t edge = 0; edge < std::ssize(edges); ++edge)
        edges[edge] = {nodeAt(edge, 0), nodeAt(edge, 1)};
    return edges;
}

/// The graph can do without names, so those that cannot be read cost only a warning.
std::vector<std::string> readNames(ArrayFile& file, const std::string& key, GraphDraft& draft)
{
    if (!file.has(key))
        return {};
    try {
        const Array array = file.take({key});
        std::vector<std::string> names(array.size());
        for (int index = 0; index < countOf(names); ++index)
            names[index] = array.text(index);
        return names;
    } catch (const InputError& error) {
        draft.warnings.push_back(std::format("Numbers stand in for names, as {}", error.what()));
        return {};
    }
}

void readMask(const Array& mask, Part part, GraphDraft& draft)
{
    if (!mask.isList()) {
        draft.warnings.push_back(mask.name +
                                 " holds several splits and was left out. Give one with --split-file.");
        return;
    }
    if (mask.size() != draft.features.rows)
        throw sizeMismatch(mask.name, mask.shapeInWords(), draft.features.rows, "true or false");
    for (int node = 0; node < draft.features.rows; ++node)
        if (mask.number(node) != 0 && !draft.parts.emplace(node, part).second)
            throw InputError(std::format(
                "Node {} is in {} and in another mask. Put each node in one part at most.", node, mask.name));
}

GraphDraft readArrays(const std::string& layout, const std::filesystem::path& path, LazyArrays arrays,
                      const ImportOptions& options)
{
    ArrayFile file(fileNameOf(path), std::move(arrays));
    GraphDraft draft{.layout = layout, .files = {path}};
    draft.features =
        file.has("attr_indptr")
            ? file.takeSparse("attr").asFeatures()
            : StoredMatrix(file.take({"x", "node_features", "attr_matrix", "attr_indptr"})).asFeatures();
    const int nodeCount = draft.features.rows;
    draft.edges =
        file.has("adj_indptr") ? file.takeSparse("adj").asEdges(nodeCount) : readEdgeList(file, nodeCount);

    draft.ids = readNames(file, "node_names", draft);
    if (!draft.ids.empty() && countOf(draft.ids) != nodeCount)
        throw sizeMismatch("node_names in " + fileNameOf(path), "a list of " + withCommas(countOf(draft.ids)),
                           nodeCount, "one name");
    for (const std::string key : {"y", "node_labels", "labels"}) {
        if (file.has(key) && options.labels.empty() && draft.labels.empty()) {
            draft.labels = StoredMatrix(file.take({key})).asLabels(nodeCount);
            draft.classNames = readNames(file, "class_names", draft);
        }
    }
    for (const auto& [key, part] :
         {std::pair("train_mask", Part::Training), std::pair("val_mask", Part::Validation),
          std::pair("test_mask", Part::HeldOut)})
        if (file.has(key) && options.split.empty())
            readMask(file.take({key}), part, draft);
    return draft;
}

} // namespace

GraphDraft readNpzGraph(const std::filesystem::path& path, const ImportOptions& options)
{
    const std::string name = fileNameOf(path);
    auto files = unzip(name, bytesOf(path), [](const auto& file) { return file.ends_with(".npy"); });
    LazyArrays arrays;
    for (auto& [file, bytes] : files) {
        const std::string key = file.substr(0, file.rfind('.'));
        arrays[key] = [&, key, own = &bytes] {
            return parseNpy(std::move(*own), std::format("{} in {}", key, name));
        };
    }
    return readArrays("NumPy", path, std::move(arrays), options);
}

GraphDraft readHeldGraph(const std::filesystem::path& name, const ImportOptions& options)
{
    LazyArrays arrays;
    for (const auto& [key, array] : *options.heldGraph)
        arrays[key] = [own = &array] { return *own; };
    GraphDraft draft = readArrays("arrays", name, std::move(arrays), options);
    draft.files.clear();
    return draft;
}

GraphDraft readTorchGraph(const std::filesystem::path& path, const ImportOptions& options)
{
    return readArrays("PyTorch", path, tensorsIn(fileNameOf(path), bytesOf(path)), options);
}

} // namespace lockstep
