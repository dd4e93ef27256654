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

Sha256::Sha256() : m_state(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    EVP_DigestInit(m_state.get(), EVP_sha256());
}

Sha256& Sha256::add(std::string_view bytes)
{
    EVP_DigestUpdate(m_state.get(), bytes.data(), bytes.size());
    return *this;
}

Sha256& Sha256::addFile(const std::filesystem::path& path)
{
    std::string block(1 << 20, '\0');
    for (const std::filesystem::path& file : filesAt(path))
        // A SQLite file's newest rows may still be in its log.
        for (const std::string& part : {file.string(), weakly_canonical(file).string() + "-wal"})
            for (std::ifstream in(part, std::ios::binary);
                 in.read(block.data(), std::ssize(block)).gcount() > 0;)
                add(std::string_view(block).substr(0, in.gcount()));
    return *this;
}

std::string Sha256::finish()
{
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    EVP_DigestFinal(m_state.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
    return hexOf(digest);
}

std::string sha256OfFiles(std::span<const std::filesystem::path> paths)
{
    Sha256 hash;
    for (const std::filesystem::path& path : paths)
        hash.addFile(path);
    return hash.finish();
}

} // namespace lockstep
