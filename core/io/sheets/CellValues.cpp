#include "core/io/sheets/CellValues.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

namespace lockstep {
namespace {

void replaceAll(std::string& text, std::string_view from, std::string_view to)
{
    for (std::size_t place = text.find(from); place != std::string::npos; place = text.find(from, place))
        text.replace(place, from.size(), to);
}

/// Whether the text is three or more groups with the same mark before each of the later ones, as thousands
/// are.
bool isGrouped(std::string_view text)
{
    const std::size_t first = text.find_first_of(",. '");
    if (first == 0 || first > 3 || text.size() - first < 8 || (text.size() - first) % 4 != 0)
        return false;
    for (std::size_t place = first; place < text.size(); ++place)
        if ((text[place] == text[first]) != ((place - first) % 4 == 0))
            return false;
    return true;
}

} // namespace

bool meansMissing(std::string_view cell)
{
    constexpr std::array<std::string_view, 10> marks{"",    "-",   "na",   "n/a",  "#n/a",
                                                     "nan", "nat", "none", "null", "\\n"};
    return cell.size() <= 4 && !isDigits(cell) && std::ranges::count(marks, lowerCase(cell)) > 0;
}

std::optional<double> numberInCell(std::string_view cell)
{
    const auto partsDates = [](char letter) { return letter == '-' || letter == '/' || letter == ':'; };
    const auto isExponent = [](char letter) { return letter == 'e' || letter == 'E'; };
    if (cell.empty() ||
        (std::ranges::any_of(cell.substr(1), partsDates) && std::ranges::none_of(cell, isExponent)))
        return std::nullopt;
    if (const auto plain = parseNumber(cell))
        return plain;
    std::string text(cell);
    replaceAll(text, "\u2212", "-");
    replaceAll(text, "\u00A0", " ");
    replaceAll(text, "\u202F", " ");
    // Chinese and Japanese keyboards type the digits and the point at full width, from U+FF10 and at U+FF0E.
    for (std::size_t place = text.find("\xEF\xBC"); place != std::string::npos;
         place = text.find("\xEF\xBC", place + 1))
        if (const int letter = static_cast<unsigned char>(text[place + 2]) - 0x60;
            letter >= '.' && letter <= '9')
            text.replace(place, 3, 1, static_cast<char>(letter));
    if (isGrouped(text))
        std::erase(text, char{text[text.size() - 4]});
    std::ranges::replace(text, ',', '.');
    return parseNumber(text);
}

std::string plainNumber(std::string_view stored, double exactBelow)
{
    const std::optional<double> number = isDigits(stored) ? std::nullopt : parseNumber(stored);
    if (!number || *number != std::floor(*number))
        return std::string(stored);
    return std::abs(*number) < exactBelow ? std::format("{:.0f}", *number) : std::format("{:.14E}", *number);
}

bool isListOfObjects(std::string_view cell)
{
    return cell.starts_with('[') &&
           cell.substr(std::min(cell.find_first_not_of(" \t\r\n", 1), cell.size())).starts_with('{');
}

std::string_view plainId(std::string_view cell)
{
    return cell.size() >= 3 && cell.starts_with("=\"") && cell.ends_with('"')
               ? cell.substr(2, cell.size() - 3)
               : cell;
}

bool mayPassForFormula(std::string_view text)
{
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

std::string_view withoutFormulaGuard(std::string_view cell)
{
    return cell.starts_with('\'') && mayPassForFormula(cell) ? cell.substr(1) : cell;
}

bool isSpoiltId(std::string_view id)
{
    if (id.starts_with('#'))
        return id == "#NAME?" || id == "#VALUE!" || id == "#REF!" || id == "#N/A";
    return id.size() > 4 && id[id.size() - 3] == '+' && id.substr(id.size() - 2) >= "11" && numberInCell(id);
}

bool isDigits(std::string_view text)
{
    return !text.empty() &&
           std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

std::string canonicalLabel(std::string_view label)
{
    std::string lower = lowerCase(label);
    if (meansYes(label))
        return "1";
    if (lower == "false" || lower == "f" || lower == "no" || lower == "n")
        return "0";
    if (meansMissing(label))
        return {};
    const auto number = numberInCell(label);
    return number ? std::format("{}", *number + 0.0) : lower;
}

} // namespace lockstep
