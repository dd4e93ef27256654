#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/Flattener.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/JsonMending.h"
#include "core/io/sheets/TextFile.h"

#include <format>

#include <unordered_map>
#include <utility>

namespace lockstep {
namespace {

using Json = nlohmann::json;

constexpr std::size_t notFound = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view separators = " \t\r\n,";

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
    enum class Layout { List, Keyed, KeyedLists };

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

    std::size_t skipBlanks(std::size_t position, std::string_view set = blanks) const
    {
        return std::min(m_text.find_first_not_of(set, position), m_text.size());
    }
    bool has(std::size_t position, char mark) const { return m_text.substr(position).starts_with(mark); }

    /// Where the value starts of the member, as in `"key": value`, that comes next. Else the text's end.
    std::size_t valueAfter(std::size_t position) const
    {
        position = skipBlanks(position, separators);
        if (!has(position, '"'))
            return m_text.size();
        for (++position; position < m_text.size() && m_text[position] != '"'; ++position)
            position += m_text[position] == '\\' ? 1 : 0;
        position = skipBlanks(position + 1);
        return has(position, ':') ? skipBlanks(position + 1) : m_text.size();
    }

    /// From the key of the member whose value starts here, up to that value's bracket.
    std::string_view openingOf(std::size_t value) const
    {
        const std::size_t close = m_text.rfind('"', value);
        const std::size_t key = close == notFound || close == 0 ? notFound : m_text.rfind('"', close - 1);
        return key == notFound ? m_text.substr(value, 1) : m_text.substr(key, value + 1 - key);
    }

    std::string keyOfValue(std::size_t value) const
    {
        const std::string_view opening = openingOf(value);
        const Json key = Json::parse(opening.substr(0, opening.rfind('"') + 1), nullptr, false);
        return key.is_string() ? key.get<std::string>() : "";
    }

    /// The keys of the object that starts here, if there is a sound one.
    std::vector<std::string> keysAt(std::size_t position)
    {
        return has(position, '{') && parseAt(position) ? m_record.keys() : std::vector<std::string>();
    }

    /// Whether the object that opens here holds records, as in {"17": {…}, "18": {…}}.
    bool isKeyed(std::size_t open)
    {
        const std::size_t first = valueAfter(open + 1);
        const std::vector<std::string> keys = keysAt(first);
        if (keys.empty() || !m_request.isHeader(keys))
            return false;
        const std::size_t end = skipBlanks(first + m_record.size);
        const std::vector<std::string> next = keysAt(valueAfter(end));
        return has(end, '}') || (!next.empty() && next.front() == keys.front());
    }

    /// Whether another list of the same records follows the one that opens here, as in {"P1": […], "P2":
    /// […]}.
    bool hasSiblings(std::size_t open, const std::vector<std::string>& keys)
    {
        while (parseAt(open) && has(open = valueAfter(open + m_record.size), '['))
            if (const std::size_t first = skipBlanks(open + 1); !has(first, ']')) {
                const std::vector<std::string> next = keysAt(first);
                return !next.empty() && next.front() == keys.front() && m_request.isHeader(next);
            }
        return false;
    }

    /// Where the records start. They may be in a list or keyed, in an object, as in {"reviews": [{…}, {…}]}.
    std::size_t findList()
    {
        constexpr int mostTried = 100;
        const std::size_t start = skipBlanks(0);
        if (!has(start, '{'))
            return start;
        const bool isSound = parseAt(start);
        if (isSound && m_request.isHeader(m_record.keys()))
            return start;
        const std::string_view outer = m_text.substr(0, start + m_record.size);
        const bool isAlone = m_record.size == mostRowBytes || skipBlanks(outer.size()) == m_text.size();
        const auto around = filtered(m_record.fields, [](const Flattener::Field& field) {
            return !field.isNested && field.list.empty();
        });
        std::size_t found = notFound;
        for (std::size_t open = start, tried = 0; open != notFound && tried++ < mostTried;
             open = outer.find_first_of("[{", open + 1)) {
            const bool isList = has(open, '[');
            const std::vector<std::string> keys =
                keysAt(isList ? skipBlanks(open + 1) : valueAfter(open + 1));
            if (isList && !keys.empty() && isAlone && found == notFound)
                found = open;
            if (keys.empty() || !m_request.isHeader(keys) || (!isList && !isKeyed(open)))
                continue;
            const bool isComplete = !m_request.isComplete || m_request.isComplete(keys);
            m_layout = !isList ? Layout::Keyed : hasSiblings(open, keys) ? Layout::KeyedLists : Layout::List;
            // Reviews under their product become a cell of its row, which the log's reader opens.
            if (m_layout == Layout::List && !isComplete && isSound)
                return start;
            if (!isComplete)
                m_around = around;
            found = open;
            break;
        }
        if (found == notFound)
            return start;
        m_listOpening = openingOf(found);
        m_key = keyOfValue(found);
        return found + 1;
    }

