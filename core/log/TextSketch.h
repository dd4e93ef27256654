#pragma once

// This file tells quickly whether two texts are nearly the same, in any script, and finds such texts among
// many.
//
// A text is reduced to its letters and digits, without their case. Two texts are as alike as the share of
// their runs of four letters that they have in common (Jaccard's index), which is estimated from a bit for
// each run. To avoid comparing all pairs, a text is only compared with those that share one of its keys: the
// smallest hashes of its runs of ten letters (MinHash; Broder 1997).

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace lockstep {

struct TextSketch {
    std::bitset<1024> runs;
    std::array<std::uint32_t, 12> keys{}; ///< 0 where a short text has no more
    int bitsSet = 0;                      ///< about the number of its distinct runs
};

/// Of its first 256 letters, where an ideograph counts as three. Texts under 20, such as "Great product", are
/// alike by chance, and have none.
std::optional<TextSketch> sketchOf(std::string_view text);

/// From 0 to 1. A copy with every tenth word changed has about 0.65.
double likenessOf(const TextSketch& one, const TextSketch& other);

/// What most of these have in common, which is nearer to each than they are to one another.
TextSketch consensusOf(std::span<const TextSketch> sketches);

/// Sketches that can be searched by likeness, in a time that does not grow with their number.
class SketchIndex {
public:
    explicit SketchIndex(double leastLikeness) : m_leastLikeness(leastLikeness) {}

    /// The number of the one that is most like it, if any is like enough. Any thread may call it.
    std::optional<int> find(const TextSketch& sketch) const;
    /// The same, but adds the sketch if none is, and returns its new number. So each text is held against the
    /// first of its kind, and no chain of small changes links two texts.
    int findOrAdd(const TextSketch& sketch);

    int size() const { return static_cast<int>(m_sketches.size()); }

private:
    struct Slot {
        std::uint32_t key = 0;
        int sketch = 0;
    };

    void link(int sketch);

    double m_leastLikeness;
    std::vector<TextSketch> m_sketches;
    std::vector<Slot> m_slots = std::vector<Slot>(64); ///< open addressing
};

} // namespace lockstep
