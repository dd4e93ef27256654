#include "core/io/sheets/FileBytes.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/io/Limits.h"
#include "core/io/sheets/Folders.h"
#include "core/io/sheets/TextFile.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <format>
#include <fstream>
#include <memory>
#include <utility>

namespace lockstep {

std::string bytesOf(const std::filesystem::path& path)
{
    requireReadableFile(path);
    const std::uintmax_t size = std::filesystem::file_size(path);
    if (std::cmp_greater(size, mostFileBytes()))
        refuseLargeFile(fileNameOf(path));
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw Error(std::format("Reading {} failed part way.", path.string()));
    return bytes;
}

std::string fileNameOf(const std::filesystem::path& path)
{
    std::error_code ignored; // a folder may be given as "export/" or "."
    const std::filesystem::path name =
        is_directory(path, ignored) ? weakly_canonical(path / ".", ignored).filename() : path.filename();
    return decodedText(name.string());
}

std::string sha256OfFiles(std::span<const std::filesystem::path> paths)
{
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit(hash.get(), EVP_sha256());
    std::string block(1 << 20, '\0');
    std::vector<std::filesystem::path> parts;
    for (const std::filesystem::path& path : paths)
        for (const std::filesystem::path& file :
             filesAt(path)) // a SQLite file's newest rows may still be in its log
            parts.insert(parts.end(), {file, weakly_canonical(file).string() + "-wal"});
    for (const std::filesystem::path& path : parts)
        for (std::ifstream file(path, std::ios::binary);
             file.read(block.data(), std::ssize(block)).gcount() > 0;)
            EVP_DigestUpdate(hash.get(), block.data(), file.gcount());
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    EVP_DigestFinal(hash.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
    return hexOf(digest);
}

} // namespace lockstep
