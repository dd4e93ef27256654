#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/sheets/CellStyles.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/HeaderSearch.h"
#include "core/io/sheets/Xml.h"
#include "core/io/sheets/Zip.h"

#include <charconv>
#include <unicode/unistr.h>

namespace lockstep {
namespace {

const std::string usualMainPart = "xl/workbook.xml";

using Cells = std::vector<std::string>;

std::size_t wholeIn(std::string_view text, int base = 10)
{
    std::size_t number = 0;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number, base);
    return number;
}

/// A workbook may write any UTF-16 unit as in "_x000D_", and the underscore of such a text as "_x005F_".
std::string unescaped(std::string text)
{
    constexpr std::size_t length = 7;
    if (text.find("_x") == std::string::npos)
        return text;
    icu::UnicodeString plain;
    std::size_t done = 0;
    for (std::size_t place = text.find("_x"); place != std::string::npos;
         place = text.find("_x", std::max(done, place + 1))) {
        if (text.find_first_not_of("0123456789ABCDEFabcdef", place + 2) != place + length - 1 ||
            text[place + length - 1] != '_')
            continue;
        plain.append(icu::UnicodeString::fromUTF8(text.substr(done, place - done)))
            .append(static_cast<char16_t>(wholeIn(text.substr(place + 2, 4), 16)));
        done = place + length;
    }
    std::string bytes;
    return plain.toUTF8String(bytes).append(text, done);
}

/// "C7" is in column 2.
int columnOf(std::string_view reference)
{
    int number = 0;
    for (const char letter : reference.substr(
             0, std::min<std::size_t>(3, reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))))
        number = 26 * number + (letter - 'A' + 1);
    return number - 1;
}

int countValues(const Cells& cells)
{
    return countOf(cells) - static_cast<int>(std::ranges::count(cells, ""));
}

/// Joins the runs of a text that may be styled in parts, and leaves out its phonetic guide.
struct TextRuns {
    std::string text;
    bool isPhonetic = false;

    void open(std::string_view name) { isPhonetic = isPhonetic || name == "rPh"; }
    void close(std::string_view name, const std::string& run)
    {
        if (name == "t" && !isPhonetic)
            text += run;
        isPhonetic = isPhonetic && name != "rPh";
    }
    std::string take() { return unescaped(std::exchange(text, {})); }
};

class Workbook {
public:
    struct Tab {
        std::string name;
        std::string part;
        bool isHidden = false;
    };

    Workbook(const std::string& name, std::string_view bytes) : m_name(name)
    {
        const auto isXml = [](const std::string& part) {
            return lowerCase(part).ends_with(".xml") || part.ends_with(".rels");
        };
        for (auto& [part, xml] : unzip(name, bytes, isXml))
            m_parts[lowerCase(part)] = std::move(xml); // names of parts ignore case
        const std::string mainPart =
            m_parts.contains("_rels/.rels") ? relationsOf("")["officeDocument"] : usualMainPart;
        if (!m_parts.contains(mainPart))
            throw InputError(name + " is a workbook of a kind that cannot be read. Save it as .xlsx or CSV.");
        auto targets = relationsOf(mainPart);

        walkXml(name, m_parts[mainPart], [&](const XmlElement& element) {
            if (element.name == "workbookPr" && !element["date1904"].empty())
                m_countsFrom1904 = element["date1904"] == "1" || element["date1904"] == "true";
            else if (element.name == "sheet")
                m_tabs.push_back({std::string(element["name"]), targets[std::string(element["id"])],
                                  element["state"].ends_with("idden")});
        });
        m_styles = std::make_unique<CellStyles>(name, m_parts[targets["styles"]], dayOf1970());
        TextRuns runs;
        walkXml(
            name, m_parts[targets["sharedStrings"]],
            [&](const XmlElement& element) { runs.open(element.name); },
            [&](std::string_view element, const std::string& text) {
                runs.close(element, text);
                if (element == "si")
                    m_sharedTexts.push_back(runs.take());
            });
    }

    const std::vector<Tab>& tabs() const { return m_tabs; }
    int dayOf1970() const { return spreadsheetDayOf1970 - (m_countsFrom1904 ? 1462 : 0); }

