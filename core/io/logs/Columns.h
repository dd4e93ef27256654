#pragma once

// Which column of a review log plays which role.

#include "core/base/Error.h"
#include "core/io/logs/RoleNames.h"
#include "core/io/sheets/Sheet.h"

namespace lockstep {

/// The user's word on some roles: a column's name, its position from 1, or 0 for "there is none".
using ColumnChoices = std::map<Role, std::string>;
/// The column, from 0, of each role that has one.
using ColumnRoles = std::map<Role, int>;

/// The reviewer's or the product's column is not known.
class UnknownColumns : public InputError {
public:
    using InputError::InputError;
};

/// Whether two of these cells are the usual names of roles, or among the names that the user gave.
bool isLogHeader(const std::vector<std::string>& cells, std::span<const std::string> given);

/// Whether they are the usual names of a reviewer and a product.
bool namesBothIds(const std::vector<std::string>& cells);

/// The column, from 0, that a name or a position from 1 means.
std::optional<int> columnNamed(const Sheet& sheet, const std::string& choice);
/// The same, or −1 for "0". Throws InputError, which quotes the option, if there is none.
int chosenColumn(const Sheet& sheet, const std::string& option, const std::string& choice);
/// The column's name or, if that would not lead to it, its position.
std::string choiceOf(const Sheet& sheet, int column);
bool isTaken(const ColumnRoles& roles, int column);

/// The user's choices, then the header's names: of several, the best whose values suit the role. Without a
/// header, a rating and a date are recognised by their values, but which id is the reviewer is never guessed.
/// Throws InputError for a bad choice.
ColumnRoles guessColumns(const Sheet& sheet, const ColumnChoices& choices);
/// A question, if the guess for some role had to pick one of two columns that fit alike. Else empty.
std::string doubtAbout(const Sheet& sheet, const ColumnChoices& choices);
/// The guess, but throws UnknownColumns if it is in doubt, or lacks the reviewer or the product.
ColumnRoles findColumns(const Sheet& sheet, const ColumnChoices& choices);

} // namespace lockstep
