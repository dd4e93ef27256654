#include "core/log/ReviewLogBuilder.h"

#include "core/base/Matrix.h"
#include "core/base/Parallel.h"
#include "core/log/ImplicitSeller.h"
#include "core/log/Overlap.h"
#include "core/log/Repeats.h"

#include <cmath>
#include <deque>
#include <utility>

namespace lockstep {
namespace {

constexpr int noSeller = -1;

/// Sets one review's value, without allocating a column that stays blank.
template <typename T, typename Value>
void setSparingly(std::vector<T>& column, int review, Value value)
{
    if (value == Value() && column.empty())
        return;
    column.resize(review);
    column.emplace_back(value);
}

/// Drops the ids that `column` does not use.
void keepUsed(std::vector<std::string>& ids, std::vector<int>& column)
{
    std::vector<int> places(ids.size(), -1);
    for (const int index : column)
        places[index] = 0;
    int used = 0;
    for (int index = 0; index < countOf(ids); ++index)
        if (places[index] == 0)
            std::swap(ids[places[index] = used++], ids[index]);
    ids.resize(used);
    column = gather(places, column);
}

/// Its kept columns' values go to the first of the cells.
ReviewRow rowOf(const ReviewLog& log, int review, std::span<std::string_view> cells)
{
    ReviewRow row{.reviewer = log.reviewerIds[log.reviewer[review]],
                  .product = log.productIds[log.product[review]],
                  .keptColumns = cells};
    if (const std::string& seller = log.sellerIds[log.seller[review]];
        log.hasSellers && !seller.starts_with(implicitSellerPrefix))
        row.seller = seller;
    if (log.hasRatings())
        row.rating = log.rating[review];
    if (log.hasDates())
        row.time = log.time[review];
    else
        row.fingerprint = review + 1; // what was kept apart stays so
    if (!log.text.empty())
        row.text = log.text[review];
    if (!log.reviewId.empty())
        row.reviewId = log.reviewId[review];
    for (int extra = 0; extra < countOf(log.keptColumns); ++extra)
        cells[extra] = log.keptColumns[extra].valueOf(review);
    return row;
}

} // namespace

ReviewLogBuilder::ReviewLogBuilder(const std::vector<std::string>& extraColumns, int newBatch)
    : m_extraValues(extraColumns.size()), m_newBatch(newBatch)
{
    for (const std::string& name : extraColumns)
        m_log.keptColumns.push_back({name});
}

void ReviewLogBuilder::startExport(const std::string& name)
{
    m_exportStarts.push_back(m_log.size());
    m_exports.emplace_back(name, 0);
}

void ReviewLogBuilder::expectRows(int count)
{
    const auto reserve = [&, all = m_log.size() + count](auto&... columns) { (columns.reserve(all), ...); };
    reserve(m_log.reviewer, m_log.product, m_log.seller, m_log.rating, m_log.time);
}

void ReviewLogBuilder::add(const ReviewRow& row)
{
    m_log.reviewer.push_back(m_reviewers.indexOf(row.reviewer));
    m_log.product.push_back(m_products.indexOf(row.product));
    m_log.seller.push_back(row.seller.empty() ? noSeller : m_sellers.indexOf(row.seller));
    addTheRest(m_newBatch, row);
}

void ReviewLogBuilder::addAll(std::span<const ReviewRow> rows)
{
    addRows(rows, [this](int) { return m_newBatch; });
}

void ReviewLogBuilder::addRows(std::span<const ReviewRow> rows, const std::function<int(int)>& batchOf)
{
    const auto idsOf = [&](std::string_view ReviewRow::* id) {
        std::vector<std::string_view> ids(rows.size());
        std::ranges::transform(rows, ids.begin(), id);
        return ids;
    };
    const auto addSellers = [&] {
        std::vector<std::string_view> named = idsOf(&ReviewRow::seller);
        std::erase(named, "");
        std::vector<int> indices;
        m_sellers.appendIndices(named, indices);
        for (auto next = indices.begin(); const ReviewRow& row : rows)
            m_log.seller.push_back(row.seller.empty() ? noSeller : *next++);
    };
    inParallel({[&] { m_reviewers.appendIndices(idsOf(&ReviewRow::reviewer), m_log.reviewer); },
                [&] { m_products.appendIndices(idsOf(&ReviewRow::product), m_log.product); }, addSellers,
                [&] {
                    for (int place = 0; place < countOf(rows); ++place)
                        addTheRest(batchOf(place), rows[place]);
                }});
}

/// All but the reviewer, the product and the seller.
void ReviewLogBuilder::addTheRest(int batch, const ReviewRow& row)
{
    const int review = countOf(m_log.rating);
    for (int extra = 0; extra < countOf(m_extraValues); ++extra)
        m_log.keptColumns[extra].codes.push_back(m_extraValues[extra].indexOf(row.keptColumns[extra]));
    setSparingly(m_log.text, review, row.text);
    setSparingly(m_log.reviewId, review, row.reviewId);
    setSparingly(m_log.batch, review, batch);
    setSparingly(m_fingerprints, review, row.fingerprint);
    m_log.rating.push_back(row.rating);
    if (row.time)
        m_log.time.push_back(*row.time);
}

void ReviewLogBuilder::add(const ReviewLog& log, const std::function<void(ReviewRow&)>& amend)
{
    constexpr int rowsAtOnce = 1 << 14;
    const int extras = countOf(m_extraValues);
    expectRows(log.size());
    for (int first = 0; first < log.size(); first += rowsAtOnce) {
        std::vector<ReviewRow> rows(std::min(rowsAtOnce, log.size() - first));
        std::vector<std::string_view> cells(rows.size() * extras);
        parallelFor(countOf(rows), 2048, [&](int begin, int end) {
            for (int place = begin; place < end; ++place)
                rows[place] =
                    rowOf(log, first + place, std::span(cells).subspan(area(place, extras), extras));
        });
        std::deque<std::string> newIds; // an amended one may last no longer than the call
        for (ReviewRow& row : amend ? std::span(rows) : std::span<ReviewRow>()) {
            const char* const before = row.reviewer.data();
            amend(row);
            if (row.reviewer.data() != before)
                row.reviewer = newIds.emplace_back(row.reviewer);
        }
        addRows(rows, [&](int place) { return log.batchOf(first + place); });
    }
}

void ReviewLogBuilder::takeSellersFrom(const Catalog& catalog)
{
    std::vector<int> sellerOf(m_log.productIds.size(), noSeller);
    for (const auto& [product, seller] : catalog)
        if (const std::optional<int> index = m_log.findProduct(product))
            sellerOf[*index] = m_sellers.indexOf(seller);
    for (int review = 0; review < m_log.size(); ++review) {
        int& own = m_log.seller[review];
        if (const int listed = sellerOf[m_log.product[review]]; listed != noSeller && listed != own)
            m_overruled += std::exchange(own, listed) != noSeller ? 1 : 0;
    }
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
                                       : m_sellers.indexOf(implicitSellerOf(m_log.productIds[product]));
    }
}