    /// Calls `visit(number, cells)` on each row that has a value.
    void forEachRow(const Tab& tab, const std::function<void(int, const Cells&)>& visit)
    {
        int number = 0;
        int column = -1;
        Cells cells;
        std::string type;
        std::size_t style = 0;
        TextRuns runs;
        const auto onOpen = [&](const XmlElement& element) {
            runs.open(element.name);
            if (element.name == "row") {
                number = static_cast<int>(
                    std::clamp<std::size_t>(wholeIn(element["r"]), std::min(number + 1, mostRows), mostRows));
                column = -1;
                cells.clear();
            } else if (element.name == "c") {
                column = std::min(std::max(columnOf(element["r"]), column + 1), mostColumns);
                type = element["t"];
                style = wholeIn(element["s"]);
            }
        };
        walkXml(m_name, m_parts[tab.part], onOpen, [&](std::string_view element, const std::string& text) {
            runs.close(element, text);
            if ((element == "v" || element == "is") && column >= 0) {
                const std::string value = element == "is" ? runs.take() : valueOf(text, type, style);
                if (!trimmed(value).empty()) {
                    cells.resize(column + 1);
                    cells.back() = trimmed(value);
                }
            } else if (element == "row" && !cells.empty()) {
                visit(number, cells);
            }
        });
    }

private:
    /// The parts that this one refers to: by a relation's id, and by its type's last word.
    std::map<std::string, std::string, std::less<>> relationsOf(const std::filesystem::path& part)
    {
        std::map<std::string, std::string, std::less<>> targets;
        const std::filesystem::path folder = part.parent_path();
        walkXml(m_name, m_parts[(folder / "_rels" / part.filename()).string() + ".rels"],
                [&](const XmlElement& element) {
                    const std::string_view type = element["Type"];
                    const std::filesystem::path target =
                        (folder / element["Target"]).lexically_normal().relative_path();
                    for (const std::string_view key : {element["Id"], type.substr(type.rfind('/') + 1)})
                        targets.emplace(key, lowerCase(target.string()));
                });
        return targets;
    }

    std::string valueOf(const std::string& stored, const std::string& type, std::size_t style) const
    {
        if (type == "s" && wholeIn(stored) >= m_sharedTexts.size())
            throw InputError(m_name + " is damaged: a cell's text is missing. Save it again, or as CSV.");
        if (type == "s")
            return m_sharedTexts[wholeIn(stored)];
        if (type == "b")
            return stored == "0" ? "FALSE" : "TRUE";
        return type.empty() || type == "n" ? m_styles->spell(stored, style) : unescaped(stored);
    }

    std::string m_name;
    std::map<std::string, std::string> m_parts;
    std::vector<Tab> m_tabs;
    bool m_countsFrom1904 = false;
    std::unique_ptr<CellStyles> m_styles;
    std::vector<std::string> m_sharedTexts;
};

/// A sheet's first rows that have more than a title.
struct Top {
    std::vector<Cells> rows;
    std::vector<int> numbers;
    std::optional<int> header;

    Top(Workbook& book, const Workbook::Tab& tab, const HeaderTest& isHeader)
    {
        try {
            book.forEachRow(tab, [this](int number, const Cells& cells) {
                if (countOf(rows) == mostTitleRows)
                    throw Stopped();
                if (countValues(cells) >= 2) {
                    rows.push_back(cells);
                    numbers.push_back(number);
                }
            });
        } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): the rest is not needed
        }
        header = findHeader(rows, rows.empty() ? 0 : countOf(rows.front()), isHeader);
    }
};

} // namespace

bool isWorkbook(std::string_view zipBytes)
{
    return zipHolds(zipBytes, [](const std::string& part) {
        return part == usualMainPart || part == "[Content_Types].xml";
    });
}

Sheet readWorkbook(const std::string& name, std::string_view bytes, const SheetRequest& request)
{
    Workbook book(name, bytes);
    std::vector<Top> tops;
    std::vector<NamedTable> tables;
    for (const Workbook::Tab& tab : book.tabs()) {
        const Top& top = tops.emplace_back(book, tab, request.isHeader);
        tables.push_back({tab.name, !top.rows.empty() && !tab.isHidden,
                          top.header && request.isHeader(top.rows[*top.header])});
    }
    const int chosen = chooseTable(name, tables, request);
    const Top& top = tops[chosen];
    const Cells header = top.header ? top.rows[*top.header] : Cells();
    const int headerNumber = top.header ? top.numbers[*top.header] : 0;

    Sheet sheet(name);
    sheet.setDayOf1970(book.dayOf1970());
    book.forEachRow(book.tabs()[chosen], [&](int number, const Cells& cells) {
        request.pace(sheet.rows(), 0.5);
        if (number < headerNumber && isFilledLikeData(countValues(cells), countOf(header)))
            sheet.reject(number, aboveHeader, join(cells, ","));
        if (number <= headerNumber)
            return;
        sheet.widen(countOf(cells));
        for (int column = 0; column < countOf(cells); ++column)
            sheet.set(column, cells[column]);
        sheet.endRow(number);
    });
    sheet.setHeader(header);
    return sheet;
}

} // namespace lockstep
