#include "core/io/logs/Anonymity.h"

#include "core/base/Random.h"
#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"

#include <bit>
#include <format>

namespace lockstep {
namespace {

// Before an id such as "0" counts as a placeholder.
constexpr int fewest = 10;
constexpr int timesBusier = 3;

bool isPlaceholder(std::string_view id)
{
    static const std::set<std::string, std::less<>> names{"(deleted)",
                                                          "[deleted]",
                                                          "[removed]",
                                                          "a customer",
                                                          "a google user",
                                                          "amazon customer",
                                                          "amazon kunde",
                                                          "anon",
                                                          "anonim",
                                                          "anonimo",
                                                          "anonym",
                                                          "anonyme",
                                                          "anonymous",
                                                          "anonymous customer",
                                                          "anonymous user",
                                                          "anónimo",
                                                          "client d'amazon",
                                                          "cliente amazon",
                                                          "cliente de amazon",
                                                          "customer",
                                                          "deleted",
                                                          "deleted user",
                                                          "gast",
                                                          "google user",
                                                          "guest",
                                                          "guest user",
                                                          "kindle customer",
                                                          "unknown",
                                                          "verified buyer",
                                                          "verified customer",
                                                          "аноним",
                                                          "Аноним",
                                                          "匿名",
                                                          "匿名用户"};
    const bool mayBeName = !id.empty() && id.size() <= 20 && !isDigits(id.substr(id.size() - 1));
    return id.find("***") != std::string_view::npos || (mayBeName && names.contains(lowerCase(id)));
}

} // namespace

bool mayBePlaceholder(std::string_view id)
{
    return meansMissing(id) || id == "-1" || id == "?" || id == "undefined" ||
           std::ranges::all_of(id, [](char letter) { return letter == '0' || letter == '-'; });
}

bool isDisplayName(std::string_view name)
{
    constexpr std::size_t longestShouted = 8;
    if (name.empty() || std::ranges::any_of(name, [](char letter) {
            return (letter >= '0' && letter <= '9') || letter == '@' || letter == '_';
        }))
        return false;
    return name.find(' ') != std::string_view::npos ||
           (name.find('-') == std::string_view::npos &&
            (name.size() <= longestShouted ||
             name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string_view::npos));
}

std::vector<std::string> Anonymity::busyPlaceholders(const std::function<void(const Visit&)>& forEachAuthor)
{
    std::unordered_map<std::string_view, int> counts;
    forEachAuthor([&](std::string_view id) {
        if (!id.empty() && mayBePlaceholder(id))
            ++counts[id];
    });
    std::erase_if(counts, [](const auto& entry) { return entry.second < fewest; });
    if (counts.empty())
        return {};
    std::unordered_map<std::string_view, int> others;
    int busiest = 0;
    forEachAuthor([&](std::string_view id) {
        if (!mayBePlaceholder(id) && !isPlaceholder(id))
            busiest = std::max(busiest, ++others[id]);
    });
    std::vector<std::string> ids;
    for (const auto& [id, count] : counts)
        if (count >= timesBusier * busiest)
            ids.emplace_back(id);
    return ids;
}

bool Anonymity::hides(std::string_view reviewer) const
{
    return isPlaceholder(reviewer) || isSpoiltId(reviewer) || m_more.contains(reviewer);
}

std::string_view Anonymity::reviewerOf(const ReviewRow& review)
{
    if (!hides(review.reviewer))
        return review.reviewer;
    RandomKey key = RandomKey().fork(review.product).fork(review.reviewId);
    if (review.reviewId.empty()) {
        key = key.fork(review.time.value_or(0)).fork(std::bit_cast<std::uint32_t>(review.rating));
        key = key.fork(m_seen[key.bits(0)]++); // two guests may well give the same stars on the same day
    }
    m_id = std::format("{}{:016X}", anonymousPrefix, key.bits(1));
    return m_id;
}

std::string_view MissingSellers::orBlank(std::string_view seller) const
{
    const bool isBracketed = seller.size() > 3 && seller.find_first_of("(<[") == 0 &&
                             meansMissing(seller.substr(1, seller.size() - 2));
    const bool isMissing = (meansMissing(seller) && lowerCase(seller) != "na") || isBracketed;
    return isMissing || isSpoiltId(seller) || std::ranges::count(busy, seller) > 0 ? "" : seller;
}

} // namespace lockstep