ReviewLog ReviewLogBuilder::finish(RatingScale scale, const Catalog& catalog, const Progress& progress)
{
    m_log.scale = scale;
    const std::string stage = "Sorting the reviews";
    progress.checkpoint(stage, 0);
    inParallel({[&] { m_log.reviewerIds = m_reviewers.sorted(m_log.reviewer); },
                [&] { m_log.productIds = m_products.sorted(m_log.product); }});
    for (int place = 0; const Time ahead : alignOverlaps(m_log, m_exportStarts))
        m_exports[place++].second = ahead;
    std::erase_if(m_exports, [](const auto& one) { return one.second == 0; });
    progress.checkpoint(stage, 0.3);
    takeSellersFrom(catalog);
    m_log.hasSellers = !m_sellers.empty();
    if (m_log.hasSellers) {
        fillMissingSellers();
        m_log.sellerIds = m_sellers.sorted(m_log.seller);
    } else {
        m_log.sellerIds = m_log.productIds;
        m_log.seller = m_log.product;
    }
    for (int extra = 0; extra < countOf(m_extraValues); ++extra)
        m_log.keptColumns[extra].values = m_extraValues[extra].sorted(m_log.keptColumns[extra].codes);
    progress.checkpoint(stage, 0.4);
    m_edited = sortAndMerge(m_log, m_newBatch, m_fingerprints);
    keepUsed(m_log.sellerIds, m_log.seller);
    if (m_exportStarts.size() > 1)
        keepUsed(m_log.reviewerIds, m_log.reviewer);
    if (std::ranges::all_of(m_log.rating, [](float rating) { return std::isnan(rating); }))
        m_log.rating.clear();
    return std::move(m_log);
}

} // namespace lockstep
