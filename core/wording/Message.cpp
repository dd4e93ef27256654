#include "core/wording/Message.h"

#include <memory>
#include <stdexcept>
#include <unicode/msgfmt.h>
#include <unicode/numberformatter.h>
#include <unicode/smpdtfmt.h>
#include <unicode/uchar.h>
#include <unordered_map>

namespace lockstep {
namespace {

struct Language {
    icu::Locale locale = icu::Locale::getEnglish();
    Translator translator;
    int edition = 0; ///< counts the changes of language
};

Language& currentLanguage()
{
    static Language language;
    return language;
}

std::string utf8Of(const icu::UnicodeString& text)
{
    std::string bytes;
    return text.toUTF8String(bytes);
}

/// Parsing a pattern takes far longer than filling it in, and an export fills in millions. ICU's formats are
/// not safe to share, so each thread keeps its own.
template <typename Format>
Format& formatFor(const char* pattern, bool isTranslated = true)
{
    thread_local std::array<std::unordered_map<const char*, std::unique_ptr<Format>>, 2> parsed;
    thread_local int edition = 0;
    const Language& language = currentLanguage();
    if (std::exchange(edition, language.edition) != language.edition)
        parsed = {};
    std::unique_ptr<Format>& format = parsed.at(isTranslated ? 1 : 0)[pattern];
    if (!format) {
        UErrorCode status = U_ZERO_ERROR;
        const std::string text = isTranslated && language.translator ? language.translator(pattern) : pattern;
        // An English sentence keeps English plurals. A date's pattern may fit the language as it is.
        const bool isEnglish = text == pattern && std::is_same_v<Format, icu::MessageFormat>;
        const icu::Locale& english = icu::Locale::getEnglish();
        format = std::make_unique<Format>(icu::UnicodeString::fromUTF8(text),
                                          isEnglish ? english : language.locale, status);
        if (U_FAILURE(status) != 0)
            format = std::make_unique<Format>(icu::UnicodeString::fromUTF8(pattern), english,
                                              status = U_ZERO_ERROR);
        if (U_FAILURE(status) != 0)
            throw std::logic_error(std::string("A faulty pattern: ") + pattern);
    }
    return *format;
}

} // namespace

void setLanguage(const std::string& locale, Translator translator)
{
    Language& language = currentLanguage();
    language = {icu::Locale(locale.c_str()), std::move(translator), language.edition + 1};
}

std::string fillPattern(const char* pattern, std::span<const MessageArgument> arguments)
{
    std::vector<icu::Formattable> values;
    values.reserve(arguments.size());
    for (const MessageArgument& argument : arguments) {
        if (const auto* text = std::get_if<std::string>(&argument))
            values.emplace_back(icu::UnicodeString::fromUTF8(*text));
        else
            values.emplace_back(std::get<std::int64_t>(argument));
    }
    // A translation can also fail only now, by taking a text for a number.
    for (const bool isTranslated : {true, false}) {
        icu::UnicodeString text;
        icu::FieldPosition ignored;
        UErrorCode status = U_ZERO_ERROR;
        formatFor<icu::MessageFormat>(pattern, isTranslated)
            .format(values.data(), static_cast<int>(values.size()), text, ignored, status);
        if (U_SUCCESS(status) != 0)
            return utf8Of(text);
    }
    throw std::logic_error(std::string("The arguments do not fit the pattern: ") + pattern);
}

std::string decimal(double number, int digits)
{
    UErrorCode status = U_ZERO_ERROR;
    return utf8Of(icu::number::NumberFormatter::withLocale(currentLanguage().locale)
                      .precision(icu::number::Precision::fixedFraction(digits))
                      .grouping(UNUM_GROUPING_OFF)
                      .formatDouble(number, status)
                      .toString(status));
}

std::string sayTime(const char* pattern, Time time)
{
    auto& format = formatFor<icu::SimpleDateFormat>(pattern);
    format.setTimeZone(*icu::TimeZone::getGMT());
    icu::UnicodeString text;
    return utf8Of(format.format(1000 * static_cast<double>(time), text));
}

std::string startingSentence(const std::string& text)
{
    icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
    if (text.empty())
        return text;
    const UChar32 first = letters.char32At(0);
    return utf8Of(letters.replace(0, U16_LENGTH(first), u_totitle(first)));
}

} // namespace lockstep
