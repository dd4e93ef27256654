#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// How a file writes its fields.
struct Dialect {
    std::string delimiter = ","; ///< a space stands for any run of spaces and tabs
    bool hasBackslashes = false; ///< before quotes and delimiters in a field, as Spark and MySQL write them
};

/// Splits delimited text into records and fields. Arrow's reader tells no line numbers, and lets a stray
/// quote swallow the rows after it.
class RecordScanner {
public:
    struct Record {
        int line = 0; ///< where it starts, from 1
        std::string_view text;
        /// As they are written: a well-formed quoted field keeps its quotes,
        /// and only such a field is `quoted`.
        struct Field {
            std::string_view text;
            bool quoted = false;
            bool hasBackslashes = false;

            /// Without its outer quotes and blanks. Quotes inside it stay doubled.
            std::string_view value() const;
            bool hasEscapes() const
            {
                return hasBackslashes || (quoted && value().find('"') != std::string_view::npos);
            }
            std::string unescaped() const;
            bool isBlank() const { return value().empty(); }
        };
        std::vector<Field> fields;

        int countValues() const;
        /// Whether it has `width` fields, not counting blank ones after those.
        bool fits(int width) const;
    };

    RecordScanner(std::string fileName, std::string_view text, Dialect dialect);

    /// Moves to the next record that has a value in it, or returns null. So that a stray quote cannot swallow
    /// the rows after it, a quote is a plain character if it is never closed, or if closing it on a later
    /// line would leave other than `width` fields or join lines that each have that many. Throws InputError
    /// at a row that is too long.
    const Record* next(int width = 0);
    double fraction() const
    {
        return static_cast<double>(m_position) / static_cast<double>(m_text.size() + 2);
    }

private:
    bool isRunOfRows(std::string_view lines, int width) const;
    std::size_t scan(int crossingFields);
    std::size_t endOfQuoted(std::size_t open, bool mayCrossLines) const;
    std::size_t endOfField(std::size_t position) const;
    std::size_t skipBlanks(std::size_t position) const;
    bool endsLine(std::size_t position) const;
    bool endsField(std::size_t position) const;

    std::string m_fileName;
    std::string_view m_text;
    Dialect m_dialect;
    bool m_isSpaced;
    bool m_isPlain;                   ///< every stop ends a field
    std::array<bool, 256> m_isStop{}; ///< the bytes that may end a field, or escape its end
    std::size_t m_position = 0;
    int m_line = 1;
    Record m_record;
};

} // namespace lockstep
