#include "core/base/Text.h"
#include "core/io/graphs/GraphDraft.h"
#include "core/io/graphs/NodeTable.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/NodeIndex.h"
#include "core/io/sheets/Zip.h"

#include <format>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

bool isLinqsFile(const fs::path& path)
{
    // macOS packs a "._" twin with each file.
    return (path.extension() == ".content" || path.extension() == ".cites") &&
           !path.filename().string().starts_with("._");
}

/// A row of the content is an id, the features and a class.
GraphDraft readPair(InputTable content, InputTable cites, std::vector<fs::path> files)
{
    content.takeHeaderAsRow();
    GraphDraft draft{.layout = "LINQS", .files = std::move(files), .ids = idsIn(content, 0)};
    const int last = content.columns() - 1;
    const auto isFeature = [&](int column) { return column > 0 && column < last; };
    draft.features = featuresIn(content, filtered(indicesUpTo(last), isFeature), draft.ids);
    draft.labels = labelsIn(content, last);

    cites.takeHeaderAsRow();
    if (cites.columns() != 2)
        throw InputError(cites.name() +
                         " is not a list of citations. Each line needs the ids of two papers.");
    const NodeIndex index(draft.ids);
    for (int row = 0; row < cites.rows(); ++row)
        if (const auto cited = index.find(cites.id(row, 0)), citing = index.find(cites.id(row, 1));
            cited && citing)
            draft.edges.emplace_back(*cited, *citing);
    if (draft.edges.empty())
        throw InputError(
            std::format("No line of {} joins two papers of {}. Check that the files belong together.",
                        cites.name(), content.name()));
    if (const int unknown = cites.rows() - countOf(draft.edges); unknown > 0)
        draft.warnings.push_back(std::format("Left out {} in {}, of papers that {} lacks.",
                                             counted(unknown, "citation"), cites.name(), content.name()));
    return draft;
}

} // namespace

bool isLinqsZip(const fs::path& path)
{
    return fs::is_regular_file(path) && zipHolds(bytesOf(path), isLinqsFile);
}

GraphDraft readLinqsGraph(const fs::path& path, const ImportOptions& options)
{
    const auto tableOf = [&](const fs::path& file, std::string_view bytes) {
        return InputTable::ofText(fileNameOf(file),
                                  textOf(fileNameOf(file), std::string(bytes), options.encoding), {});
    };
    if (lowerCase(path.extension().string()) != ".zip") {
        const fs::path content = fs::path(path).replace_extension(".content");
        const fs::path cites = fs::path(path).replace_extension(".cites");
        if (const fs::path& other = path == cites ? content : cites; !fs::exists(other))
            throw InputError(
                std::format("{} is half of a graph. Put {} beside it.", fileNameOf(path), fileNameOf(other)));
        return readPair(tableOf(content, bytesOf(content)), tableOf(cites, bytesOf(cites)), {content, cites});
    }

    const std::map<std::string, std::string> files = unzip(fileNameOf(path), bytesOf(path), isLinqsFile);
    if (files.size() != 2 ||
        fs::path(files.begin()->first).replace_extension(".content") != files.rbegin()->first)
        throw InputError(fileNameOf(path) +
                         " does not hold just one pair of .content and .cites files. Unpack it, and "
                         "import one .content file with its .cites beside it.");
    return readPair(std::apply(tableOf, *files.rbegin()), std::apply(tableOf, *files.begin()), {path});
}

} // namespace lockstep
