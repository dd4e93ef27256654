#include "core/tensor/CpFactors.h"

#include <cfloat>
#include <cmath>

namespace lockstep {
namespace {

/// The sizes of each component's loadings in one factor, from one pass along its rows.
struct Loadings {
    std::vector<double> sums;
    std::vector<double> squares;
    std::vector<float> largest;

    explicit Loadings(const Matrix& factor)
        : sums(factor.columns), squares(factor.columns), largest(factor.columns)
    {
        for (int row = 0; row < factor.rows; ++row) {
            for (int component = 0; component < factor.columns; ++component) {
                const float size = std::abs(factor(row, component));
                sums[component] += size;
                squares[component] += double{size} * size;
                largest[component] = std::max(largest[component], size);
            }
        }
    }
};

/// |λ| times, for each mode, `ofMode(loadings, component)`.
template <typename OfMode>
std::vector<double> productOverModes(const CpFactors& factors, OfMode ofMode)
{
    std::vector<double> products(factors.rank());
    for (int component = 0; component < factors.rank(); ++component)
        products[component] = std::abs(factors.weights(0, component));
    for (const Matrix& factor : factors.modes) {
        const Loadings loadings(factor);
        for (int component = 0; component < factors.rank(); ++component)
            products[component] *= ofMode(loadings, component);
    }
    return products;
}

bool leads(float size, float largest)
{
    return size > 0 && size >= largest / 2;
}

void putLargestFirst(std::vector<int>& rows, const Matrix& factor, int component)
{
    std::ranges::stable_sort(rows, std::greater(), [&](int row) { return std::abs(factor(row, component)); });
}

} // namespace

std::vector<double> componentWeights(const CpFactors& factors)
{
    return productOverModes(
        factors, [](const Loadings& of, int component) { return std::sqrt(of.squares[component]); });
}

std::vector<double> componentDensities(const CpFactors& factors)
{
    // Σu²/Σu is the loading of a row drawn in proportion to its loading.
    return productOverModes(factors, [](const Loadings& of, int component) {
        return of.squares[component] / std::max(of.sums[component], 1e-30);
    });
}

std::vector<std::vector<int>> leadingRows(const Matrix& factor)
{
    const std::vector<float> largest = Loadings(factor).largest;
    std::vector<std::vector<int>> leading(factor.columns);
    for (int row = 0; row < factor.rows; ++row)
        for (int component = 0; component < factor.columns; ++component)
            if (leads(std::abs(factor(row, component)), largest[component]))
                leading[component].push_back(row);
    for (int component = 0; component < factor.columns; ++component)
        putLargestFirst(leading[component], factor, component);
    return leading;
}

std::vector<Proposal> proposeFromComponents(const CpFactors& factors, std::span<const double> weights)
{
    constexpr int mostProposed = 40;
    std::vector<std::vector<int>> leading = leadingRows(factors.modes[ReviewTensor::reviewerMode]);
    std::vector<Proposal> proposals;
    for (const int component : descendingOrder(weights)) {
        if (weights[component] < leastLiveWeight)
            break;
        std::vector<int>& top = leading[component];
        top.resize(std::min(countOf(top), mostProposed));
        proposals.push_back({std::move(top)});
    }
    return proposals;
}

std::vector<float> componentScores(const Matrix& factor, std::span<const double> densities)
{
    const std::vector<float> largest = Loadings(factor).largest;
    std::vector<float> scores(factor.rows);
    for (int row = 0; row < factor.rows; ++row)
        for (int component = 0; component < factor.columns; ++component)
            if (const float size = std::abs(factor(row, component)); size > 0) // a density may have blown up
                scores[row] = std::max(
                    scores[row], size / largest[component] *
                                     static_cast<float>(std::min<double>(densities[component], FLT_MAX)));
    return scores;
}

} // namespace lockstep
