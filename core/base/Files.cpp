#include "core/base/Files.h"

#include "core/base/Error.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <format>
#include <random>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view pendingStart = ".lockstep-";
constexpr std::string_view pendingEnd = ".partial";

std::string lastFailure()
{
    return std::generic_category().message(errno);
}

/// Removes the pending files that killed processes left. A living writer holds its file's lock.
void removeAbandoned(const fs::path& folder)
{
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with(pendingStart) || !name.ends_with(pendingEnd) || !entry.is_regular_file(ignored))
            continue;
        if (const int file = open(entry.path().c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
            if (flock(file, LOCK_EX | LOCK_NB) == 0)
                fs::remove(entry.path(), ignored);
            close(file);
        }
    }
}

} // namespace

PendingFile::PendingFile(const fs::path& destination)
{
    std::error_code error;
    m_destination =
        fs::weakly_canonical(fs::absolute(destination, error), error); // write through a link, not over it
    if (error || !destination.has_filename() ||
        (fs::exists(m_destination) && !fs::is_regular_file(m_destination)))
        throw InputError(
            std::format("{} cannot be written as a file. Give a file's name.", destination.string()));

    removeAbandoned(m_destination.parent_path());
    while (!fs::exists(m_path, error)) { // until it is locked, another writer may take it for abandoned
        if (m_descriptor >= 0)
            close(m_descriptor);
        m_path = m_destination.parent_path() /
                 std::format("{}{:08x}{}", pendingStart, std::random_device()(), pendingEnd);
        m_descriptor = open(m_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (m_descriptor < 0)
            throw InputError(
                std::format("Cannot write {}: {}. Choose a folder that exists and that you may write to.",
                            destination.string(), lastFailure()));
        flock(m_descriptor, LOCK_EX);
    }
}

PendingFile::~PendingFile()
{
    std::error_code ignored;
    fs::remove(m_path, ignored);
    close(m_descriptor);
}

void PendingFile::commit()
{
    // A file that its owner made private stays so.
    if (std::error_code ignored; fs::exists(m_destination, ignored))
        fs::permissions(m_path, fs::status(m_destination).permissions() | fs::perms::owner_write, ignored);
    // Otherwise a power cut could leave the new name on an empty file.
    if (fsync(m_descriptor) != 0 && errno != EINVAL)
        throw Error(std::format("{} could not be written: {}.", m_destination.string(), lastFailure()));
    fs::rename(m_path, m_destination);
}

void requireReadableFile(const fs::path& path)
{
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
        throw InputError(std::format("{} is a folder. Choose a file in it.", path.string()));
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))
        throw InputError(std::format("{} is a pipe or a device. Save it as a file first.", path.string()));
    // Opening and closing it would release the locks that SQLite holds on it in another thread.
    if (access(path.c_str(), R_OK) != 0)
        throw InputError(std::format("Cannot read {}: {}. Check its name and its permissions.", path.string(),
                                     lastFailure()));
}

} // namespace lockstep
