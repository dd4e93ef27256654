#include "core/base/Spelling.h"

#include "core/base/Sequences.h"
#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

/// The fewest letters to add, drop, change or swap with the next.
int slipsBetween(std::string_view one, std::string_view other)
{
    std::vector<int> before;
    std::vector<int> last = indicesUpTo(countOf(other) + 1);
    for (int i = 1; i <= countOf(one); ++i) {
        std::vector<int> row(last.size(), i);
        for (int j = 1; j <= countOf(other); ++j) {
            row[j] =
                std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                row[j] = std::min(row[j], before[j - 2] + 1);
        }
        before = std::exchange(last, std::move(row));
    }
    return last.back();
}

} // namespace

std::string didYouMean(std::string_view typed, std::span<const std::string> names)
{
    constexpr int shortestPart = 3;
    const std::string word = lowerCase(typed.substr(std::min(typed.find_first_not_of('-'), typed.size())));
    const std::string* nearest = nullptr;
    int fewest = 0;
    for (const std::string& name : names) {
        const std::string bare = lowerCase(name.substr(std::min(name.find_first_not_of('-'), name.size())));
        const int slips = slipsBetween(word, bare);
        const bool isNear = 3 * slips <= std::max(countOf(word), countOf(bare)) ||
                            (countOf(word) >= shortestPart && bare.find(word) != std::string::npos);
        if (isNear && (nearest == nullptr || slips < fewest)) {
            nearest = &name;
            fewest = slips;
        }
    }
    return nearest != nullptr ? " Did you mean " + printable(*nearest) + '?' : "";
}

InputError unknownName(std::string_view noun, std::string_view typed, std::span<const std::string> names)
{
    return InputError(std::format("There is no {} {}.{} Use {}.", noun, inQuotes(typed),
                                  didYouMean(typed, names), listInWords(names, "or")));
}

} // namespace lockstep
