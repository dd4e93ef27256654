#include "core/io/sheets/Folders.h"

#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/sheets/TextFile.h"

#include <arrow/util/uri.h>

#include <format>

namespace lockstep {
namespace {

bool hasEndingAmong(const std::filesystem::path& path, std::string_view endings)
{
    return path.has_extension() &&
           endings.find(lowerCase(path.extension().string()) + ' ') != std::string_view::npos;
}

constexpr std::string_view dataEndings =
    ".csv .dat .db .gz .json .jsonl .ndjson .parquet .snappy .sqlite .tab .tsv .txt .xlsx .zip .zst ";

/// Spark's own files and folders start with an underscore. A user's may too, and then has an ending.
bool isHidden(const std::filesystem::path& name)
{
    return name.string().starts_with('.') || name.string().starts_with("~$") ||
           (name.string().starts_with('_') && !hasEndingAmong(name, dataEndings) &&
            name.string().find('=') == std::string::npos);
}

} // namespace

bool mayHoldData(const std::string& relativePath)
{
    constexpr std::string_view otherEndings = ".crc .gif .html .ini .ipynb .jpeg .jpg .lockstep "
                                              ".lockstep-journal .db-shm .db-wal .md .pdf .png .py .svg ";
    const std::filesystem::path path = std::filesystem::path(relativePath).lexically_normal();
    const std::string stem = lowerCase(path.stem().string());
    return path.has_filename() && std::ranges::none_of(path, isHidden) &&
           !hasEndingAmong(path, otherEndings) && stem != "readme" && stem != "license" && stem != "licence";
}

std::vector<std::filesystem::path> filesAt(const std::filesystem::path& path)
{
    std::error_code ignored;
    if (!is_directory(path, ignored))
        return {path};
    std::vector<std::filesystem::path> files;
    try {
        int seen = 0;
        for (std::filesystem::recursive_directory_iterator entry(path); entry != end(entry); ++entry) {
            if (++seen > mostFiles)
                throw InputError(std::format("{} holds more than the limit of {}. Choose a folder in it.",
                                             path.string(), counted(mostFiles, "file")));
            if (isHidden(entry->path().filename()))
                entry.disable_recursion_pending();
            else if (entry->is_regular_file() && mayHoldData(entry->path().filename().string()))
                files.push_back(entry->path());
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw InputError(std::format("Cannot read all of {}: {}. Check its permissions.", path.string(),
                                     error.code().message()));
    }
    std::ranges::sort(files);
    return files;
}

void addPartitions(Sheet& sheet, const std::filesystem::path& file)
{
    for (std::filesystem::path folder = file.parent_path();; folder = folder.parent_path()) {
        const std::string name = folder.filename().string();
        const std::size_t sign = name.find('=');
        if (sign == std::string::npos || sign == 0)
            return;
        const std::string key = decodedText(arrow::util::UriUnescape(name.substr(0, sign)));
        const std::string value = decodedText(arrow::util::UriUnescape(name.substr(sign + 1)));
        if (!sheet.header().empty() && std::ranges::count(sheet.header(), key) == 0)
            sheet.addColumn(key, value == "__HIVE_DEFAULT_PARTITION__" ? "" : value);
    }
}

std::string nameLessEndings(const std::string& path)
{
    std::filesystem::path name = std::filesystem::path(path).filename();
    while (hasEndingAmong(name, dataEndings))
        name = name.stem();
    return name.string();
}

} // namespace lockstep
