#include "core/io/sheets/HeaderSearch.h"

#include "core/io/sheets/CellValues.h"

namespace lockstep {
namespace {

bool startsLikeNumber(std::string_view cell)
{
    const std::size_t digit = cell.find_first_not_of("+-");
    return digit != std::string_view::npos && cell[digit] >= '0' && cell[digit] <= '9';
}

bool hasWordsAboveNumbers(std::span<const std::vector<std::string>> rows)
{
    const std::vector<std::string>& first = rows.front();
    if (rows.size() < 2 || std::ranges::any_of(first, startsLikeNumber))
        return false;
    return std::ranges::any_of(indicesUpTo(countOf(first)), [&](int column) {
        int numbers = 0;
        int words = 0;
        for (const auto& row : rows.subspan(1))
            if (column < countOf(row) && !meansMissing(row[column]))
                ++(startsLikeNumber(row[column]) ? numbers : words);
        return !meansMissing(first[column]) && numbers > 0 && words == 0;
    });
}

} // namespace

std::optional<int> findHeader(std::span<const std::vector<std::string>> top, int width,
                              const HeaderTest& isHeader)
{
    if (const auto header = std::ranges::find_if(top, isHeader); header != top.end())
        return static_cast<int>(header - top.begin());
    if (!top.empty() && countOf(top.front()) == width && hasWordsAboveNumbers(top))
        return 0;
    return std::nullopt;
}

} // namespace lockstep
