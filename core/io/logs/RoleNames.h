#pragma once

// The roles of a log's columns, and the names that exports give them.

#include <array>
#include <optional>
#include <span>
#include <string>

namespace lockstep {

enum class Role { Reviewer, Product, Seller, Rating, Date, Text, ReviewId, Verified, Order, Vine };
inline constexpr std::array allRoles{Role::Reviewer, Role::Product, Role::Seller,   Role::Rating,
                                     Role::Date,     Role::Text,    Role::ReviewId, Role::Verified,
                                     Role::Order,    Role::Vine};

/// As `--column` spells it.
std::string keyOf(Role role);
/// Throws InputError if there is no such role.
Role roleFromKey(std::string_view key);

/// Lower case, without punctuation or a closing remark in brackets: "Rating (1-5)" is "rating".
std::string simplified(std::string_view name);

/// How well a header name fits a role. Less is better.
struct NameFit {
    /// Plain is the rank of a name such as "rating" or "user_id", and Own that of one which also says that it
    /// is the review's. Thumbs say only whether something is recommended.
    enum class Rank { Own, Plain, Lesser, Thumbs, Prefixed };

    Rank rank = Rank::Plain;
    int place = 0; ///< among the usual names, or `unlisted`

    static constexpr int unlisted = 1000;
    auto operator<=>(const NameFit&) const = default;
};

/// By the list of usual names, or else by its words.
std::optional<NameFit> fitOf(Role role, std::string_view name);

/// In lower case, parted at punctuation and where the case changes: "publishedAtDate" has three.
std::vector<std::string> wordsOfName(std::string_view name);

/// The role that a header name usually has.
std::optional<Role> roleOfName(std::string_view name);

} // namespace lockstep
