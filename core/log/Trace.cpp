#include "core/log/Trace.h"

#include "core/base/Text.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <regex>
#include <set>

namespace lockstep {
namespace {

bool isAsciiWordy(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

/// Its letters and digits, in any script, without their case.
std::string lettersOf(std::string_view text)
{
    std::string letters;
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        letters = lowerCase(text);
        std::erase_if(letters, std::not_fn(isAsciiWordy));
        return letters;
    }
    const icu::UnicodeString folded = icu::UnicodeString::fromUTF8(text).foldCase();
    icu::UnicodeString kept;
    for (int at = 0; at < folded.length(); at = folded.moveIndex32(at, 1))
        if (u_isalnum(folded.char32At(at)) != 0)
            kept.append(folded.char32At(at));
    return kept.toUTF8String(letters);
}

bool isPlaceholder(const std::string& letters)
{
    static const std::set<std::string> words{
        "127001",       "anonymous",   "default",   "deleted", "empty",       "false",     "guest",
        "hidden",       "invalid",     "localhost", "missing", "na",          "nan",       "nil",
        "noemail",      "none",        "nobody",    "noreply", "notset",      "null",      "other",
        "notavailable", "notprovided", "pickup",    "private", "redacted",    "removed",   "test",
        "true",         "unavailable", "undefined", "unknown", "unspecified", "123456789", "1234567890",
        "donotreply",   "ffff127001"};
    return letters.size() < 2 || letters.find_first_not_of(letters.front()) == std::string::npos ||
           words.contains(letters);
}

/// Mail for "A.B+shop@Gmail.com" goes to "ab@gmail.com".
std::string mailboxOf(std::string_view value)
{
    const std::string address = lowerCase(value);
    const std::size_t at = address.rfind('@');
    if (at == std::string::npos)
        return lettersOf(address); // a digest
    std::string user = address.substr(0, std::min(at, address.find('+')));
    const std::string domain = address.substr(at);
    if (domain == "@gmail.com" || domain == "@googlemail.com")
        std::erase(user, '.');
    const std::string letters = lettersOf(user);
    return letters.size() > 1 && isPlaceholder(letters) ? "" : user + domain;
}

} // namespace

Trace traceOfName(std::string_view name)
{
    // Every word of the name must be a known one, since a column that is taken for a trace can accuse.
    static const auto rules = [] {
        const std::string words =
            "(user|customer|buyer|reviewer|reviews?|author|comment|client|account|contact|remote|source|"
            "login|signup|"
            "registration|order|hashed|hash|sha256|md5|uuid|id|key|token|number|no|full|line1?|1)*";
        const auto rule = [&](Trace kind, const std::string& core) {
            return std::pair(kind, std::regex(words + core + words));
        };
        return std::array{
            rule(Trace::Ip, "(ip|ipv4|ipv6)(address|addr)?"),
            rule(Trace::Email, "(e?mail)(address)?"),
            rule(Trace::Phone, "(mobile|cell)?(phone|telephone|tel|mobile|msisdn)"),
            rule(Trace::Device,
                 "(device|browserfingerprint|devicefingerprint|fingerprint|imei|idfa|gaid|udid|cookie)"),
            rule(Trace::Payment, "(payment|creditcard|card|iban|bankaccount|paypal)(instrument|fingerprint|"
                                 "card|method(?=.))?"),
            rule(Trace::Address, "(shipping|shipto|ship|billing|delivery|postal|mailing|home)?(street)?("
                                 "address|addr|street)")};
    }();
    constexpr std::size_t longestName = 60; // std::regex recurses for each letter
    const std::string letters = lettersOf(name);
    for (const auto& [kind, pattern] : rules)
        if (letters.size() <= longestName && std::regex_match(letters, pattern))
            return kind;
    return Trace::None;
}

std::string canonicalTrace(Trace kind, std::string_view value)
{
    constexpr std::size_t localDigits = 9; // a number is written with or without its country and its 0
    const bool isCutByExcel = value.size() > 4 && value.substr(value.size() - 4, 2) == "E+";
    std::string letters = lettersOf(value);
    if (isCutByExcel || value.find("**") != std::string_view::npos || value == "#VALUE!" ||
        value == "#NAME?" || isPlaceholder(letters))
        return {};
    if (kind == Trace::Email)
        return mailboxOf(value);
    if (kind == Trace::Ip)
        return lowerCase(value);
    if (kind == Trace::Phone && letters.size() > localDigits &&
        letters.find_first_not_of("0123456789") == std::string::npos)
        letters.erase(0, letters.size() - localDigits);
    return letters;
}

} // namespace lockstep
