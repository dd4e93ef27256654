#pragma once

#include "core/data/ReviewLog.h"

#include <limits>
#include <unordered_map>

namespace lockstep {

/// One review as a reader hands it over. Whatever is missing keeps its default.
struct ReviewRow {
    std::string_view reviewer;
    std::string_view product;
    std::string_view seller;
    float rating = std::numeric_limits<float>::quiet_NaN();
    std::optional<Time> time; ///< given for every review of a log, or for none
    std::string_view text;
    std::string_view reviewId;
    std::span<const std::string_view> extras; ///< one for each of the builder's extra columns
};

/// Collects reviews and puts them in a ReviewLog's order.
class ReviewLogBuilder {
public:
    explicit ReviewLogBuilder(const std::vector<std::string>& extraColumns = {});

    void add(const ReviewRow& row);

    /// Merges reviews that agree in all but the extra columns. A review without a seller takes the one that
    /// its product has elsewhere; failing that, the product stands in as "(no seller) PRODUCT".
    ReviewLog finish(RatingScale scale = {}) &&;

private:
    class Ids {
    public:
        int indexOf(std::string_view id);
        /// The ids in order, with `column` renumbered to match.
        std::vector<std::string> sorted(std::vector<int>& column) const;
        bool empty() const { return m_indices.empty(); }

    private:
        std::unordered_map<std::string, int> m_indices;
    };

    void fillMissingSellers();

    Ids m_reviewers;
    Ids m_products;
    Ids m_sellers;
    std::vector<Ids> m_extraValues;
    ReviewLog m_log;
};

} // namespace lockstep
