#include "core/io/sheets/JsonMending.h"

#include <unicode/utf16.h>

#include <charconv>
#include <format>

namespace lockstep {
namespace {

/// The number in an escape such as \u00e9 at the start of the text, or −1.
int codeOfEscape(std::string_view text, char letter, std::size_t digits)
{
    unsigned code = 0;
    const bool isWhole = text.size() >= digits + 2 && text[0] == '\\' && text[1] == letter &&
                         std::from_chars(&text[2], &text[2] + digits, code, 16).ptr == &text[2] + digits;
    return isWhole && code <= 0x10FFFF ? static_cast<int>(code) : -1;
}

/// Copies the text only once something has to change.
class Mender {
public:
    explicit Mender(std::string_view text) : m_text(text), m_isPython(looksLikePython(text))
    {
        while (m_place < text.size()) {
            if (m_quote == 0)
                stepOutside();
            else
                stepInside();
        }
    }

    bool hasChanged() const { return m_copied > 0; }
    std::string take() { return std::move(m_mended.append(m_text.substr(m_copied))); }

private:
    void replace(std::size_t length, std::string_view with)
    {
        m_mended.append(m_text.substr(m_copied, m_place - m_copied)).append(with);
        m_copied = m_place += length;
    }

    void stepOutside()
    {
        const std::string_view rest = m_text.substr(m_place);
        if (m_isPython && (rest.starts_with("u'") || rest.starts_with("u\"") || rest.starts_with("b'"))) {
            replace(1, "");
            return;
        }
        if (rest.front() == '"' || (m_isPython && rest.front() == '\''))
            m_quote = rest.front();
        if (m_quote == '\'') {
            replace(1, "\"");
            return;
        }
        if (std::string_view("NI-TFni").find(rest.front()) != std::string_view::npos) {
            for (const std::string_view word : {"NaN", "Infinity", "-Infinity", "None", "nan", "inf", "-inf"})
                if (rest.starts_with(word)) {
                    replace(word.size(), "null");
                    return;
                }
            if (m_isPython && (rest.starts_with("True") || rest.starts_with("False"))) {
                replace(1, rest.front() == 'T' ? "t" : "f");
                return;
            }
        }
        ++m_place;
    }

    void stepInside()
    {
        const char letter = m_text[m_place];
        if (letter == '\\') {
            stepOverEscape(m_text.substr(m_place));
            return;
        }
        const bool isSingle = m_quote == '\'';
        if (letter == m_quote || letter == '\n') // a stray quote spoils only its own line
            m_quote = 0;
        if (isSingle && (letter == '\'' || letter == '"')) {
            replace(1, letter == '"' ? "\\\"" : "\"");
            return;
        }
        ++m_place;
    }

    void stepOverEscape(std::string_view rest)
    {
        constexpr std::size_t length = 6;
        if (const int unit = codeOfEscape(rest, 'u', 4); unit >= 0 && U16_IS_SURROGATE(unit)) {
            const int next = codeOfEscape(rest.substr(length), 'u', 4);
            if (!U16_IS_LEAD(unit) || next < 0 || !U16_IS_TRAIL(next)) {
                replace(length, "");
                return;
            }
            m_place += 2 * length;
        } else if (m_isPython && rest.starts_with("\\'")) {
            replace(2, "'");
        } else if (m_isPython && codeOfEscape(rest, 'x', 2) >= 0) {
            replace(2, "\\u00");
        } else if (const int code = codeOfEscape(rest, 'U', 8); m_isPython && code > 0xFFFF) {
            replace(10, std::format("\\u{:x}\\u{:x}", static_cast<int>(U16_LEAD(code)),
                                    static_cast<int>(U16_TRAIL(code))));
        } else {
            m_place += 2;
        }
    }

    std::string_view m_text;
    bool m_isPython;
    std::size_t m_place = 0;
    char m_quote = 0; ///< that opened the string which m_place is in
    std::string m_mended;
    std::size_t m_copied = 0;
};

} // namespace

bool looksLikePython(std::string_view text)
{
    const std::string_view opening = text.substr(0, text.find_first_not_of("{[ \t\r\n"));
    const std::string_view rest = text.substr(opening.size());
    return opening.find('{') != std::string_view::npos && (rest.starts_with('\'') || rest.starts_with("u'"));
}

std::string mendedJson(std::string text)
{
    Mender mender(text);
    return mender.hasChanged() ? mender.take() : std::move(text);
}

} // namespace lockstep
