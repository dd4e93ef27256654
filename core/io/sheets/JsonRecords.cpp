#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/TextFile.h"

#include <nlohmann/json.hpp>

#include <format>
#include <istream>
#include <unordered_map>
#include <utility>

namespace lockstep {
namespace {

using Json = nlohmann::json;

constexpr std::size_t notFound = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";

/// Lets the parser read text in place, and tells how far it has.
class TextBuffer : public std::streambuf {
public:
    explicit TextBuffer(std::string_view text)
    {
        auto* start =
            const_cast<char*>(text.data()); // NOLINT(cppcoreguidelines-pro-type-const-cast): only read
        setg(start, start, start + text.size());
    }
    std::size_t taken() const { return gptr() - eback(); }
};

/// Parses one object into its keys and values.
class Flattener final : public Json::json_sax_t {
public:
    struct Field {
        std::string key;
        std::string value;
        bool isNested = false;
    };

    std::vector<Field> fields;
    std::size_t size = 0; ///< up to the object's end, or the fault
    bool isTooDeep = false;

    /// Of the object at the start of the text. Returns whether it is sound and no longer than a row may be.
    bool parse(std::string_view text)
    {
        fields.clear();
        m_starts.clear();
        m_path.clear();
        m_lists = 0;
        TextBuffer buffer(text.substr(0, mostRowBytes));
        m_stream.rdbuf(&buffer);
        const bool isSound = Json::sax_parse(m_stream, this, Json::input_format_t::json, false);
        size = buffer.taken();
        m_stream.rdbuf(nullptr);
        return isSound;
    }

    std::vector<std::string> keys() const
    {
        std::vector<std::string> names(fields.size());
        std::ranges::transform(fields, names.begin(), &Field::key);
        return names;
    }

