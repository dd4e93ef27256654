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

/// The place of a header name among the usual ones of a role, the best first.
std::optional<int> preferenceFor(Role role, std::string_view name);
/// The role that a header name usually has.
std::optional<Role> roleOfName(std::string_view name);

} // namespace lockstep
