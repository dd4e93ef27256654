#pragma once

// A log with two planted rings, and runs of logistic CP on it.

#include "core/compute/cpu/CpuBackend.h"
#include "core/log/ReviewLogBuilder.h"
#include "core/tensor/CpStart.h"
#include "core/tensor/LogisticCp.h"
#include "tests/support/Graphs.h"

#include <format>

namespace lockstep::planted {

inline constexpr int ringSize = 20;
inline constexpr int ringProducts = 12;
inline constexpr int productCount = 200;
inline constexpr int accountCount = 600;
inline constexpr std::array ringDays{200, 500};

inline std::vector<int> membersOf(int ring)
{
    return between(ring * ringSize, (ring + 1) * ringSize);
}

/// Two years of reviews by accounts with two broad tastes. Ring k is the k-th 20 accounts, who praise the
/// k-th 12 products within a fortnight. Each seller has one product, of the same index.
inline ReviewLog plantedLog(bool onlyIds = false)
{
    RandomStream random{RandomKey(1)};
    ReviewLogBuilder builder;
    const auto add = [&](int reviewer, int product, int stars, int day) {
        const std::string reviewerId = std::format("{:03}", reviewer);
        const std::string productId = std::format("{:03}", product);
        builder.add(onlyIds ? ReviewRow{reviewerId, productId}
                            : ReviewRow{reviewerId, productId, productId, static_cast<float>(stars),
                                        day * secondsPerDay});
    };
    for (int review = 0; review < 4200; ++review) {
        const int reviewer = review % accountCount;
        const int taste = random.chance(0.7) ? reviewer % 2 : 1 - reviewer % 2;
        const int product = 2 * random.below(productCount / 2) + taste;
        const int stars = 1 + random.below(5);
        add(reviewer, product, stars, random.below(730));
    }
    for (int ring = 0; ring < countOf(ringDays); ++ring)
        for (const int member : membersOf(ring))
            for (const int product : between(ring * ringProducts, (ring + 1) * ringProducts))
                if (random.chance(0.8))
                    add(member, product, 5, ringDays[ring] + random.below(14));
    return builder.finish();
}

/// Only ring 0's sellers are abusive. Every third label is held out.
inline std::vector<Label> sellerLabels()
{
    std::vector<Label> labels;
    for (const int seller : between(0, productCount))
        labels.push_back({seller, seller < ringProducts, seller % 3 == 0 ? Part::HeldOut : Part::Training});
    return labels;
}

/// A run on the planted log, whose settings a test changes before it trains.
struct Training {
    ReviewTensor tensor{plantedLog()};
    Labels labels;
    /// A few members of each ring, and an outsider.
    std::vector<Proposal> seeds{{{0, 1, 2, 3, 4, 5, 250}}, {{20, 21, 22, 23, 24, 25, 251}}};
    CpOptions options{.epochs = 30,
                      .stepSize = 0.5F,
                      .batch = 1000,
                      .factorScale = 0.1F,
                      .curvatureFloor = 0.02F,
                      .labelWeight = 1,
                      .rankShape = 1};
    int rank = 6;
    std::uint64_t seed = 1;
    int stopAfter = 0;
    History history;

    CpResult train()
    {
        CpuBackend backend;
        const RandomKey key(seed);
        const std::vector<Group> groups =
            startingGroups(tensor, seeds, {}, options.range == FactorRange::Signed ? 0 : rank, key);
        history = {};
        return trainCp(backend, tensor, labels, initialFactors(tensor, rank, groups, key), options, key,
                       [&](const EpochRecord& record) {
                           history.append(record);
                           return history.epochs() != stopAfter;
                       });
    }
};

/// The best F1 of any proposal for this ring.
inline double bestMatch(const CpFactors& factors, int ring)
{
    double best = 0;
    for (const Proposal& proposal : proposeFromComponents(factors, componentWeights(factors))) {
        const auto hits = std::ranges::count_if(proposal.reviewers,
                                                [&](int reviewer) { return reviewer / ringSize == ring; });
        best = std::max(best, 2.0 * static_cast<double>(hits) / (ringSize + countOf(proposal.reviewers)));
    }
    return best;
}

inline bool sameState(const CpResult& a, const CpResult& b)
{
    return a.factors.modes == b.factors.modes && a.factors.weights == b.factors.weights &&
           a.targets == b.targets && a.scores == b.scores && a.otherScores == b.otherScores;
}

} // namespace lockstep::planted
