// Finds the seller, reviewer, ring or pattern that a user names by its id or its number.
#pragma once

#include "core/casework/Subject.h"

namespace lockstep {

/// At most one of these is set.
struct SubjectName {
    std::optional<int> ring; ///< from 1, by rank
    std::optional<int> pattern;
    std::optional<std::string> seller;
    std::optional<std::string> reviewer;
    std::optional<std::string> ownCase; ///< its id or its title

    bool operator==(const SubjectName&) const = default;
};

/// Returns no subject if the name is empty. Throws InputError, with advice, if the findings have no such
/// subject.
Subject subjectNamed(const FindingsIndex& findings, const SubjectName& name);

/// Returns the index of an item that a user numbers from 1. Throws InputError if there are not so many.
int indexOfNumber(int number, int count, const char* noun);

} // namespace lockstep
