#include "core/io/sheets/RecordScanner.h"

#include "core/base/Sequences.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"

namespace lockstep {
namespace {

constexpr std::size_t malformed = std::string_view::npos;

int countLineBreaks(std::string_view text)
{
    int breaks = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
        if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n")))
            ++breaks;
    return breaks;
}

} // namespace

std::string_view RecordScanner::Record::Field::value() const
{
    return trimmed(quoted ? text.substr(1, text.size() - 2) : text);
}

std::string RecordScanner::Record::Field::unescaped() const
{
    std::string plain;
    const std::string_view written = value();
    for (std::size_t place = 0; place < written.size(); ++place) {
        // A backslash before a letter stays, as in a path or in MySQL's \N.
        const bool isEscape = hasBackslashes && written[place] == '\\' && place + 1 < written.size() &&
                              std::isalnum(static_cast<unsigned char>(written[place + 1])) == 0;
        place += isEscape || (quoted && written.substr(place).starts_with("\"\"")) ? 1 : 0;
        plain += written[place];
    }
    return plain;
}

int RecordScanner::Record::countValues() const
{
    return static_cast<int>(std::ranges::count(fields, false, &Field::isBlank));
}

bool RecordScanner::Record::fits(int width) const
{
    return countOf(fields) >= width && std::ranges::all_of(std::span(fields).subspan(width), &Field::isBlank);
}

RecordScanner::RecordScanner(std::string fileName, std::string_view text, Dialect dialect)
    : m_fileName(std::move(fileName)),
      m_text(text),
      m_dialect(std::move(dialect)),
      m_isSpaced(m_dialect.delimiter == " "),
      m_isPlain(m_dialect.delimiter.size() == 1 && !m_dialect.hasBackslashes)
{
    for (const unsigned char byte : {'\n', '\r', m_dialect.delimiter.front(), m_isSpaced ? '\t' : '\n',
                                     m_dialect.hasBackslashes ? '\\' : '\n'})
        m_isStop[byte] = true;
}

bool RecordScanner::endsLine(std::size_t position) const
{
    return position == m_text.size() || m_text[position] == '\n' || m_text[position] == '\r';
}

bool RecordScanner::endsField(std::size_t position) const
{
    return endsLine(position) || (m_isSpaced && m_text[position] == '\t') ||
           m_text.substr(position).starts_with(m_dialect.delimiter);
}

std::size_t RecordScanner::endOfField(std::size_t position) const
{
    while (true) {
        position = std::find_if(m_text.begin() + position, m_text.end(),
                                [this](unsigned char byte) { return m_isStop[byte]; }) -
                   m_text.begin();
        if (m_isPlain || endsField(position))
            return position;
        position = std::min(position + (m_text[position] == '\\' ? 2 : 1), m_text.size());
    }
}

std::size_t RecordScanner::skipBlanks(std::size_t position) const
{
    while (position < m_text.size() && (m_text[position] == ' ' || (m_isSpaced && m_text[position] == '\t')))
        ++position;
    return position;
}

/// Just past the quote that closes the field, or `malformed` if it is not well formed.
std::size_t RecordScanner::endOfQuoted(std::size_t open, bool mayCrossLines) const
{
    for (std::size_t position = open + 1; position < std::min(m_text.size(), m_position + mostRowBytes);
         ++position) {
        if (!mayCrossLines && endsLine(position))
            break;
        if (m_dialect.hasBackslashes && m_text[position] == '\\') {
            ++position;
            continue;
        }
        if (m_text[position] != '"')
            continue;
        if (!m_text.substr(++position).starts_with('"'))
            return endsField(position) || endsField(skipBlanks(position)) ? position : malformed;
    }
    return malformed;
}

/// Fills the fields of the record at m_position, and returns where it ends. Only so many of its first fields
/// may hold line breaks.
std::size_t RecordScanner::scan(int crossingFields)
{
    m_record.fields.clear();
    for (std::size_t position = m_position;; position += m_dialect.delimiter.size()) {
        const std::size_t begin = skipBlanks(position);
        if (m_isSpaced && endsLine(begin))
            return begin;
        const std::size_t closed = m_text.substr(begin).starts_with('"')
                                       ? endOfQuoted(begin, countOf(m_record.fields) < crossingFields)
                                       : malformed;
        position = endOfField(closed == malformed ? begin : closed);
        if (position - m_position > mostRowBytes)
            refuseLongRow(m_fileName, m_line);
        const std::string_view text = m_text.substr(begin, std::min(closed, position) - begin);
        m_record.fields.push_back(
            {text, closed != malformed, m_dialect.hasBackslashes && text.find('\\') != malformed});
        if (endsLine(position))
            return position;
    }
}

bool RecordScanner::isRunOfRows(std::string_view lines, int width) const
{
    const char first = m_dialect.delimiter.front();
    int rows = 0;
    for (const std::string& line : split(lines, lines.find('\n') == malformed ? '\r' : '\n')) {
        if (std::ranges::count(line, first) != (width - 1) * std::ranges::count(m_dialect.delimiter, first))
            return false;
        ++rows;
    }
    // The second line of a review may well have the right number of commas or spaces by chance.
    return rows > 2 || (first != ',' && !m_isSpaced);
}

const RecordScanner::Record* RecordScanner::next(int width)
{
    while (m_position < m_text.size()) {
        std::size_t end = scan(width > 0 ? width : mostColumns);
        const std::string_view lines = m_text.substr(m_position, end - m_position);
        int breaks = m_dialect.hasBackslashes || std::ranges::any_of(m_record.fields, &Record::Field::quoted)
                         ? countLineBreaks(lines)
                         : 0;
        if (breaks > 0 && width > 0 && (!m_record.fits(width) || isRunOfRows(lines, width))) {
            end = scan(0);
            breaks = 0;
        }
        m_record.line = m_line;
        m_record.text = m_text.substr(m_position, end - m_position);
        m_line += breaks + 1;
        m_position = end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1);
        if (!std::ranges::all_of(m_record.fields, &Record::Field::isBlank))
            return &m_record;
    }
    return nullptr;
}

} // namespace lockstep
