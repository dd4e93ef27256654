#include "core/base/Files.h"

#include "core/base/Error.h"

#include <fcntl.h>

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <format>
#include <fstream>
#include <random>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view pendingEnding = ".partial";

std::string lastFailure()
{
    return std::generic_category().message(errno);
}

/// Removes the pending files and the claims that killed processes left. A living writer holds its claim.
void removeAbandoned(const fs::path& folder)
{
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        fs::path path = entry.path();
        if (!path.filename().string().starts_with(Claim::namePrefix) || !entry.is_regular_file(ignored) ||
            (path.extension() != pendingEnding && path.extension() != Claim::ending))
            continue;
        try {
            if (const Claim claim(path.replace_extension(Claim::ending)); claim.isHeld())
                fs::remove(path.replace_extension(pendingEnding), ignored);
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): it is another user's to remove
        }
    }
}

/// The permissions count even for the superuser, whom the system would let write.
bool isWriteProtected(const fs::path& path)
{
    constexpr fs::perms anyWriting =
        fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    return access(path.c_str(), W_OK) != 0 ||
           (fs::status(path).permissions() & anyWriting) == fs::perms::none;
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
    if (fs::exists(m_destination) && isWriteProtected(m_destination))
        throw InputError(destination.string() + " is read-only, so it stays as it is. Choose another name.");

    const fs::path folder = m_destination.parent_path();
    removeAbandoned(folder);
    try {
        while (!m_claim || !m_claim->isHeld())
            m_claim.emplace(Claim::pathIn(folder, std::to_string(std::random_device()())));
    } catch (const std::system_error& failure) {
        throw InputError(
            std::format("Cannot write {}: {}. Choose a folder that exists and that you may write to.",
                        destination.string(), failure.code().message()));
    }
    m_path = fs::path(m_claim->path()).replace_extension(pendingEnding);
    write([](std::ostream&) {});
}

PendingFile::~PendingFile()
{
    std::error_code ignored;
    fs::remove(m_path, ignored);
}

void PendingFile::fail() const
{
    throw Error(std::format("{} could not be written: {}.", m_destination.string(),
                            errno == ENOSPC ? "the disk is full" : lastFailure()));
}

void PendingFile::write(const std::function<void(std::ostream&)>& fill) const
{
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit); // at once, while errno has the reason
    try {
        file.open(m_path, std::ios::binary);
        fill(file);
        file.close();
    } catch (const std::ios::failure&) {
        fail();
    }
}

/// Otherwise a power cut could leave the new name on an empty file.
void PendingFile::flushToDisk() const
{
    const int file = open(m_path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool isFlushed = fsync(file) == 0 || errno == EINVAL;
    close(file);
    if (!isFlushed)
        fail();
}

void PendingFile::commit()
{
    // A file that its owner made private stays so.
    if (std::error_code ignored; fs::exists(m_destination, ignored))
        fs::permissions(m_path, fs::status(m_destination).permissions() | fs::perms::owner_write, ignored);
    flushToDisk();
    if (std::rename(m_path.c_str(), m_destination.c_str()) != 0)
        fail();
}

bool PendingFile::commitIfAbsent()
{
    flushToDisk();
    // NFS cannot rename without replacing, but it can link, which never replaces.
    const char* from = m_path.c_str();
    const char* to = m_destination.c_str();
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 || link(from, to) == 0)
        return true;
    if (fs::exists(m_destination))
        return false;
    commit(); // on a file system that can do neither
    return true;
}

fs::path freeNameLike(const fs::path& path)
{
    fs::path free = path;
    for (int copy = 2; fs::exists(free); ++copy)
        free.replace_filename(std::format("{}-{}{}", path.stem().string(), copy, path.extension().string()));
    return free;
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
