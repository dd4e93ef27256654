#include "core/sample/HonestCrowds.h"

#include "core/base/Sequences.h"

namespace lockstep {
namespace {

int daysLater(double mean, RandomStream& random)
{
    return static_cast<int>(mean * random.exponential());
}

HonestCrowd fans(RandomStream& random)
{
    HonestCrowd crowd{.name = "fans", .accounts = 220, .reviewsElsewhere = 2};
    const int start = 60 + random.below(150);
    for (int product = 0; product < 8; ++product)
        crowd.products.push_back({product / 2, start + 45 * product + random.below(20)});
    for (int account = 0; account < crowd.accounts; ++account) {
        const double keenness = std::pow(random.uniform(), 2);
        for (int product = 0; product < countOf(crowd.products); ++product)
            if (random.chance(0.1 + 0.8 * keenness))
                crowd.reviews.push_back(
                    {account, product,
                     crowd.products[product].launchDay +
                         daysLater(random.chance(0.6 + 0.3 * keenness) ? 12 : 100, random)});
    }
    return crowd;
}

HonestCrowd series(int days, RandomStream& random)
{
    HonestCrowd crowd{.name = "series", .accounts = 260, .reviewsElsewhere = 2};
    for (int product = 0; product < 4; ++product)
        crowd.products.push_back({0, 110 * product});
    for (int account = 0; account < crowd.accounts; ++account) {
        int day = random.below(days);
        for (int product = 0; product < countOf(crowd.products) && (product == 0 || random.chance(0.6));
             ++product) {
            day = std::max(day, crowd.products[product].launchDay) + daysLater(15, random);
            crowd.reviews.push_back({account, product, day});
        }
    }
    return crowd;
}

HonestCrowd baskets(int days, RandomStream& random)
{
    HonestCrowd crowd{.name = "baskets",
                      .accounts = 40,
                      .reviewsElsewhere = 1,
                      .products = std::vector<HonestCrowd::Product>(4)};
    const int sale = random.below(days - 30);
    for (int account = 0; account < crowd.accounts; ++account) {
        const int day = sale + random.below(30);
        for (int product = 0; product < countOf(crowd.products); ++product)
            crowd.reviews.push_back({account, product, day});
    }
    return crowd;
}

HonestCrowd testers(int days, RandomStream& random)
{
    HonestCrowd crowd{.name = std::string(HonestCrowd::testers), .accounts = 40, .reviewsElsewhere = 10};
    for (int product = 0; product < 16; ++product) {
        crowd.products.push_back({product, 60 + random.below(days - 150)});
        for (int account = 0; account < crowd.accounts; ++account)
            if (random.chance(0.45))
                crowd.reviews.push_back(
                    {account, product, crowd.products.back().launchDay + random.below(21)});
    }
    return crowd;
}

} // namespace

std::vector<HonestCrowd> makeHonestCrowds(int days, RandomStream& random)
{
    std::vector crowds{fans(random), series(days, random), baskets(days, random), testers(days, random)};
    for (HonestCrowd& crowd : crowds)
        std::erase_if(crowd.reviews, [&](const HonestCrowd::Review& review) { return review.day >= days; });
    return crowds;
}

} // namespace lockstep