    /// Goes from the end of a list to the start of the next, as when pages of a web service follow one
    /// another.
    std::size_t nextList(std::size_t position)
    {
        m_around.clear();
        if (m_layout != Layout::KeyedLists) {
            position = m_text.find(m_listOpening, position);
            return position == notFound ? m_text.size() : position + m_listOpening.size();
        }
        while ((position = m_text.find('[', position + 1)) != notFound &&
               !has(skipBlanks(position + 1), '{')) {
        }
        if (position == notFound)
            return m_text.size();
        m_key = keyOfValue(position);
        return position + 1;
    }

    std::size_t nextRecord(std::size_t position)
    {
        if (m_listOpening.empty())
            return m_text.find_first_not_of(" \t\r\n,[]", position);
        while (has(position = skipBlanks(position, separators), m_layout == Layout::Keyed ? '}' : ']'))
            position = nextList(position);
        if (const std::size_t value = m_layout == Layout::Keyed ? valueAfter(position) : m_text.size();
            value < m_text.size())
            m_key = keyOfValue(position = value);
        return position == m_text.size() ? notFound : position;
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
        if (m_layout != Layout::List)
            m_record.fields.push_back({m_layout == Layout::Keyed ? "key" : "product.key", m_key});
        for (const Flattener::Field& field : m_around)
            m_record.fields.push_back({"product." + field.key, field.value});
        for (const Flattener::Field& field : m_record.fields) {
            auto column = m_columns.find(field.key);
            if (column == m_columns.end()) {
                if (m_sheet.columns() >= (field.isNested ? mostNestedKeys : mostKeys))
                    continue;
                column = m_columns.emplace(field.key, m_sheet.columns()).first;
                m_names.push_back(field.key);
                m_sheet.widen(countOf(m_names));
            }
            m_sheet.set(column->second, field.list.empty() ? std::string_view(field.value) : field.list);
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
            (m_layout == Layout::Keyed || before.find_first_not_of(" \t") != notFound))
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
    Layout m_layout = Layout::List;
    std::string m_key;                      ///< of the record or its list, where those are keyed
    std::vector<Flattener::Field> m_around; ///< what the object around the records says of them all
    std::unordered_map<std::string, int> m_columns;
    std::vector<std::string> m_names;
    std::size_t m_counted = 0;
    int m_line = 1;
};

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
    return (opening.find_first_of("{[") != notFound && (rest.starts_with('"') || looksLikePython(text) ||
                                                        rest.find_first_not_of("] \t\r\n") == notFound)) ||
           hasEarlyObjectLine(text);
}

Sheet readJson(const std::string& name, std::string text, const SheetRequest& request)
{
    Sheet sheet(name, mendedJson(std::move(text)));
    JsonReader(sheet, request).read();
    if (sheet.rows() == 0 && sheet.misshapen().empty())
        throw EmptyFile(name);
    const auto isNumbered = [](const std::string& key) { return key.ends_with(".0"); };
    if (sheet.rows() == 1 && std::ranges::any_of(sheet.header(), isNumbered))
        throw InputError(name + " holds an object per column. Save it with one per row; in pandas, that is "
                                "to_json(orient=\"records\").");
    for (const std::string& key : sheet.header())
        requireDecoded(key, name, 1);
    return sheet;
}

} // namespace lockstep
