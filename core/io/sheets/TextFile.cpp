#include "core/io/sheets/TextFile.h"

#include "core/base/Error.h"
#include "core/base/Sequences.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/sheets/Sheet.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <deque>
#include <format>
#include <utility>

namespace lockstep {
namespace {

/// In blocks, which take the place of the bytes that have been read, so that a large file is never held
/// twice.
std::string decode(std::string bytes, const std::string& encoding)
{
    constexpr std::size_t blockSize = 1U << 20U;
    UErrorCode status = U_ZERO_ERROR;
    int markSize = 0;
    const std::string start(bytes.substr(0, 8));
    const char* marked = ucnv_detectUnicodeSignature(start.data(), countOf(start), &markSize, &status);
    const icu::LocalUConverterPointer converter(ucnv_open(marked ? marked : encoding.c_str(), &status));
    const icu::LocalUConverterPointer utf8(ucnv_open("UTF-8", &status));
    if (U_FAILURE(status))
        throw InputError(std::format("{} is not a known encoding. Try utf-8, windows-1252 or gb18030.",
                                     inQuotes(encoding)));
    std::deque<std::string> waiting; // for room
    char* written = bytes.data();
    std::string block(blockSize, '\0');
    std::array<UChar, 1024> pivot{};
    UChar* pivotStart = pivot.data();
    UChar* pivotEnd = pivot.data();
    const char* end = bytes.data() + bytes.size();
    for (const char* next = bytes.data() + markSize; next != end || status == U_BUFFER_OVERFLOW_ERROR;) {
        const char* stop = next + std::min<std::size_t>(end - next, blockSize);
        char* filled = block.data();
        status = U_ZERO_ERROR;
        ucnv_convertEx(utf8.getAlias(), converter.getAlias(), &filled, block.data() + blockSize, &next, stop,
                       pivot.data(), &pivotStart, &pivotEnd, pivot.data() + pivot.size(), 0,
                       static_cast<UBool>(stop == end), &status);
        if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR)
            throw InputError(
                std::format("The text cannot be read as {}. Save it as UTF-8.", inQuotes(encoding)));
        waiting.emplace_back(block.data(), filled);
        for (; !waiting.empty() && std::ssize(waiting.front()) <= next - written; waiting.pop_front())
            written = std::ranges::copy(waiting.front(), written).out;
    }
    bytes.resize(written - bytes.data());
    for (; !waiting.empty(); waiting.pop_front())
        bytes += waiting.front();
    return bytes;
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

std::string textOf(const std::string& name, std::string bytes, const std::string& encoding)
{
    std::string text = bytes.empty() ? "" : decode(std::move(bytes), encoding.empty() ? "UTF-8" : encoding);
    if (text.find_first_not_of(" \t\r\n") == std::string::npos)
        throw EmptyFile(name);
    if (isBinary(text))
        throw InputError(name + " is binary, and of no kind that can be read. Save it as CSV in UTF-8.");
    return text;
}

std::string decodedText(std::string_view bytes)
{
    std::string text;
    return icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
}

std::string hexOf(std::string_view bytes)
{
    std::string hex;
    for (const char byte : bytes)
        hex += std::format("{:02x}", static_cast<unsigned char>(byte));
    return hex;
}

std::string textOrHex(std::string_view bytes)
{
    return decodedText(bytes) == bytes && printable(bytes) == bytes ? std::string(bytes) : hexOf(bytes);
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
