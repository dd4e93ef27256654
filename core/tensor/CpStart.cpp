#include "core/tensor/CpStart.h"

namespace lockstep {
namespace {

Groups cellsBy(const ReviewTensor& tensor, int mode)
{
    return {tensor.modes[mode].rows, tensor.modes[mode].size};
}

Group reviewersBetween(const ReviewTensor& tensor, std::span<const int> cells, int firstDay, int lastDay)
{
    Group group;
    for (const int cell : cells)
        if (tensor.days[cell] >= firstDay && tensor.days[cell] <= lastDay)
            group.push_back(tensor.modes[ReviewTensor::reviewerMode].rows[cell]);
    sortUnique(group);
    return group;
}

bool overlap(const Group& first, const Group& second)
{
    constexpr int mostSharedByChance = 2;
    return countShared(first, second) > mostSharedByChance;
}

/// The rows of a mode that at least two of the group's reviews have in common.
std::vector<int> sharedRows(const ReviewTensor::Mode& mode, const Groups& cellsByReviewer, const Group& group)
{
    std::vector<int> rows;
    for (const int reviewer : group)
        append(rows, gather(mode.rows, cellsByReviewer[reviewer]));
    std::ranges::sort(rows);
    std::vector<int> shared;
    forEachRun(rows, std::identity(), [&](std::span<const int> run) {
        if (run.size() > 1)
            shared.push_back(run.front());
    });
    return shared;
}

} // namespace

std::vector<Burst> mostPromisingFirst(std::vector<Burst> bursts, const Labels& labels)
{
    const std::vector<int> abusive = entitiesByClass(trainingLabels(labels.sellers)).first;
    std::ranges::stable_sort(bursts, std::greater(), [&](const Burst& burst) {
        return std::pair(std::ranges::binary_search(abusive, burst.seller), burst.evidence);
    });
    return bursts;
}

std::vector<Group> startingGroups(const ReviewTensor& tensor, std::span<const Proposal> seeds,
                                  std::span<const Burst> bursts, int count, RandomKey key)
{
    std::vector<Group> groups;
    for (const Proposal& seed : seeds.first(std::min(countOf(seeds), count)))
        sortUnique(groups.emplace_back(seed.reviewers));

    const Groups cellsByProduct = cellsBy(tensor, ReviewTensor::productMode);
    for (auto burst = bursts.begin(); burst != bursts.end() && countOf(groups) < count; ++burst) {
        Group crowd =
            reviewersBetween(tensor, cellsByProduct[burst->product], burst->firstDay, burst->lastDay);
        if (std::ranges::none_of(groups, [&](const Group& earlier) { return overlap(crowd, earlier); }))
            groups.push_back(std::move(crowd));
    }

    constexpr int nearbyDays = 10;
    for (RandomStream random(key); countOf(groups) < count;) {
        const int cell = random.below(tensor.cellCount());
        const int product = tensor.modes[ReviewTensor::productMode].rows[cell];
        groups.push_back(reviewersBetween(tensor, cellsByProduct[product], tensor.days[cell] - nearbyDays,
                                          tensor.days[cell] + nearbyDays));
    }
    return groups;
}

CpFactors initialFactors(const ReviewTensor& tensor, int rank, std::span<const Group> groups, RandomKey key)
{
    RandomStream random(key);
    CpFactors factors{.weights = Matrix(1, rank + 1, 1)};
    factors.weights(0, rank) = 0;
    constexpr float background = 0.1F;
    const int started = std::min(countOf(groups), rank);
    const Groups cellsByReviewer = cellsBy(tensor, ReviewTensor::reviewerMode);
    for (const ReviewTensor::Mode& mode : tensor.modes) {
        Matrix& factor = factors.modes.emplace_back(mode.size, rank);
        for (int row = 0; row < mode.size; ++row)
            for (int component = 0; component < rank; ++component)
                factor(row, component) =
                    (component < started ? background : 1) * random.uniform(0.25F, 0.75F);
        for (int component = 0; component < started; ++component)
            for (const int row : sharedRows(mode, cellsByReviewer, groups[component]))
                factor(row, component) = 1;
    }
    return factors;
}

} // namespace lockstep
