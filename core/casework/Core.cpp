#include "core/casework/Core.h"

namespace lockstep {
namespace {

constexpr PerKind<int> mostShown{.sellers = 10, .reviewers = 40};

using Sides = std::array<std::vector<int>, 2>;

/// The values that two columns take in the reviews. Each is moved to the mean place of its partners, side
/// after side (Sugiyama's barycentre rule).
Sides ordered(const std::vector<int>& first, const std::vector<int>& second, std::span<const int> reviews)
{
    const Sides values{distinctValues(first, reviews), distinctValues(second, reviews)};
    Sides ends;
    for (const int review : reviews) {
        ends[0].push_back(placeIn(values[0], first[review]).value_or(0));
        ends[1].push_back(placeIn(values[1], second[review]).value_or(0));
    }
    Sides orders{indicesUpTo(countOf(values[0])), indicesUpTo(countOf(values[1]))};
    Sides places = orders;
    for (int sweep = 1; sweep < 10; ++sweep) {
        const int side = sweep % 2;
        std::vector<std::pair<double, int>> sums(values[side].size());
        for (int edge = 0; edge < countOf(reviews); ++edge) {
            auto& [sum, count] = sums[ends[side][edge]];
            sum += places[1 - side][ends[1 - side][edge]];
            ++count;
        }
        std::ranges::stable_sort(orders[side], {},
                                 [&](int one) { return sums[one].first / sums[one].second; });
        for (int place = 0; place < countOf(orders[side]); ++place)
            places[side][orders[side][place]] = place;
    }
    return {gather(values[0], orders[0]), gather(values[1], orders[1])};
}

/// Up to `most` of the entities, those with the highest counts, sorted by index.
std::vector<int> topOf(const std::map<int, int>& counts, int most)
{
    std::vector<std::pair<int, int>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), &std::pair<int, int>::second);
    std::vector<int> top(std::min(most, countOf(sorted)));
    for (int i = 0; i < countOf(top); ++i)
        top[i] = sorted[i].first;
    std::ranges::sort(top);
    return top;
}

/// Those of the reviews that belong to the entities of one kind that have the most partners among them.
std::vector<int> ofBusiest(const ReviewLog& log, std::span<const int> reviews, Kind kind, int most)
{
    std::vector<std::pair<int, int>> links;
    for (const int review : reviews)
        links.emplace_back(log.column(kind)[review], log.column(opposite(kind))[review]);
    sortUnique(links);
    std::map<int, int> partners;
    for (const auto& link : links)
        ++partners[link.first];
    const std::vector<int> busiest = topOf(partners, most);
    return filtered(
        reviews, [&](int review) { return std::ranges::binary_search(busiest, log.column(kind)[review]); });
}

} // namespace

Core coreOf(const ReviewLog& log, std::vector<int> reviews)
{
    auto [sellers, reviewers] = ordered(log.seller, log.reviewer, reviews);
    return {.entities = {std::move(sellers), std::move(reviewers)}, .reviews = std::move(reviews)};
}

Core coreOf(const ReviewLog& log, const Ring& group)
{
    Core core = coreOf(log, group.reviews);
    core.group = &group;
    // Among accounts of the same sellers, those that share a value stand together.
    std::map<int, int> firstShared;
    for (int index = 0; index < countOf(group.clues); ++index)
        if (const Clue& clue = group.clues[index];
            clue.key == clues::sharedValue || clue.key == clues::sameText)
            for (const int review : clue.reviews)
                firstShared.try_emplace(log.reviewer[review], index + 1);
    if (!group.isTimed() && !firstShared.empty()) {
        std::map<int, int> sellerPlaces;
        for (const int review : group.reviews)
            sellerPlaces[log.reviewer[review]] = static_cast<int>(
                std::ranges::find(core.entities.sellers, log.seller[review]) - core.entities.sellers.begin());
        std::ranges::stable_sort(core.entities.reviewers, {}, [&](int account) {
            return std::pair(sellerPlaces[account], firstShared[account]);
        });
    }
    return core;
}

Core coreAround(const FindingsIndex& findings, Entity entity)
{
    if (const Involvement* part = findings.mainInvolvement(entity))
        return coreOf(findings.log(), findings.values().rings[part->ring]);

    const ReviewLog& log = findings.log();
    const Kind far = opposite(entity.kind);
    const auto partnersOf = [&](Entity of) {
        return distinctValues(log.column(opposite(of.kind)), findings.reviewsOf(of));
    };

    std::map<int, int> shared;
    for (const int partner : partnersOf(entity))
        for (const int peer : partnersOf({far, partner}))
            ++shared[peer];
    std::erase_if(shared, [](const auto& entry) { return entry.second < 2; });
    shared[entity.index] = log.size(); // always among them
    const std::vector<int> peers = topOf(shared, mostShown[entity.kind]);

    std::map<int, int> links;
    for (const int partner : partnersOf(entity))
        links[partner] = 0;
    for (const int peer : peers)
        for (const int partner : partnersOf({entity.kind, peer}))
            if (const auto link = links.find(partner); link != links.end())
                ++link->second;

    std::vector<int> reviews;
    for (const int partner : topOf(links, mostShown[far]))
        for (const int review : findings.reviewsOf({far, partner}))
            if (std::ranges::binary_search(peers, log.column(entity.kind)[review]))
                reviews.push_back(review);
    std::ranges::sort(reviews);
    return coreOf(log, std::move(reviews));
}

std::vector<int> nodesIn(const Core& core, const ReviewLog& log)
{
    std::vector<int> nodes;
    for (const Kind kind : allKinds)
        for (const int index : core.entities[kind])
            nodes.push_back(log.nodeOf({kind, index}));
    return nodes;
}

Core coreAmong(const ReviewLog& log, std::span<const int> reviews)
{
    return coreOf(log, ofBusiest(log, ofBusiest(log, reviews, Kind::Seller, mostShown.sellers),
                                 Kind::Reviewer, mostShown.reviewers));
}

Core steppedOutward(const FindingsIndex& findings, const Core& core)
{
    const ReviewLog& log = findings.log();
    const std::vector<int> sellers = distinctValues(log.seller, core.reviews);
    std::vector<int> elsewhere;
    for (const int account : core.entities.reviewers)
        append(elsewhere, filtered(findings.reviewsOf({Kind::Reviewer, account}), [&](int review) {
                   return !std::ranges::binary_search(sellers, log.seller[review]);
               }));
    std::vector<int> reviews = ofBusiest(log, elsewhere, Kind::Seller, mostShown.sellers);
    append(reviews, core.reviews);
    std::ranges::sort(reviews);
    Core wider = coreOf(log, std::move(reviews));
    wider.group = core.group;
    wider.reviewsElsewhere = countOf(elsewhere);
    return wider;
}

Incidence incidenceOf(const ReviewLog& log, std::span<const int> reviews)
{
    auto [products, reviewers] = ordered(log.product, log.reviewer, reviews);
    return {std::move(reviewers), std::move(products)};
}

} // namespace lockstep
