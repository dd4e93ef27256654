#include "core/data/ReviewLogBuilder.h"

#include <cmath>
#include <tuple>

namespace lockstep {
namespace {

constexpr int noSeller = -1;

/// Sets one review's text, without allocating a column that stays blank.
void setText(std::vector<std::string>& column, int review, std::string_view text)
{
    if (text.empty() && column.empty())
        return;
    column.resize(review);
    column.emplace_back(text);
}

void sortAndMerge(ReviewLog& log)
{
    const auto textOf = [](const std::vector<std::string>& column, int review) {
        return column.empty() ? std::string_view() : std::string_view(column[review]);
    };
    const auto key = [&](int review) {
        const float rating = std::isnan(log.rating[review]) ? -INFINITY : log.rating[review];
        return std::tuple(log.hasDates() ? log.time[review] : 0, log.reviewer[review], log.product[review],
                          log.seller[review], rating, textOf(log.reviewId, review), textOf(log.text, review));
    };
    std::vector<int> order = indicesUpTo(log.size());
    std::ranges::sort(order, [&](int a, int b) {
        auto comparison = key(a) <=> key(b);
        for (auto extra = log.extras.begin(); comparison == 0 && extra != log.extras.end(); ++extra)
            comparison = extra->codes[b] <=> extra->codes[a]; // a repeat's blank cell gives way
        return comparison < 0;
    });
    order.erase(std::ranges::unique(order, {}, key).begin(), order.end());

    const auto reorder = [&](auto&... columns) {
        ((columns.empty() ? columns : columns = gather(columns, order)), ...);
    };
    reorder(log.reviewer, log.product, log.seller, log.rating, log.time, log.text, log.reviewId);
    for (ExtraColumn& extra : log.extras)
        reorder(extra.codes);
}

} // namespace

int ReviewLogBuilder::Ids::indexOf(std::string_view id)
{
    return m_indices.try_emplace(std::string(id), countOf(m_indices)).first->second;
}

std::vector<std::string> ReviewLogBuilder::Ids::sorted(std::vector<int>& column) const
{
    std::vector<std::pair<std::string, int>> entries(m_indices.begin(), m_indices.end());
    std::ranges::sort(entries);
    std::vector<std::string> ids;
    std::vector<int> renumbered(entries.size());
    for (auto& [id, index] : entries) {
        renumbered[index] = countOf(ids);
        ids.push_back(std::move(id));
    }
    column = gather(renumbered, column);
    return ids;
}

ReviewLogBuilder::ReviewLogBuilder(const std::vector<std::string>& extraColumns)
    : m_extraValues(extraColumns.size())
{
    for (const std::string& name : extraColumns)
        m_log.extras.push_back({name});
}

void ReviewLogBuilder::add(const ReviewRow& row)
{
    for (int extra = 0; extra < countOf(m_extraValues); ++extra)
        m_log.extras[extra].codes.push_back(m_extraValues[extra].indexOf(row.extras[extra]));
    setText(m_log.text, m_log.size(), row.text);
    setText(m_log.reviewId, m_log.size(), row.reviewId);
    m_log.reviewer.push_back(m_reviewers.indexOf(row.reviewer));
    m_log.product.push_back(m_products.indexOf(row.product));
    m_log.seller.push_back(row.seller.empty() ? noSeller : m_sellers.indexOf(row.seller));
    m_log.rating.push_back(row.rating);
    if (row.time)
        m_log.time.push_back(*row.time);
}

void ReviewLogBuilder::fillMissingSellers()
{
    constexpr int severalSellers = -2;
    std::vector<int> sellerOf(m_log.productIds.size(), noSeller);
    for (int review = 0; review < m_log.size(); ++review) {
        const int seller = m_log.seller[review];
        int& known = sellerOf[m_log.product[review]];
        if (seller != noSeller)
            known = known == noSeller || known == seller ? seller : severalSellers;
    }
    for (int review = 0; review < m_log.size(); ++review) {
        const int product = m_log.product[review];
        if (m_log.seller[review] == noSeller)
            m_log.seller[review] = sellerOf[product] >= 0
                                       ? sellerOf[product]
                                       : m_sellers.indexOf("(no seller) " + m_log.productIds[product]);
    }
}

ReviewLog ReviewLogBuilder::finish(RatingScale scale) &&
{
    m_log.scale = scale;
    m_log.reviewerIds = m_reviewers.sorted(m_log.reviewer);
    m_log.productIds = m_products.sorted(m_log.product);
    m_log.hasSellers = !m_sellers.empty();
    if (m_log.hasSellers) {
        fillMissingSellers();
        m_log.sellerIds = m_sellers.sorted(m_log.seller);
    } else {
        m_log.sellerIds = m_log.productIds;
        m_log.seller = m_log.product;
    }
    for (int extra = 0; extra < countOf(m_extraValues); ++extra)
        m_log.extras[extra].values = m_extraValues[extra].sorted(m_log.extras[extra].codes);
    sortAndMerge(m_log);
    if (std::ranges::all_of(m_log.rating, [](float rating) { return std::isnan(rating); }))
        m_log.rating.clear();
    return std::move(m_log);
}

} // namespace lockstep
