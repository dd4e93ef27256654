#pragma once

// Where reviewers go by display names, a shop's default name is many people. No list of such names is
// complete, so they are known by being far too common.

#include "core/io/logs/Anonymity.h"

namespace lockstep {

struct CommonName {
    std::string name;
    int reviews = 0;
    bool mayBeOnePerson = false; ///< the log has too few sellers to tell
};

using AuthorsWalk = std::function<void(const Anonymity::Visit&)>;
/// Calls its argument with each review's author and seller, which may be blank.
using SellersWalk = std::function<void(const std::function<void(std::string_view, std::string_view)>&)>;

/// The names that are far busier than nearly all others, less those that `known` hides already. One that
/// crowds on a single seller of many is an account, and perhaps that seller's own.
std::vector<CommonName> commonNames(const AuthorsWalk& forEachAuthor, const SellersWalk& forEachSeller,
                                    const Anonymity& known);

std::string warningAbout(const CommonName& common);

} // namespace lockstep
