#include "core/casework/FoldedTexts.h"

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"

#include <unicode/normalizer2.h>

namespace lockstep {
namespace {

constexpr int textsPerBlock = 4096;

} // namespace

std::string folded(std::string_view text)
{
    UErrorCode status = U_ZERO_ERROR;
    std::string normal;
    icu::StringByteSink<std::string> sink(&normal, countOf(text));
    icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
    constexpr std::string_view curly = "’";
    std::size_t size = 0;
    for (std::size_t at = 0; at < normal.size(); ++at) {
        if (normal[at] == curly.front() && std::string_view(normal).substr(at).starts_with(curly)) {
            normal[size++] = '\'';
            at += curly.size() - 1;
        } else if (static_cast<unsigned char>(normal[at]) > ' ') {
            normal[size++] = normal[at];
        } else if (size > 0 && normal[size - 1] != ' ') {
            normal[size++] = ' ';
        }
    }
    normal.resize(size > 0 && normal[size - 1] == ' ' ? size - 1 : size);
    return normal;
}

FoldedTexts::FoldedTexts(int count, const std::function<std::string(int)>& textAt)
    : m_blocks(blockCount(count, textsPerBlock))
{
    parallelFor(count, textsPerBlock, [&](int begin, int end) {
        Block& block = m_blocks[begin / textsPerBlock];
        for (int index = begin; index < end; ++index) {
            block.text += textAt(index);
            block.ends.push_back(block.text.size());
            block.text += '\n';
        }
        block.text.shrink_to_fit();
    });
}

std::vector<int> FoldedTexts::containing(const std::string& part) const
{
    if (part.empty())
        return {};
    const std::boyer_moore_horspool_searcher searcher(part.begin(), part.end());
    std::vector<std::vector<int>> found(m_blocks.size());
    parallelFor(countOf(m_blocks), 1, [&](int place, int) {
        const auto& [text, ends] = m_blocks[place];
        for (auto at = text.begin(); (at = searcher(at, text.end()).first) != text.end();) {
            // A match may start with the break before its line.
            const auto end = std::ranges::upper_bound(ends, static_cast<std::size_t>(at - text.begin()));
            found[place].push_back(place * textsPerBlock + static_cast<int>(end - ends.begin()));
            at = text.begin() + static_cast<std::ptrdiff_t>(*end);
        }
    });
    std::vector<int> all;
    for (const std::vector<int>& some : found)
        append(all, some);
    return all;
}

std::vector<int> FoldedTexts::equalTo(const std::string& text) const
{
    return text.empty() ? std::vector<int>() : containing('\n' + text + '\n');
}

} // namespace lockstep
