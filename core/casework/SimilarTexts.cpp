#include "core/casework/SimilarTexts.h"

#include "core/base/Random.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <map>

namespace lockstep {
namespace {

constexpr int mostTexts = 2000;
constexpr int mostLetters = 400;
constexpr int fewestLetters = 20;
constexpr int lettersPerIdeograph = 3;
constexpr int runLength = 4;
constexpr double leastShare = 0.6;
constexpr int bandCount = 16;

using Runs = std::vector<std::uint32_t>;

/// The sorted hashes of its runs of letters. None, if it is too short.
Runs runsOf(const std::string& text)
{
    const icu::UnicodeString folded = icu::UnicodeString::fromUTF8(text).foldCase();
    Runs runs;
    std::uint64_t recent = 0; // the last four letters, at 16 bits each
    int letters = 0;
    int length = 0;
    for (int at = 0; at < folded.length() && letters < mostLetters; at = folded.moveIndex32(at, 1)) {
        const UChar32 letter = folded.char32At(at);
        if (u_isalnum(letter) == 0)
            continue;
        recent = (recent << 16U) ^ static_cast<std::uint64_t>(letter);
        length += u_hasBinaryProperty(letter, UCHAR_IDEOGRAPHIC) != 0 ? lettersPerIdeograph : 1;
        if (++letters >= runLength)
            runs.push_back(static_cast<std::uint32_t>(RandomKey().bits(recent)));
    }
    sortUnique(runs);
    return length >= fewestLetters ? runs : Runs();
}

bool areAlike(const Runs& first, const Runs& second)
{
    const int shared = countShared(first, second);
    return shared >= leastShare * (countOf(first) + countOf(second) - shared);
}

/// MinHash in bands of two: texts that are just alike share a key 999 times in 1,000, and others seldom do.
std::vector<std::pair<int, std::uint64_t>> bandKeysOf(const Runs& runs)
{
    const auto leastUnder = [&](int order) {
        const auto factor = static_cast<std::uint32_t>(RandomKey().bits(order) | 1U);
        std::uint32_t least = ~0U;
        for (const std::uint32_t run : runs)
            least = std::min(least, run * factor);
        return std::uint64_t{least};
    };
    std::vector<std::pair<int, std::uint64_t>> keys(bandCount);
    for (int band = 0; band < bandCount; ++band)
        keys[band] = {band, (leastUnder(2 * band) << 32U) | leastUnder(2 * band + 1)};
    return keys;
}

} // namespace

std::vector<std::vector<int>> similarTexts(const ReviewLog& log, std::span<const int> reviews)
{
    // Each text joins the first group whose founder it is like, so that no chain of small changes links two
    // texts.
    std::vector<std::vector<int>> groups;
    std::vector<Runs> founders;
    std::map<std::pair<int, std::uint64_t>, std::vector<int>> groupsByKey;
    int compared = 0;
    for (const int review : log.text.empty() ? std::span<const int>() : reviews) {
        Runs runs = runsOf(log.text[review]);
        if (runs.empty())
            continue;
        if (++compared > mostTexts)
            break;
        const auto keys = bandKeysOf(runs);
        std::vector<int> candidates;
        for (const auto& key : keys)
            append(candidates, groupsByKey[key]);
        sortUnique(candidates);
        const auto like =
            std::ranges::find_if(candidates, [&](int group) { return areAlike(runs, founders[group]); });
        if (like != candidates.end()) {
            groups[*like].push_back(review);
            continue;
        }
        for (const auto& key : keys)
            groupsByKey[key].push_back(countOf(groups));
        groups.push_back({review});
        founders.push_back(std::move(runs));
    }
    std::erase_if(groups, [](const std::vector<int>& group) { return group.size() < 2; });
    std::ranges::stable_sort(groups, std::greater(),
                             [](const std::vector<int>& group) { return group.size(); });
    return groups;
}

} // namespace lockstep
