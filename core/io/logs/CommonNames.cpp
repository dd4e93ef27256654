#include "core/io/logs/CommonNames.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

using NameCounts = std::unordered_map<std::string_view, int>;

/// They are measured against the fourth busiest account, since a shop may have several default names, and a
/// ring has at least four members.
std::vector<CommonName> busiestNames(const AuthorsWalk& forEachAuthor, const Anonymity& known)
{
    constexpr int fewestReviews = 10;
    constexpr int timesAsBusy = 3;
    constexpr std::size_t yardstick = 3;
    NameCounts names;
    forEachAuthor([&](std::string_view name) {
        if (isDisplayName(name))
            ++names[name];
    });
    std::erase_if(
        names, [&](const auto& entry) { return entry.second < fewestReviews || known.hides(entry.first); });
    if (names.empty())
        return {};
    NameCounts all;
    forEachAuthor([&](std::string_view id) { ++all[id]; });
    std::vector<int> counts;
    for (const auto& [id, count] : all)
        if (!id.empty() && !id.starts_with(anonymousPrefix) && !known.hides(id))
            counts.push_back(count);
    if (counts.size() <= yardstick)
        return {};
    std::ranges::nth_element(counts, counts.begin() + yardstick, std::greater());
    std::vector<CommonName> busiest;
    for (const auto& [name, count] : names)
        if (count >= timesAsBusy * counts[yardstick])
            busiest.push_back({std::string(name), count});
    std::ranges::sort(busiest, {}, &CommonName::name);
    return busiest;
}

} // namespace

std::vector<CommonName> commonNames(const AuthorsWalk& forEachAuthor, const SellersWalk& forEachSeller,
                                    const Anonymity& known)
{
    constexpr std::size_t fewestSellers = 3;
    std::vector<CommonName> common;
    for (CommonName& candidate : busiestNames(forEachAuthor, known)) {
        std::map<std::string_view, std::pair<int, int>> bySeller; // its reviews, and the others'
        int others = 0;
        forEachSeller([&](std::string_view author, std::string_view seller) {
            if (seller.empty())
                return;
            ++(author == candidate.name ? bySeller[seller].first : bySeller[seller].second);
            others += author == candidate.name ? 0 : 1;
        });
        std::pair<int, int> favourite;
        for (const auto& entry : bySeller)
            favourite = std::max(favourite, entry.second);
        const bool crowds = 2 * favourite.first > candidate.reviews;
        candidate.mayBeOnePerson =
            bySeller.size() < fewestSellers || (crowds && 2 * favourite.second >= others);
        if (!crowds || candidate.mayBeOnePerson)
            common.push_back(std::move(candidate));
    }
    return common;
}

std::string warningAbout(const CommonName& common)
{
    return std::format("{} is the name on {}, far more than others have, so it is taken for many people.{}",
                       inQuotes(common.name), counted(common.reviews, "review"),
                       common.mayBeOnePerson ? " Without several sellers to compare, it cannot be told from "
                                               "one person who praises one shop. Accounts' ids would tell."
                                             : "");
}

} // namespace lockstep
