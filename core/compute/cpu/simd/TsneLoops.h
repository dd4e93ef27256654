#pragma once

// The innermost loops of t-SNE.

#include <array>
#include <cstdint>
#include <span>

namespace lockstep::simd {

/// One of a tree's boxes of points, which are stored depth first.
struct Box {
    float x = 0; ///< centre of mass
    float y = 0;
    float mass = 0;
    float squaredDiagonal = 0; ///< 0 in a leaf
    int next = 0;              ///< the first box that is not inside this one
};

/// Neighbouring points, which walk the tree together: a box is opened for all if it is too near to one.
struct Party {
    static constexpr int size = 16;
    using Values = std::array<float, size>;

    Values x;
    Values y;
    Values pushX;
    Values pushY;
    Values kernel; ///< Σ 1 / (1 + d²) over the other points
};

/// Sets the pushes and kernels. Each of its points must be in the tree.
void repel(std::span<const Box> boxes, Party& party);

/// Σ p (own − other) / (1 + d²) over one row of affinities. The positions are pairs.
std::array<float, 2> attraction(const float* own, std::span<const int> others, const float* affinities,
                                const float* positions);

/// So many points are compared with a query at once.
inline constexpr int leafSize = 64;

/// Sets the query's squared distance from each of a leaf's points, which lie coordinate by coordinate.
/// Returns a bit for each that is below the limit.
std::uint64_t compareWithLeaf(const float* query, const float* leaf, int width, float limit, float* squared);

} // namespace lockstep::simd
