#pragma once

#include "core/base/Random.h"
#include "core/tensor/CpFactors.h"
#include "tests/support/Logs.h"

namespace lockstep::planted {

/// So many reviewers, who each give the same stars to the same products on one day. The reviewers and the
/// products are numbered from `first`.
struct Block {
    int first = 0;
    int side = 0;
    int stars = 0;
    int day = 0;

    std::vector<int> rows() const
    {
        std::vector<int> indices(side);
        std::iota(indices.begin(), indices.end(), first);
        return indices;
    }
};

inline constexpr std::array<Block, 2> blocks{{{10, 14, 5, 70}, {40, 7, 1, 280}}};

/// The blocks, among 300 stray reviews by 100 reviewers of 100 products in a year.
inline ReviewTensor plantedTensor()
{
    const auto id = [](int index) { return std::format("{:02}", index); };
    RandomStream random{RandomKey(1)};
    std::vector<DatedReview> reviews(300);
    for (int index = 0; index < countOf(reviews); ++index)
        reviews[index] = {id(index % 100), id(index < 100 ? 99 - index : random.below(100)),
                          1 + random.below(5), random.below(365)};
    for (const Block& block : blocks)
        for (const int reviewer : block.rows())
            for (const int product : block.rows())
                reviews.push_back({id(reviewer), id(product), block.stars, block.day});
    return ReviewTensor(logOf(reviews));
}

/// Whether the component's leading reviewers and products are exactly the block's.
inline bool isBlock(const CpFactors& factors, int component, const Block& block)
{
    return std::ranges::is_permutation(leadingRows(factors.modes[ReviewTensor::reviewerMode])[component],
                                       block.rows()) &&
           std::ranges::is_permutation(leadingRows(factors.modes[ReviewTensor::productMode])[component],
                                       block.rows());
}

} // namespace lockstep::planted
