#include "core/rings/Core.h"

namespace lockstep {
namespace {

constexpr PerKind<int> mostShown{.sellers = 10, .reviewers = 40};

/// Moves each entity to the mean place of its partners, side after side (Sugiyama's barycentre rule).
void order(const ReviewLog& log, Core& core)
{
    PerKind<std::map<int, double>> places;
    for (const Kind kind : allKinds)
        core.entities[kind] = distinctValues(log.column(kind), core.reviews);
    for (int place = 0; place < countOf(core.entities.sellers); ++place)
        places.sellers[core.entities.sellers[place]] = place;

    for (int sweep = 0; sweep < 9; ++sweep) {
        const Kind kind = sweep % 2 == 0 ? Kind::Reviewer : Kind::Seller;
        std::map<int, std::pair<double, int>> sums;
        for (const int review : core.reviews) {
            auto& [sum, count] = sums[log.column(kind)[review]];
            sum += places[opposite(kind)][log.column(opposite(kind))[review]];
            ++count;
        }
        std::ranges::stable_sort(core.entities[kind], {},
                                 [&](int entity) { return sums[entity].first / sums[entity].second; });
        for (int place = 0; place < countOf(core.entities[kind]); ++place)
            places[kind][core.entities[kind][place]] = place;
    }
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

} // namespace

Core coreOf(const ReviewLog& log, std::vector<int> reviews)
{
    Core core{.reviews = std::move(reviews)};
    order(log, core);
    return core;
}

Core coreOf(const ReviewLog& log, const Ring& group)
{
    Core core = coreOf(log, group.reviews);
    core.group = &group;
    return core;
}

Core coreAround(const Casebook& casebook, Entity entity)
{
    if (const Involvement* part = casebook.mainInvolvement(entity))
        return coreOf(casebook.log(), casebook.findings().rings[part->ring]);

    const ReviewLog& log = casebook.log();
    const Kind far = opposite(entity.kind);
    const auto partnersOf = [&](Entity of) {
        return distinctValues(log.column(opposite(of.kind)), casebook.reviewsOf(of));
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
        for (const int review : casebook.reviewsOf({far, partner}))
            if (std::ranges::binary_search(peers, log.column(entity.kind)[review]))
                reviews.push_back(review);
    std::ranges::sort(reviews);
    return coreOf(log, std::move(reviews));
}

} // namespace lockstep
