#pragma once

// Many texts, laid out to be searched for a phrase in any script. A scan of a million reviews takes a few
// hundredths of a second, so there is no index of words, which Chinese does not have.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// Without case, width and ligatures (Unicode's NFKC case folding), with plain apostrophes, and with one
/// space for any gap.
std::string folded(std::string_view text);

class FoldedTexts {
public:
    FoldedTexts() = default;
    /// Any thread may call `textAt`, whose texts have no line break.
    FoldedTexts(int count, const std::function<std::string(int)>& textAt);

    // These two return indices in order. Nothing matches an empty text.
    std::vector<int> containing(const std::string& part) const;
    std::vector<int> equalTo(const std::string& text) const;

private:
    struct Block {
        std::string text = "\n";       ///< a line for each
        std::vector<std::size_t> ends; ///< the places of their line breaks
    };

    std::vector<Block> m_blocks;
};

} // namespace lockstep
