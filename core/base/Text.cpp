#include "core/base/Text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

namespace lockstep {

std::string_view trimmed(std::string_view text)
{
    const auto isPlain = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (text.empty() || (isPlain(text.front()) && isPlain(text.back())))
        return text;
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : {" ", "\t", "\u00A0"}) {
            if (text.starts_with(blank))
                text.remove_prefix(blank.size());
            if (text.ends_with(blank))
                text.remove_suffix(blank.size());
        }
    }
    return text;
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string capitalised(std::string_view text)
{
    std::string result(text);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z')
        result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    for (std::size_t begin = 0; !text.empty() && begin <= text.size();) {
        const std::size_t end = std::min(text.find(separator, begin), text.size());
        parts.emplace_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator)
{
    std::string joined;
    for (const std::string& part : parts)
        joined.append(&part == parts.data() ? "" : separator).append(part);
    return joined;
}

std::optional<double> parseNumber(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double number = 0;
    const char* last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
    if (error != std::errc() || end != last || !std::isfinite(number))
        return std::nullopt;
    return number;
}

bool meansYes(std::string_view text)
{
    const std::string word = lowerCase(trimmed(text));
    return word == "yes" || word == "y" || word == "true" || word == "t" || parseNumber(word) == 1;
}

std::string printable(std::string_view text)
{
    std::string safe(text);
    std::ranges::replace_if(safe, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
    // Terminals also obey U+0080 to U+009F.
    for (std::size_t i = 0; i + 1 < safe.size(); ++i)
        if (safe[i] == '\xC2' && (static_cast<unsigned char>(safe[i + 1]) & 0xE0U) == 0x80U)
            safe.replace(i, 2, " ");
    // The embeddings, overrides and isolates of direction, and two code points that XML forbids.
    for (std::size_t i = 0; i + 2 < safe.size(); ++i) {
        const std::string_view three = std::string_view(safe).substr(i, 3);
        const auto isBetween = [&](std::string_view first, std::string_view last) {
            return three >= first && three <= last;
        };
        // NOLINTNEXTLINE(misc-misleading-bidirectional)
        if (static_cast<unsigned char>(three[0]) >= 0xE2 &&
            (isBetween("\xE2\x80\xAA", "\xE2\x80\xAE") || isBetween("\xE2\x81\xA6", "\xE2\x81\xA9") ||
             isBetween("\xEF\xBF\xBE", "\xEF\xBF\xBF")))
            safe.replace(i, 3, " ");
    }
    return safe;
}

std::string shortened(std::string_view text, std::size_t bytes)
{
    std::size_t length = std::min(text.size(), bytes);
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U)
        ++length; // finish the UTF-8 character
    return std::string(text.substr(0, length)) + (length < text.size() ? "…" : "");
}

std::string inQuotes(std::string_view text)
{
    return '"' + printable(shortened(text, 60)) + '"';
}

std::string withCommas(std::int64_t number)
{
    std::string digits = std::to_string(number);
    for (auto place = std::ssize(digits) - 3; place > (number < 0 ? 1 : 0); place -= 3)
        digits.insert(place, ",");
    return digits;
}

std::string counted(std::int64_t number, std::string_view noun)
{
    return std::format("{} {}{}", withCommas(number), noun, number == 1 ? "" : "s");
}

std::string roughly(double number)
{
    if (number >= 9.95)
        return withCommas(std::llround(number));
    if (number < 0.01)
        return "under 0.01";
    return std::format("{:.{}f}", number, number < 0.095 ? 2 : 1);
}

std::string percentOf(double share)
{
    if (share > 0 && share < 0.0095)
        return share < 0.001 ? "under 0.1%" : std::format("{:.1f}%", 100 * share);
    return std::format("{:.0f}%", share < 1 ? std::min(100 * share, 99.0) : 100);
}

std::string listInWords(std::span<const std::string> items, std::string_view conjunction)
{
    if (items.size() < 2)
        return join(items, "");
    return std::format("{} {} {}", join(items.first(items.size() - 1), ", "), conjunction, items.back());
}

} // namespace lockstep