    bool null() override { return take({}); }
    bool boolean(bool value) override { return take(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return take(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return take(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& written) override
    {
        return take(plainNumber(written));
    }
    bool string(string_t& value) override { return take(value); }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override
    {
        m_starts.push_back(m_path.size());
        return isWithinDepth();
    }
    bool key(string_t& name) override
    {
        m_path.resize(m_starts.back());
        m_path.append(m_starts.size() > 1 ? "." : "").append(name, 0, longestKey);
        return true;
    }
    bool end_object() override
    {
        m_path.resize(m_starts.back());
        m_starts.pop_back();
        return true;
    }
    bool start_array(std::size_t /*size*/) override
    {
        ++m_lists;
        return isWithinDepth();
    }
    bool end_array() override { return --m_lists >= 0; }
    bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override
    {
        return false;
    }

private:
    static constexpr std::size_t longestKey = 200;

    bool take(std::string value)
    {
        if (m_lists == 0 && countOf(fields) < mostColumns)
            fields.push_back(
                {m_path.size() <= 2 * longestKey ? m_path : "", std::move(value), m_starts.size() > 1});
        return true;
    }
    bool isWithinDepth()
    {
        isTooDeep = countOf(m_starts) + m_lists > deepestNesting;
        return !isTooDeep;
    }

    std::istream m_stream{nullptr};
    std::string m_path;
    std::vector<std::size_t> m_starts; ///< the path's length at each open object
    int m_lists = 0;
};

class JsonReader {
public:
    JsonReader(Sheet& sheet, const SheetRequest& request)
        : m_sheet(sheet), m_text(sheet.text()), m_request(request)
    {
    }

    void read()
    {
        std::size_t position = findList();
        for (int count = 0; (position = nextRecord(position)) != notFound; ++count) {
            m_request.pace(count, static_cast<double>(position) / static_cast<double>(m_text.size()));
            const int line = lineAt(position);
            const bool isObject = m_text[position] == '{';
            position =
                isObject && parseAt(position) ? keep(position, line) : reject(position, line, isObject);
        }
        m_sheet.setHeader(std::move(m_names));
    }

private:
    bool parseAt(std::size_t position)
    {
        const bool isSound = m_record.parse(m_text.substr(position));
        if (m_record.isTooDeep)
            throw InputError(
                std::format("At line {}, {} nests deeper than the limit of {} levels. Export it with "
                            "a flat object per review.",
                            lineAt(position), m_sheet.name(), deepestNesting));
        return isSound;
    }

    /// Where the records start. They may be a list in an object, as in {"reviews": [{…}, {…}]}.
    std::size_t findList()
    {
        constexpr int mostTried = 50;
        const std::size_t start = m_text.find_first_not_of(blanks);
        if (m_text[start] != '{')
            return start;
        const bool isSound = parseAt(start);
        if (isSound && m_request.isHeader(m_record.keys()))
            return start;
        const std::string_view outer = m_text.substr(0, start + m_record.size);
        const bool isAlone =
            m_record.size == mostRowBytes || m_text.find_first_not_of(blanks, outer.size()) == notFound;
        std::size_t found = notFound;
        for (std::size_t open = outer.find('['), tried = 0; open != notFound && tried < mostTried;
             open = outer.find('[', open + 1)) {
            const std::size_t first = outer.find_first_not_of(blanks, open + 1);
            if (first == notFound || outer[first] != '{')
                continue;
            ++tried;
            if (!parseAt(first))
                continue;
            const bool isKnown = m_request.isHeader(m_record.keys());
            if (isKnown || (isAlone && found == notFound))
                found = open;
            if (isKnown)
                break;
        }
        if (found == notFound)
            return start;
        const std::size_t key = outer.rfind('"', outer.rfind('"', found) - 1);
        m_listOpening = outer.substr(key, found + 1 - key);
        return found + 1;
    }

    std::size_t nextRecord(std::size_t position) const
    {
        if (m_listOpening.empty())
            return m_text.find_first_not_of(" \t\r\n,[]", position);
        // Pages of a web service may follow one another.
        while ((position = m_text.find_first_not_of(" \t\r\n,", position)) != notFound &&
               m_text[position] == ']') {
            position = m_text.find(m_listOpening, position);
            if (position != notFound)
                position += m_listOpening.size();
        }
        return position;
    }

    /// Positions only grow.
    int lineAt(std::size_t position)
    {
        for (; m_counted < position; ++m_counted)
            m_line += m_text[m_counted] == '\n' ? 1 : 0;
        return m_line;
    }

    std::size_t keep(std::size_t position, int line)
    {
        // Nested keys may be data, such as a product's properties, and must not crowd out the rest.
        constexpr int mostKeys = 10'000;
        constexpr int mostNestedKeys = 200;
        for (const Flattener::Field& field : m_record.fields) {
            auto column = m_columns.find(field.key);
            if (column == m_columns.end()) {
                if (m_sheet.columns() >= (field.isNested ? mostNestedKeys : mostKeys))
                    continue;
                column = m_columns.emplace(field.key, m_sheet.columns()).first;
                m_names.push_back(field.key);
                m_sheet.widen(countOf(m_names));
            }
            m_sheet.set(column->second, field.value);
        }
        m_sheet.endRow(line, m_text.substr(position, m_record.size));
        return position + m_record.size;
    }

    /// A bad record ends before the next line that is indented as its own, and opens an object.
    std::size_t reject(std::size_t position, int line, bool isObject)
    {
        if (isObject && m_record.size == mostRowBytes)
            refuseLongRow(m_sheet.name(), line);
        const std::size_t lineStart = m_text.rfind('\n', position) + 1;
        const std::string_view before = m_text.substr(lineStart, position - lineStart);
        const std::string opening = std::format("\n{}{{", before.substr(0, before.find_first_not_of(" \t")));
        const std::size_t end = std::min(m_text.find(opening, position), m_text.size());
        const std::size_t fault = position + (isObject ? m_record.size : 0);
        if (fault < end && m_text.substr(fault, end - fault).find("},") != notFound &&
            before.find_first_not_of(" \t") != notFound)
            throw InputError(
                std::format("{} is not valid JSON at line {}, near {}, and the rest of that line cannot "
                            "be told apart. Mend it, or export it with an object per line.",
                            m_sheet.name(), lineAt(fault), inQuotes(m_text.substr(position))));
        const std::string_view record = m_text.substr(position, end - position);
        m_sheet.reject(line,
                       !isObject      ? "it is not a JSON object"
                       : fault >= end ? "it is cut off"
                                      : "it is not valid JSON",
                       record.substr(0, record.find_last_not_of(blanks) + 1));
        return end;
    }

    Sheet& m_sheet;
    std::string_view m_text;
    const SheetRequest& m_request;
    Flattener m_record;
    std::string_view m_listOpening; ///< from the key of the list to its bracket
    std::unordered_map<std::string, int> m_columns;
    std::vector<std::string> m_names;
    std::size_t m_counted = 0;
    int m_line = 1;
};

/// Python's json module writes a missing number as NaN, which is not JSON.
void blankNans(std::string& text)
{
    bool isQuoted = false;
    for (std::size_t place = 0; place < text.size(); ++place) {
        if (text[place] == '\n')
            isQuoted = false;
        else if (text[place] == '"')
            isQuoted = !isQuoted;
        else if (isQuoted && text[place] == '\\')
            ++place;
        else if (!isQuoted && text[place] == 'N' && text.compare(place, 3, "NaN") == 0)
            text.replace(std::exchange(place, place + 2), 3, "\"\" ");
    }
}

/// As after a title, or a tool's warning.
bool hasEarlyObjectLine(std::string_view text)
{
    constexpr int mostLinesAbove = 3;
    for (int line = 0; line < mostLinesAbove && text.find('\n') != notFound; ++line) {
        text.remove_prefix(text.find('\n') + 1);
        const std::string_view next = text.substr(0, text.find('\n'));
        if (next.starts_with("{\"") && Json::accept(next))
            return true;
    }
    return false;
}

} // namespace

bool looksLikeJson(std::string_view text)
{
    const std::string_view opening = text.substr(0, text.find_first_not_of("{[ \t\r\n"));
    const std::string_view rest = text.substr(opening.size());
    return (opening.find_first_of("{[") != notFound &&
            (rest.starts_with('"') || rest.find_first_not_of("] \t\r\n") == notFound)) ||
           hasEarlyObjectLine(text);
}

Sheet readJson(const std::string& name, std::string text, const SheetRequest& request)
{
    blankNans(text);
    Sheet sheet(name, std::move(text));
    JsonReader(sheet, request).read();
    if (sheet.rows() == 0 && sheet.misshapen().empty())
        throw InputError(name + " is empty. Export it again, with its rows.");
    const auto isNumbered = [](const std::string& key) { return key.ends_with(".0"); };
    if (sheet.rows() == 1 && std::ranges::any_of(sheet.header(), isNumbered))
        throw InputError(name + " holds an object per column. Save it with one per row; in pandas, that is "
                                "to_json(orient=\"records\").");
    for (const std::string& key : sheet.header())
        requireDecoded(key, name, 1);
    return sheet;
}

} // namespace lockstep
