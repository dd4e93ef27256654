#include "core/casework/Neighbours.h"

#include "core/base/LikelihoodRatio.h"

namespace lockstep {

std::vector<Neighbour> neighboursOf(const FindingsIndex& findings, int seller, int most)
{
    const ReviewLog& log = findings.log();
    const double leastEvidence = std::log(log.count(Kind::Seller)); // which one of them reaches by chance
    const auto praiseOf = [&](Entity entity) {
        return filtered(findings.reviewsOf(entity),
                        [&](int review) { return log.polarity(review) == Polarity::Praise; });
    };
    std::vector<int> elsewhere; // a seller for each account that praised it
    for (const int account : distinctValues(log.reviewer, praiseOf({Kind::Seller, seller})))
        append(elsewhere, distinctValues(log.seller, praiseOf({Kind::Reviewer, account})));
    std::erase(elsewhere, seller);
    std::ranges::sort(elsewhere);

    const double others = log.size() - countOf(findings.reviewsOf({Kind::Seller, seller}));
    const auto evidenceOf = [](const Neighbour& one) { return poissonLogRatio(one.shared, one.expected); };
    std::vector<Neighbour> neighbours;
    forEachRun(elsewhere, std::identity(), [&](std::span<const int> run) {
        const Neighbour one{run.front(), countOf(run),
                            1.0 * countOf(elsewhere) *
                                countOf(findings.reviewsOf({Kind::Seller, run.front()})) / others};
        if (one.shared > 1 && evidenceOf(one) >= leastEvidence)
            neighbours.push_back(one);
    });
    std::ranges::stable_sort(neighbours, std::greater(), evidenceOf);
    neighbours.resize(std::min(countOf(neighbours), most));
    return neighbours;
}

} // namespace lockstep
