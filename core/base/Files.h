#pragma once

// These helpers write a file whole or not at all, and check that one can be read.

#include <filesystem>

namespace lockstep {

/// A file that appears whole or not at all. Write to path(), then commit(); without that, the destination
/// is left as it was.
class PendingFile {
public:
    /// Throws InputError if the destination cannot be written.
    explicit PendingFile(const std::filesystem::path& destination);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::filesystem::path& path() const { return m_path; }
    void commit();

private:
    std::filesystem::path m_destination;
    std::filesystem::path m_path;
    int m_descriptor = -1;
};

/// Throws InputError, with the reason, unless `path` is a file that can be opened for reading.
void requireReadableFile(const std::filesystem::path& path);

} // namespace lockstep
