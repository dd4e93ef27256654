#pragma once

// This file defines the review log in memory, which every detector reads.

#include "core/base/Calendar.h"
#include "core/base/Sequences.h"
#include "core/log/Entity.h"

#include "core/log/SideTables.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

enum class Polarity { Praise, Attack, Neutral };

/// The range that a log's ratings are given in.
struct RatingScale {
    float low = 1;
    float high = 5;

    bool isFiveStars() const { return high == 5 && low >= 0; }
    /// The rating moved to the scale from 1 to 5.
    float stars(float rating) const;
    bool operator==(const RatingScale&) const = default;
};

/// A column that is kept as evidence, such as a device or an address.
struct KeptColumn {
    /// The name of the one that tells verified purchases, by "yes" or "no".
    static constexpr std::string_view verified = "verified";
    /// What detection reads it as: the order that a review is of, or whether a tester programme asked for it.
    enum class Role : std::uint8_t { None, Order, Vine };

    std::string name;
    std::vector<std::string> values; ///< sorted; an empty one is a blank cell
    std::vector<int> codes;          ///< for each review, the index of its value
    bool isMode = false;             ///< of the tensor, too
    Role role = Role::None;
    Trace trace = Trace::None; ///< if accounts that share its values are evidence
    bool isAttached = false;   ///< it comes from a side table

    const std::string& valueOf(int review) const { return values[codes[review]]; }
};

/// The tensor has room for so many kept columns.
inline constexpr int mostExtraModes = 3;

/// An anonymous review has an account of its own, whose id starts so.
inline constexpr std::string_view anonymousPrefix = "(anonymous) ";

/// Each product's seller.
using Catalog = std::map<std::string, std::string>;

/// A marketplace's reviews, by column. Ids are sorted and so are the reviews (by time, then by ids), so
/// that nothing depends on the order of a file's rows. Make one with ReviewLogBuilder.
struct ReviewLog {
    std::vector<std::string> reviewerIds;
    std::vector<std::string> productIds;
    std::vector<std::string> sellerIds; ///< the products' ids again, in a log without sellers
    bool hasSellers = false;
    RatingScale scale;

    std::vector<int> reviewer;
    std::vector<int> product;
    std::vector<int> seller;
    // Each of these is empty in a log that lacks it.
    std::vector<float> rating; ///< NaN where one review has none
    std::vector<Time> time;
    std::vector<std::string> text;
    std::vector<std::string> reviewId;
    std::vector<KeptColumn> keptColumns;
    std::vector<int> batch;

    // withSideTables() sets these two.
    SideTables sides;
    std::vector<SellerTie> sellerTies; ///< in the order of the sellers

    int size() const { return countOf(reviewer); }
    bool hasRatings() const { return !rating.empty(); }
    bool hasDates() const { return !time.empty(); }

    /// The one that brought it or last changed its rating: 0 for the first import,
    /// and from 1 for those appended.
    int batchOf(int review) const { return batch.empty() ? 0 : batch[review]; }
    /// 0 throughout a log without dates.
    int day(int review) const { return hasDates() ? dayOf(time[review]) : 0; }
    /// From 1 to 5, or 0 without a rating.
    int wholeStars(int review) const;
    /// Praise lies above the middle of the scale. In a log without ratings, every review counts as praise.
    Polarity polarity(int review) const;

    const std::vector<std::string>& ids(Kind kind) const
    {
        return kind == Kind::Seller ? sellerIds : reviewerIds;
    }
    const std::vector<int>& column(Kind kind) const { return kind == Kind::Seller ? seller : reviewer; }
    const std::string& id(Entity entity) const { return ids(entity.kind)[entity.index]; }
    int count(Kind kind) const { return countOf(ids(kind)); }
    std::optional<Entity> find(Kind kind, std::string_view id) const;
    std::optional<int> findProduct(std::string_view id) const;
    /// Null if the log has none.
    const KeptColumn* columnOf(KeptColumn::Role role) const;
    /// What users call one of this kind: "reviewer", "seller", or "product" where products stand in.
    std::string noun(Kind kind) const;

    /// The ids that a side table may have, and the place of a review's among them. Reviews and orders have
    /// none unless the log has that column.
    std::span<const std::string> idsAbout(About about) const;
    int indexAbout(About about, int review) const;
    About about(Kind kind) const;
    /// The name that a side table gives it, or else its id.
    std::string nameOf(Entity entity) const { return nameOf(about(entity.kind), entity.index); }
    std::string nameOf(About about, int index) const;
    std::string productName(int index) const { return nameOf(About::Products, index); }

    /// In graphs and embeddings the sellers come first, then the reviewers.
    int nodeCount() const { return count(Kind::Seller) + count(Kind::Reviewer); }
    int nodeOf(Entity entity) const
    {
        return entity.index + (entity.kind == Kind::Seller ? 0 : count(Kind::Seller));
    }
    Entity entityOf(int node) const;
};

} // namespace lockstep
