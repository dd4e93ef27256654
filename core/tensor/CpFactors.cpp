#include "core/tensor/CpFactors.h"

#include <cfloat>
#include <cmath>

namespace lockstep {
namespace {

std::vector<float> loadings(const Matrix& factor, int component)
{
    std::vector<float> sizes(factor.rows);
    for (int row = 0; row < factor.rows; ++row)
        sizes[row] = std::abs(factor(row, component));
    return sizes;
}

double sumOfPowers(std::span<const float> values, int power)
{
    double sum = 0;
    for (const double value : values)
        sum += power == 1 ? value : value * value;
    return sum;
}

} // namespace

std::vector<double> componentWeights(const CpFactors& factors)
{
    std::vector<double> weights(factors.rank());
    for (int component = 0; component < factors.rank(); ++component) {
        weights[component] = std::abs(factors.weights(0, component));
        for (const Matrix& factor : factors.modes)
            weights[component] *= std::sqrt(sumOfPowers(loadings(factor, component), 2));
    }
    return weights;
}

std::vector<double> componentDensities(const CpFactors& factors)
{
    std::vector<double> densities(factors.rank());
    for (int component = 0; component < factors.rank(); ++component) {
        densities[component] = std::abs(factors.weights(0, component));
        for (const Matrix& factor : factors.modes) {
            // Σu²/Σu is the loading of a row drawn in proportion to its loading.
            const std::vector<float> sizes = loadings(factor, component);
            densities[component] *= sumOfPowers(sizes, 2) / std::max(sumOfPowers(sizes, 1), 1e-30);
        }
    }
    return densities;
}

std::vector<int> leadingRows(const Matrix& factor, int component)
{
    const std::vector<float> sizes = loadings(factor, component);
    const float least = std::ranges::max(sizes) / 2;
    std::vector<int> rows = indicesUpTo(factor.rows);
    std::erase_if(rows, [&](int row) { return sizes[row] == 0 || sizes[row] < least; });
    std::ranges::stable_sort(rows, std::greater(), [&](int row) { return sizes[row]; });
    return rows;
}

std::vector<Proposal> proposeFromComponents(const CpFactors& factors, std::span<const double> weights)
{
    constexpr int mostProposed = 40;
    std::vector<Proposal> proposals;
    for (const int component : descendingOrder(weights)) {
        if (weights[component] < leastLiveWeight)
            break;
        std::vector<int> top = leadingRows(factors.modes[ReviewTensor::reviewerMode], component);
        top.resize(std::min(countOf(top), mostProposed));
        proposals.push_back({std::move(top)});
    }
    return proposals;
}

std::vector<float> componentScores(const Matrix& factor, std::span<const double> densities)
{
    std::vector<float> scores(factor.rows);
    for (int component = 0; component < factor.columns; ++component) {
        if (densities[component] == 0)
            continue;
        const std::vector<float> own = loadings(factor, component);
        const auto peak =
            static_cast<float>(std::min<double>(densities[component], FLT_MAX)); // it may have blown up
        const float largest = std::ranges::max(own);
        for (int row = 0; row < countOf(own); ++row)
            scores[row] = std::max(scores[row], own[row] / largest * peak);
    }
    return scores;
}

} // namespace lockstep
