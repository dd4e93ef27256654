#include "core/casework/SharedValues.h"

#include "core/base/LikelihoodRatio.h"

namespace lockstep {
namespace {

constexpr int fewestSharing = 3;
/// Beyond the cost of naming one of the column's values.
constexpr double leastEvidence = 5;

struct Tally {
    int reviews = 0;
    double weight = 0; ///< each account's 1 is spread over its reviews
    std::vector<int> accounts;
    int onSameProducts = 0;
};

} // namespace

std::vector<SharedValue> sharedValues(const FindingsIndex& findings, std::span<const int> reviews)
{
    const ReviewLog& log = findings.log();
    std::map<int, int> written;
    for (const int review : reviews)
        ++written[log.reviewer[review]];
    if (log.keptColumns.empty() || countOf(written) < fewestSharing)
        return {};
    std::vector<int> others;
    for (const int product : distinctValues(log.product, reviews))
        append(others, filtered(findings.reviewsOfProduct(product),
                                [&](int review) { return !std::ranges::binary_search(reviews, review); }));

    std::vector<SharedValue> found;
    for (int column = 0; column < countOf(log.keptColumns); ++column) {
        const KeptColumn& extra = log.keptColumns[column];
        std::map<int, Tally> tallies;
        for (const int review : reviews) {
            Tally& tally = tallies[extra.codes[review]];
            ++tally.reviews;
            tally.weight += 1.0 / written[log.reviewer[review]];
            tally.accounts.push_back(log.reviewer[review]);
        }
        for (const int review : others)
            if (const auto tally = tallies.find(extra.codes[review]); tally != tallies.end())
                ++tally->second.onSameProducts;
        for (auto& entry : tallies)
            sortUnique(entry.second.accounts);
        std::erase_if(tallies, [&](const auto& entry) {
            return extra.values[entry.first].empty() || countOf(entry.second.accounts) < fewestSharing;
        });
        for (const auto& [value, tally] : tallies) {
            const double weight = std::min(tally.weight, 1.0 * countOf(written));
            const auto against = [&](double share) {
                return binomialLogRatio(weight, countOf(written), share * countOf(written));
            };
            const double anywhere = (findings.reviewsWith(column, value) - tally.reviews + 0.5) /
                                    (log.size() - countOf(reviews) + 1);
            // The same products' share keeps a product's own title or category from passing for a clue.
            const double usual = std::max(anywhere, tally.onSameProducts / (countOf(others) + 0.5));
            if (against(anywhere) >= leastEvidence + std::log(countOf(extra.values)) &&
                against(usual) >= leastEvidence + std::log(countOf(tallies)))
                found.push_back({column, value, usual, against(usual)});
        }
    }
    std::ranges::stable_sort(found, std::greater(), &SharedValue::evidence);
    return found;
}

} // namespace lockstep
