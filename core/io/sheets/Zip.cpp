#include "core/io/sheets/Zip.h"

#include "core/base/Error.h"
#include "core/io/Limits.h"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>

namespace lockstep {
namespace {

using Archive = std::unique_ptr<archive, decltype(&archive_read_free)>;

constexpr int blockSize = 1 << 16;

std::string pathOf(archive_entry* entry)
{
    const char* path = archive_entry_pathname(entry);
    return path ? path : "file"; // its name claims to be UTF-8, and is not
}

/// libarchive spells names in the thread's locale, and drops those that it cannot spell.
class InUtf8 {
public:
    InUtf8() : m_before(uselocale(utf8())) {}
    ~InUtf8() { uselocale(m_before); }
    InUtf8(const InUtf8&) = delete;
    InUtf8(InUtf8&&) = delete;
    InUtf8& operator=(const InUtf8&) = delete;
    InUtf8& operator=(InUtf8&&) = delete;

private:
    static locale_t utf8()
    {
        static locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t m_before;
};

} // namespace

std::map<std::string, std::string> unzip(const std::string& name, std::string_view bytes,
                                         const PathTest& isWanted)
{
    const InUtf8 names;
    const Archive zip(archive_read_new(), archive_read_free);
    // By the index at its end, so that a zip that is cut between two files does not pass for a whole one.
    archive_read_support_format_zip_seekable(zip.get());
    if (archive_read_open_memory(zip.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
        throw InputError(
            name + " is cut off, or is not the zip archive that its ending says. Copy or save it again.");

    const auto damaged = [&] {
        const char* format = archive_format_name(zip.get());
        if (format != nullptr && std::string_view(format).find("deflation-64") != std::string_view::npos)
            return InputError(name + " is packed with Deflate64, as Windows packs large files, which cannot "
                                     "be read. Unpack it, and import the file or the folder.");
        return InputError(name + " is damaged or has a password. Copy or save it again.");
    };
    std::map<std::string, std::string> files;
    std::int64_t room = mostFileBytes();
    std::string block(blockSize, '\0');
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN)
            throw damaged();
        if (!isWanted(pathOf(entry)))
            continue;
        if (archive_entry_size(entry) > room)
            refuseLargeFile(name);
        std::string path = pathOf(entry);
        if (files.contains(path))
            path += " (" + std::to_string(files.size() + 1) + ")";
        std::string& contents = files[path];
        for (la_ssize_t size = 0; (size = archive_read_data(zip.get(), block.data(), blockSize)) != 0;) {
            if (size < 0)
                throw damaged();
            room -= size;
            if (room < 0)
                refuseLargeFile(name);
            contents.append(block, 0, size);
        }
    }
    return files;
}

bool zipHolds(std::string_view bytes, const PathTest& isWanted)
{
    const Archive zip(archive_read_new(), archive_read_free);
    archive_read_support_format_zip(zip.get());
    if (archive_read_open_memory(zip.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
        return false;
    archive_entry* entry = nullptr;
    for (int status = 0;
         (status = archive_read_next_header(zip.get(), &entry)) == ARCHIVE_OK || status == ARCHIVE_WARN;)
        if (isWanted(pathOf(entry)))
            return true;
    return false;
}

} // namespace lockstep
