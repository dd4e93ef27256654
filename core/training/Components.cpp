#include "core/training/Components.h"

#include "core/base/Error.h"
#include "core/tensor/CpFactors.h"

#include <cfloat>
#include <cmath>
#include <format>

namespace lockstep {
namespace {

const std::string weightsName = "component_weights";

std::string factorName(const std::string& mode)
{
    return "factor_" + mode;
}

/// The calendar week of each row of the week mode, counted from the log's first.
std::vector<int> weeksOfRows(const ReviewLog& log)
{
    std::vector<int> weeks;
    for (int review = 0; log.hasDates() && review < log.size(); ++review)
        if (const int week = log.day(review) / 7 - log.day(0) / 7; weeks.empty() || weeks.back() != week)
            weeks.push_back(week);
    return weeks;
}

std::vector<float> profileOf(const Matrix& factor, int component, std::span<const int> weeks)
{
    std::vector<float> profile(weeks.back() + 1);
    for (int row = 0; row < factor.rows; ++row)
        profile[weeks[row]] = std::abs(factor(row, component));
    const float peak = std::max(std::ranges::max(profile), FLT_MIN);
    for (float& loading : profile)
        loading /= peak;
    return profile;
}

std::optional<int> ringOf(std::span<const int> reviewers, const Findings& findings)
{
    for (int index = 0; index < countOf(findings.rings); ++index) {
        const auto isMember = [&](int reviewer) {
            return std::ranges::binary_search(findings.rings[index].members, reviewer, {}, &Member::reviewer);
        };
        if (2 * std::ranges::count_if(reviewers, isMember) > std::ssize(reviewers))
            return index;
    }
    return std::nullopt;
}

} // namespace

bool hasComponents(const Run& run)
{
    return run.weights.contains(weightsName);
}

const Run* firstWithComponents(std::span<const Run* const> runs)
{
    const auto found = std::ranges::find_if(runs, [](const Run* run) { return hasComponents(*run); });
    return found == runs.end() ? nullptr : *found;
}

std::vector<Component> componentsOf(const Run& run, const ReviewLog& log, const Findings* findings)
{
    const std::vector<float>& weights = run.weights.at(weightsName).values;
    const auto factor = [&](const std::string& mode, int rows) -> const Matrix& {
        return weightOf(run, factorName(mode), rows, countOf(weights));
    };
    std::map<std::string, std::vector<std::vector<int>>> leadingByMode;
    const auto leading = [&](const std::string& mode, int rows, int component) {
        if (!leadingByMode.contains(mode))
            leadingByMode[mode] = leadingRows(factor(mode, rows));
        return leadingByMode[mode][component];
    };
    const std::vector<int> weeks = weeksOfRows(log);

    std::vector<Component> components;
    for (const int index : descendingOrder(weights)) {
        Component component{countOf(components) + 1, weights[index], weights[index] >= leastLiveWeight};
        if (component.isOn) {
            component.entities.reviewers = leading("reviewer", log.count(Kind::Reviewer), index);
            component.products = leading("product", countOf(log.productIds), index);
            component.entities.sellers =
                log.hasSellers ? leading("seller", log.count(Kind::Seller), index) : component.products;
            if (log.hasRatings())
                component.stars = leading("rating", ReviewTensor::ratingRows, index);
            if (log.hasDates())
                component.profile = profileOf(factor("week", countOf(weeks)), index, weeks);
            if (findings != nullptr)
                component.ring = ringOf(component.entities.reviewers, *findings);
        }
        components.push_back(std::move(component));
    }
    return components;
}

std::vector<int> reviewsIn(const Component& component, const ReviewLog& log)
{
    const auto marks = [](std::span<const int> leading, int most, int count) {
        std::vector<bool> isLeading(count);
        for (const int index : leading.first(std::min(most, countOf(leading))))
            isLeading[index] = true;
        return isLeading;
    };
    const std::vector<bool> reviewers = marks(component.entities.reviewers, 200, log.count(Kind::Reviewer));
    const std::vector<bool> products = marks(component.products, 40, countOf(log.productIds));
    std::vector<int> reviews;
    for (int review = 0; review < log.size(); ++review)
        if (reviewers[log.reviewer[review]] && products[log.product[review]])
            reviews.push_back(review);
    return reviews;
}

std::vector<Loading> loadingsOf(const Run& run, const ReviewLog& log)
{
    const std::vector<int> order = descendingOrder(run.weights.at(weightsName).values);
    std::vector<Loading> loadings;
    const auto add = [&](const std::string& mode, std::span<const std::string> ids) {
        if (!run.weights.contains(factorName(mode)))
            return;
        const std::string name = factorName(mode);
        const Matrix& factor = weightOf(run, name, countOf(ids), countOf(order));
        for (int row = 0; row < factor.rows; ++row)
            for (int place = 0; place < factor.columns; ++place)
                if (factor(row, order[place]) != 0)
                    loadings.push_back({mode, ids[row], place + 1, factor(row, order[place])});
    };
    std::vector<std::string> weeks;
    for (const int week : weeksOfRows(log))
        weeks.push_back(isoDate(7 * (log.day(0) / 7 + week)));
    add("reviewer", log.reviewerIds);
    add("product", log.productIds);
    add("seller", log.sellerIds);
    add("rating", std::vector<std::string>{"none", "1", "2", "3", "4", "5"});
    add("week", weeks);
    for (const KeptColumn& column : log.keptColumns)
        add("kept:" + column.name, column.values);
    return loadings;
}

void keepComponents(CpFactors factors, std::span<const double> weights, const ReviewTensor& tensor, Run& run)
{
    run.proposals = proposeFromComponents(factors, weights);
    Matrix& kept = run.weights[weightsName] = Matrix(1, countOf(weights));
    std::ranges::transform(weights, kept.values.begin(), [](double weight) {
        return static_cast<float>(std::min<double>(weight, FLT_MAX));
    });
    run.weights["weights"] = std::move(factors.weights);
    for (int mode = 0; mode < countOf(tensor.modes); ++mode)
        run.weights[factorName(tensor.modes[mode].name)] = std::move(factors.modes[mode]);
}

const Matrix& factorOf(const Run& run, Kind kind)
{
    const bool hasSellers = run.weights.contains(factorName("seller"));
    return run.weights.at(factorName(kind == Kind::Reviewer ? "reviewer"
                                     : hasSellers           ? "seller"
                                                            : "product"));
}

} // namespace lockstep
