#include "core/io/Zip.h"

#include "core/base/Error.h"
#include "core/io/TextFile.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace lockstep {
namespace {

using Archive = std::unique_ptr<archive, decltype(&archive_read_free)>;

constexpr int blockSize = 1 << 16;
/// The largest features that a graph may have, as doubles.
constexpr std::int64_t mostBytes = 16'000'001'000;

std::string pathOf(archive_entry* entry)
{
    const char* path = archive_entry_pathname(entry);
    return path ? path : "";
}

} // namespace

std::map<std::string, std::string> unzip(const std::filesystem::path& path,
                                         const std::function<bool(const std::string&)>& isWanted)
{
    const std::string name = fileNameOf(path);
    const Archive zip(archive_read_new(), archive_read_free);
    // By the index at its end, so that a zip that is cut between two files does not pass for a whole one.
    archive_read_support_format_zip_seekable(zip.get());
    if (archive_read_open_filename(zip.get(), path.c_str(), blockSize) != ARCHIVE_OK)
        throw InputError(
            name + " is cut off, or is not the zip archive that its ending says. Copy or save it again.");

    const auto damaged = [&] {
        return InputError(name + " is damaged or has a password. Copy or save it again.");
    };
    std::map<std::string, std::string> files;
    std::string block(blockSize, '\0');
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN)
            throw damaged();
        if (!isWanted(pathOf(entry)))
            continue;
        std::string& bytes = files[pathOf(entry)] = {};
        for (la_ssize_t size = 0; (size = archive_read_data(zip.get(), block.data(), blockSize)) != 0;) {
            if (size < 0)
                throw damaged();
            if (std::max(archive_entry_size(entry), std::ssize(bytes)) > mostBytes)
                throw InputError(name + " holds a file of over 16 GB. Keep fewer nodes or features.");
            bytes.append(block, 0, size);
        }
    }
    return files;
}

bool zipHolds(const std::filesystem::path& path, const std::function<bool(const std::string&)>& isWanted)
{
    const Archive zip(archive_read_new(), archive_read_free);
    archive_read_support_format_zip(zip.get());
    if (archive_read_open_filename(zip.get(), path.c_str(), blockSize) != ARCHIVE_OK)
        return false;
    archive_entry* entry = nullptr;
    for (int status = 0;
         (status = archive_read_next_header(zip.get(), &entry)) == ARCHIVE_OK || status == ARCHIVE_WARN;)
        if (isWanted(pathOf(entry)))
            return true;
    return false;
}

} // namespace lockstep
