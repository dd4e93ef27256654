#pragma once

// Which column of a review log plays which role.

#include "core/base/Error.h"
#include "core/io/TextTable.h"

namespace lockstep {

enum class Role { Reviewer, Product, Seller, Rating, Date, Text, ReviewId, Verified };
inline constexpr std::array allRoles{Role::Reviewer, Role::Product, Role::Seller,   Role::Rating,
                                     Role::Date,     Role::Text,    Role::ReviewId, Role::Verified};

/// As `--column` spells it.
std::string keyOf(Role role);
/// Throws InputError if there is no such role.
Role roleFromKey(std::string_view key);

/// The user's word on some roles: a column's name, its position from 1, or 0 for "there is none".
using ColumnChoices = std::map<Role, std::string>;
/// The column, from 0, of each role that has one.
using ColumnRoles = std::map<Role, int>;

/// The reviewer's or the product's column is not known. Carries what is needed to ask for them.
class UnknownColumns : public InputError {
public:
    struct Preview {
        std::string fileName;
        std::string cause;
        std::vector<std::string> header; ///< empty if there is none
        std::vector<std::vector<std::string>> rows;
        ColumnRoles roles; ///< as far as they are known
    };

    explicit UnknownColumns(Preview preview);
    const Preview& preview() const { return *m_preview; }

private:
    std::shared_ptr<const Preview> m_preview;
};

/// The role that a header name usually has, whatever its case, spaces and underscores.
std::optional<Role> roleOfName(std::string_view name);

/// Whether two of these cells are the usual names of roles, or names that the user chose.
bool isLogHeader(const std::vector<std::string>& cells, const ColumnChoices& choices);

/// The user's choices, then the header's names. Without a header, a rating and a date are recognised by their
/// values, but which id is the reviewer is never guessed. Throws UnknownColumns or InputError.
ColumnRoles findColumns(const TextTable& table, const ColumnChoices& choices, bool alwaysAsk = false);

/// The columns, from 0 and in order, that these names or positions mean, less those that have a role. Throws
/// InputError.
std::vector<int> findKeptColumns(const TextTable& table, std::span<const std::string> choices,
                                 const ColumnRoles& roles);

} // namespace lockstep
