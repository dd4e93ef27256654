#pragma once

// A user's file as a whole: its bytes, its name and its hash.

#include <filesystem>
#include <memory>
#include <span>
#include <string>

struct evp_md_ctx_st;

namespace lockstep {

/// Throws InputError if the file cannot be read, or is past the limit.
std::string bytesOf(const std::filesystem::path& path);

/// The file's name, for messages.
std::string fileNameOf(const std::filesystem::path& path);

/// A SHA-256 digest in the making.
class Sha256 {
public:
    Sha256();

    Sha256& add(std::string_view bytes);
    /// Its bytes or, of a folder, those of its files.
    Sha256& addFile(const std::filesystem::path& path);
    /// In hexadecimal.
    std::string finish();

private:
    std::shared_ptr<evp_md_ctx_st> m_state;
};

/// Of the files' bytes, one file after another.
std::string sha256OfFiles(std::span<const std::filesystem::path> paths);

} // namespace lockstep
