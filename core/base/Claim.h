#pragma once

// A claim tells other programs that this one is at work on something, and ends with it, however it ends.
//
// It is a lock on an empty hidden file of its own. So it works between the computers that share a folder, and
// never meets SQLite's locks, as a second lock on a project would on NFS and SMB.

#include <filesystem>

namespace lockstep {

class Claim {
public:
    static constexpr std::string_view namePrefix = ".lockstep-";
    static constexpr std::string_view ending = ".claim";

    /// The file of the claim that has this key, which may be any text.
    static std::filesystem::path pathIn(const std::filesystem::path& folder, std::string_view key);
    static bool isTaken(const std::filesystem::path& path);

    /// Takes it, unless another has. Throws std::system_error if the file cannot be made.
    explicit Claim(std::filesystem::path path);
    ~Claim();
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;

    bool isHeld() const { return m_descriptor >= 0; }
    const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
    int m_descriptor = -1;
};

} // namespace lockstep
