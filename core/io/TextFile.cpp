#include "core/io/TextFile.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Text.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <format>
#include <fstream>
#include <memory>

namespace lockstep {
namespace {

/// ICU counts in 32 bits.
constexpr std::uintmax_t mostBytes = 1'000'000'000;

using Digest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

std::string hexOf(const Digest& digest)
{
    std::string hex;
    for (const unsigned char byte : digest)
        hex += std::format("{:02x}", byte);
    return hex;
}

void requireDecodableSize(const std::string& name, std::uintmax_t size)
{
    if (size > mostBytes)
        throw InputError(name + " is over 1 GB. Leave out the review texts, or export a shorter period. "
                                "Save a graph as .npz or Parquet.");
}

std::string decode(const std::string& bytes, const std::string& encoding)
{
    const auto size = static_cast<int>(bytes.size());
    UErrorCode status = U_ZERO_ERROR;
    int markSize = 0;
    const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, &markSize, &status);
    const icu::LocalUConverterPointer converter(ucnv_open(marked ? marked : encoding.c_str(), &status));
    if (U_FAILURE(status))
        throw InputError(std::format("{} is not a known encoding. Try utf-8, windows-1252 or gb18030.",
                                     inQuotes(encoding)));
    std::string text;
    return icu::UnicodeString(bytes.data() + markSize, size - markSize, converter.getAlias(), status)
        .toUTF8String(text);
}

/// Binary files are about a tenth control characters. A review may hold a stray one.
bool isBinary(std::string_view text)
{
    const std::string_view start = text.substr(0, 8192);
    const auto controls = std::ranges::count_if(
        start, [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r'; });
    return 50 * controls > std::ssize(start);
}

} // namespace

TextFile readTextFile(const std::filesystem::path& path, const std::string& encoding)
{
    requireReadableFile(path);
    const std::uintmax_t size = std::filesystem::file_size(path);
    requireDecodableSize(fileNameOf(path), size);
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw Error(std::format("Reading {} failed part way.", path.string()));
    return textFileOf(fileNameOf(path), bytes, encoding);
}

TextFile textFileOf(const std::string& name, const std::string& bytes, const std::string& encoding)
{
    requireDecodableSize(name, bytes.size());
    Digest digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    TextFile file{name, hexOf(digest), decode(bytes, encoding.empty() ? "UTF-8" : encoding)};
    if (file.text.find_first_not_of(" \t\r\n") == std::string::npos)
        throw InputError(file.name + " is empty. Export it again, with a row per line.");
    if (isBinary(file.text))
        throw InputError(file.name + " is binary, not text. Unpack it, or save it as CSV in UTF-8.");
    return file;
}

std::string fileNameOf(const std::filesystem::path& path)
{
    return decode(path.filename().string(), "UTF-8");
}

std::string sha256OfFiles(std::span<const std::filesystem::path> paths)
{
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit(hash.get(), EVP_sha256());
    std::string block(1 << 20, '\0');
    for (const std::filesystem::path& path : paths)
        for (std::ifstream file(path, std::ios::binary);
             file.read(block.data(), std::ssize(block)).gcount() > 0;)
            EVP_DigestUpdate(hash.get(), block.data(), file.gcount());
    Digest digest{};
    EVP_DigestFinal(hash.get(), digest.data(), nullptr);
    return hexOf(digest);
}

bool hasUndecodedBytes(std::string_view text)
{
    return text.find("\uFFFD") != std::string_view::npos;
}

void requireDecoded(std::string_view text, const std::string& fileName, int line)
{
    if (hasUndecodedBytes(text))
        throw AmbiguousInput(
            std::format("Line {} of {} has bytes that could not be decoded, in {}. Which encoding is it in?",
                        line, fileName, inQuotes(text)),
            "--encoding",
            {{"windows-1252", "Western European"}, {"windows-1251", "Cyrillic"}, {"gb18030", "Chinese"}});
}

} // namespace lockstep
