#include "core/io/sheets/CellStyles.h"

#include "core/base/Calendar.h"
#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/Xml.h"

#include <cmath>
#include <map>

namespace lockstep {
namespace {

/// The ids that ECMA-376, part 1, 18.8.30 gives to dates, East Asian and Thai ones among them.
bool isBuiltInDate(double id)
{
    return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 ||
           (id >= 50 && id <= 58) || (id >= 71 && id <= 74) || id == 77 || id == 81;
}

/// Whether it shows a day or a year, outside its quoted, bracketed and escaped parts.
bool isDateFormat(std::string_view code)
{
    for (std::size_t place = 0; place < code.size(); ++place) {
        const char letter = code[place];
        if (letter == '"' || letter == '[')
            place = std::min(code.find(letter == '"' ? '"' : ']', place + 1), code.size());
        else if (letter == '\\' || letter == '_' || letter == '*')
            ++place;
        else if (std::string_view("dDyY").find(letter) != std::string_view::npos)
            return true;
    }
    return false;
}

} // namespace

CellStyles::CellStyles(const std::string& file, std::string_view xml, int dayOf1970) : m_dayOf1970(dayOf1970)
{
    constexpr std::size_t mostDigits = 40;
    std::map<std::string, Style, std::less<>> custom;
    bool isAmongCells = false;
    const auto onOpen = [&](const XmlElement& element) {
        const std::string_view id = element["numFmtId"];
        if (element.name == "numFmt") {
            const std::string_view code = element["formatCode"];
            const bool isPadded =
                code.size() <= mostDigits && code.find_first_not_of('0') == std::string_view::npos;
            custom.emplace(id, Style{isDateFormat(code), isPadded ? code.size() : 0});
        } else if (element.name == "xf" && isAmongCells) {
            const auto own = custom.find(id);
            m_styles.push_back(own != custom.end() ? own->second
                                                   : Style{isBuiltInDate(parseNumber(id).value_or(0))});
        }
        isAmongCells = isAmongCells || element.name == "cellXfs";
    };
    walkXml(file, xml, onOpen, [&](std::string_view name, const std::string&) {
        isAmongCells = isAmongCells && name != "cellXfs";
    });
}

std::string CellStyles::spell(const std::string& number, std::size_t style) const
{
    const Style shown = style < m_styles.size() ? m_styles[style] : Style();
    if (const std::optional<double> days = parseNumber(number); days && shown.isDate)
        if (const double time = std::round((*days - m_dayOf1970) * secondsPerDay);
            time >= 0 && time < endOfTime)
            return isoTime(static_cast<Time>(time));
    std::string plain = plainNumber(number);
    if (isDigits(plain) && plain.size() < shown.digits)
        plain.insert(0, shown.digits - plain.size(), '0');
    return plain;
}

} // namespace lockstep
