#pragma once

// These helpers write a file whole or not at all, and check that one can be read.

#include "core/base/Claim.h"

#include <functional>
#include <iosfwd>
#include <optional>

namespace lockstep {

/// A file that appears whole or not at all. Write to path(), then commit(); without that, the destination
/// is left as it was.
class PendingFile {
public:
    /// Throws InputError if the destination cannot be written, or is write-protected.
    explicit PendingFile(const std::filesystem::path& destination);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::filesystem::path& path() const { return m_path; }
    /// Fills the file. Throws Error with the system's reason, such as a full disk.
    void write(const std::function<void(std::ostream&)>& fill) const;

    void commit();
    /// Commits unless the destination is there, even if another program has made it only just now.
    bool commitIfAbsent();

private:
    void flushToDisk() const;
    [[noreturn]] void fail() const;

    std::filesystem::path m_destination;
    std::optional<Claim> m_claim;
    std::filesystem::path m_path;
};

/// The path itself if it is free, or else the first free one of STEM-2.END, STEM-3.END and so on.
std::filesystem::path freeNameLike(const std::filesystem::path& path);

/// Throws InputError, with the reason, unless `path` is a file that can be opened for reading.
void requireReadableFile(const std::filesystem::path& path);

} // namespace lockstep
