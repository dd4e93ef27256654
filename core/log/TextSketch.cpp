#include "core/log/TextSketch.h"

#include "core/base/Sequences.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <cmath>
#include <map>
#include <string>

namespace lockstep {
namespace {

constexpr std::size_t fewestLetters = 20;
constexpr std::size_t mostLetters = 256;
/// A run that many texts have, such as "greatgameb", leads only to the first few.
constexpr int mostPerKey = 4;

/// A byte for each letter. An ideograph says about as much as three letters, and a syllable as two.
std::string foldedLetters(std::string_view text)
{
    const icu::UnicodeString decoded = icu::UnicodeString::fromUTF8(text.substr(0, 8 * mostLetters));
    std::string letters;
    for (int at = 0; at < decoded.length() && letters.size() < mostLetters; ++at) {
        if (const char16_t unit = decoded[at]; unit < 0x80) {
            if (const int lower = unit | 0x20; lower >= 'a' && lower <= 'z')
                letters += static_cast<char>(lower);
            else if (unit >= '0' && unit <= '9')
                letters += static_cast<char>(unit);
            continue;
        }
        const UChar32 letter = decoded.char32At(at);
        at += letter > 0xFFFF ? 1 : 0;
        if (u_isalnum(letter) == 0)
            continue;
        const bool isSyllable =
            (letter >= 0x3040 && letter <= 0x30FF) || (letter >= 0xAC00 && letter <= 0xD7A3);
        const int bytes = u_hasBinaryProperty(letter, UCHAR_IDEOGRAPHIC) != 0 ? 3 : isSyllable ? 2 : 1;
        const std::uint32_t hash =
            static_cast<std::uint32_t>(u_foldCase(letter, U_FOLD_CASE_DEFAULT)) * 0x9E3779B1U;
        for (int byte = 0; byte < bytes; ++byte)
            letters += static_cast<char>(hash >> (24U - 8U * byte));
    }
    return letters;
}

void keepIfSmall(std::uint32_t key, std::vector<std::uint32_t>& smallest, std::size_t most)
{
    if (smallest.size() == most && key >= smallest.back())
        return;
    if (const auto place = std::ranges::lower_bound(smallest, key); place == smallest.end() || *place != key)
        smallest.insert(place, key);
    if (smallest.size() > most)
        smallest.pop_back();
}

/// How many runs it takes, on average, to set so many bits.
double runsBehind(std::size_t bitsSet)
{
    const double bits = static_cast<double>(TextSketch().runs.size());
    return -bits * std::log1p(-static_cast<double>(bitsSet) / bits);
}

} // namespace

std::optional<TextSketch> sketchOf(std::string_view text)
{
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15U;
    const std::string letters = foldedLetters(text);
    if (letters.size() < fewestLetters)
        return std::nullopt;
    TextSketch sketch;
    std::vector<std::uint32_t> smallest;
    smallest.reserve(sketch.keys.size() + 1);
    std::uint32_t lastFour = 0;
    std::uint64_t lastTen = 0; // at six bits each
    for (int count = 1; const char letter : letters) {
        lastFour = lastFour << 8U | static_cast<unsigned char>(letter);
        lastTen = lastTen << 6U ^ (static_cast<unsigned char>(letter) & 63U);
        if (count >= 4)
            sketch.runs[(lastFour * odd) >> 54U] = true;
        if (count++ >= 10)
            keepIfSmall(static_cast<std::uint32_t>(((lastTen << 4U | 1U) * odd) >> 32U) | 1U, smallest,
                        sketch.keys.size());
    }
    std::ranges::copy(smallest, sketch.keys.begin());
    sketch.bitsSet = static_cast<int>(sketch.runs.count());
    return sketch;
}

double likenessOf(const TextSketch& one, const TextSketch& other)
{
    const double either = runsBehind((one.runs | other.runs).count());
    return (runsBehind(one.bitsSet) + runsBehind(other.bitsSet) - either) / either;
}

TextSketch consensusOf(std::span<const TextSketch> sketches)
{
    TextSketch common;
    for (std::size_t bit = 0; bit < common.runs.size(); ++bit)
        common.runs[bit] =
            2 * std::ranges::count_if(sketches, [&](const TextSketch& one) { return one.runs[bit]; }) >
            std::ssize(sketches);
    common.bitsSet = static_cast<int>(common.runs.count());
    std::map<std::uint32_t, int> uses;
    for (const TextSketch& sketch : sketches)
        for (const std::uint32_t key : sketch.keys)
            uses[key] += key != 0 ? 1 : 0;
    std::vector<std::pair<std::uint32_t, int>> keys(uses.begin(), uses.end());
    std::ranges::stable_sort(keys, std::greater(), [](const auto& key) { return key.second; });
    for (std::size_t place = 0; place < std::min(keys.size(), common.keys.size()); ++place)
        common.keys.at(place) = keys[place].first;
    return common;
}

std::optional<int> SketchIndex::find(const TextSketch& sketch) const
{
    std::optional<int> best;
    double most = m_leastLikeness;
    for (const std::uint32_t key : sketch.keys) {
        for (std::size_t place = key >> 1U; key != 0 && m_slots[place %= m_slots.size()].key != 0; ++place) {
            const auto [slotKey, other] = m_slots[place];
            if (slotKey != key || other == best)
                continue;
            if (const double likeness = likenessOf(sketch, m_sketches[other]); likeness >= most)
                std::tie(best, most) = std::pair(other, likeness);
        }
    }
    return best;
}

int SketchIndex::findOrAdd(const TextSketch& sketch)
{
    if (const std::optional<int> known = find(sketch))
        return *known;
    m_sketches.push_back(sketch);
    if (2 * sketch.keys.size() * m_sketches.size() <= m_slots.size()) {
        link(size() - 1);
    } else {
        m_slots.assign(2 * m_slots.size(), {});
        for (int index = 0; index < size(); ++index)
            link(index);
    }
    return size() - 1;
}

void SketchIndex::link(int sketch)
{
    for (const std::uint32_t key : m_sketches[sketch].keys) {
        std::size_t place = key >> 1U;
        int holders = 0;
        for (; m_slots[place %= m_slots.size()].key != 0; ++place)
            holders += m_slots[place].key == key ? 1 : 0;
        if (holders < mostPerKey)
            m_slots[place] = {key, sketch};
    }
}

} // namespace lockstep
