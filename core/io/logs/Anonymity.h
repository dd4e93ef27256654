#pragma once

#include "core/log/ReviewLogBuilder.h"

#include <set>

namespace lockstep {

/// Whether the id is one, such as "0" or "null", that may be an account or stand for none.
bool mayBePlaceholder(std::string_view id);

/// Whether it is words, and not an id or an e-mail address.
bool isDisplayName(std::string_view name);

/// Gives each review by a placeholder, such as "Guest" or "a*****e", an account of its own.
class Anonymity {
public:
    /// `more` are further placeholders.
    explicit Anonymity(std::span<const std::string> more) : m_more(more.begin(), more.end()) {}

    using Visit = std::function<void(std::string_view)>;
    /// Those of the reviews' authors that may be either, such as "0" and "null", which are far busier than
    /// any other account.
    static std::vector<std::string> busyPlaceholders(const std::function<void(const Visit&)>& forEachAuthor);

    bool hides(std::string_view reviewer) const;
    /// The id follows from the review, so an overlapping export gives it the same one. It is valid until the
    /// next call.
    std::string_view reviewerOf(const ReviewRow& review);

private:
    std::set<std::string, std::less<>> m_more;
    std::unordered_map<std::uint64_t, int> m_seen;
    std::string m_id;
};

/// The ids that stand for no seller. Taken for one, they would make a large seller of many unrelated
/// products.
struct MissingSellers {
    std::vector<std::string> busy; ///< those that may be real, such as "NA" and "0", from busyPlaceholders()

    /// The id, or a blank for one of those and for "NULL", "N/A" and their like.
    std::string_view orBlank(std::string_view seller) const;
};

} // namespace lockstep
