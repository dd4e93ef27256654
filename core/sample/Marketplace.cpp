#include "core/sample/Marketplace.h"

#include "core/base/Random.h"
#include "core/log/ReviewLogBuilder.h"
#include "core/sample/HonestCrowds.h"

#include <format>
#include <set>
#include <unordered_set>

namespace lockstep {
namespace {

constexpr int firstDay = 19'723; // 2024-01-01
constexpr int days = 731;
constexpr int categories = 12;
constexpr int leastForInnocentPatterns = 30'000;

class WeightedChoice {
public:
    void add(int item, double weight)
    {
        m_items.push_back(item);
        m_totals.push_back(weight + (m_totals.empty() ? 0 : m_totals.back()));
    }
    int draw(RandomStream& random) const
    {
        return m_items[std::ranges::lower_bound(m_totals, random.uniform() * m_totals.back()) -
                       m_totals.begin()];
    }

private:
    std::vector<int> m_items;
    std::vector<double> m_totals;
};

/// Steady growth, busier weekends, a summer sale and the run-up to Christmas.
double busyness(int day)
{
    const auto bump = [&](double centre, double width) {
        return std::exp(-std::pow((day % 366 - centre) / width, 2));
    };
    return (1 + 0.4 * day / days) * (day % 7 >= 5 ? 1.15 : 1) *
           (1 + 0.6 * bump(195, 7) + 1.1 * bump(340, 20));
}

class Generator {
public:
    explicit Generator(const MarketplaceOptions& options)
        : m_options(options), m_random(RandomKey(options.seed).fork("marketplace"))
    {
        for (int day = 0; day < days; ++day)
            m_days.add(day, busyness(day));
        makeProducts();
        m_accountCount = std::max(40, options.reviews * 2 / 5);
        for (int account = 0; account < m_accountCount; ++account)
            m_accountsByTaste[account % categories].add(
                account, std::min(60.0, std::exp(m_random.exponential() / 1.5)));
    }

    Marketplace generate()
    {
        const bool areChosen = !m_options.tactics.empty();
        const std::vector<Tactic> tactics = areChosen ? m_options.tactics : standardTactics();
        const int wanted = areChosen ? countOf(tactics) : std::clamp(m_options.reviews / 7'500, 1, 200);
        for (int ring = 0; m_options.withRings && ring < wanted; ++ring)
            plant(tactics[ring % tactics.size()]);
        if (m_options.reviews >= leastForInnocentPatterns) {
            addWarning();
            chooseTwins();
            for (int round = 0; round < std::clamp(m_options.reviews / 60'000, 1, 50); ++round)
                for (const HonestCrowd& crowd : makeHonestCrowds(days, m_random))
                    addCrowd(crowd);
        }
        while (countOf(m_reviews) < m_options.reviews)
            addHonestReview();
        return finish();
    }

private:
    struct Product {
        int seller = 0;
        int launchDay = 0; ///< negative if it was on sale from the start
        int saleDay = -1;
        double quality = 0;
        int twin = -1; ///< another listing that shows its reviews
    };
    struct Review {
        int account = 0;
        int product = 0;
        int stars = 0;
        int day = 0;
    };
    struct Planted {
        Tactic tactic;
        int start = 0;
        std::vector<int> accounts;
        std::vector<int> products;
    };

    void makeProducts()
    {
        m_sellerCount = std::max(25, m_options.reviews / 55);
        for (int seller = 0; seller < m_sellerCount; ++seller) {
            const int count = std::min(15, static_cast<int>(std::exp(m_random.exponential() / 1.3)));
            for (int i = 0; i < count; ++i) {
                m_popularity.add(countOf(m_products), std::exp(1.2 * m_random.normal()));
                m_products.push_back({.seller = seller,
                                      .launchDay = m_random.chance(0.65) ? -1 : m_random.below(days - 90),
                                      .saleDay = m_random.chance(0.08) ? m_random.below(days - 10) : -1,
                                      .quality = 4.5 + 0.5 * m_random.normal()});
            }
        }
    }

    /// Nobody reviews a product twice.
    void add(const Review& review)
    {
        if (m_written.insert((std::int64_t{review.account} << 32U) + review.product).second)
            m_reviews.push_back(review);
    }

    int honestStars(int product)
    {
        if (m_random.chance(0.06))
            return 1;
        return std::clamp(
            static_cast<int>(std::lround(m_products[product].quality + 1.1 * m_random.normal())), 1, 5);
    }

    void addHonestReview()
    {
        const int index = m_popularity.draw(m_random);
        const Product& product = m_products[index];
        int day = m_days.draw(m_random);
        if (product.launchDay >= 0 && m_random.chance(0.15))
            day = std::min(days - 1, product.launchDay + static_cast<int>(14 * m_random.exponential()));
        else if (product.saleDay >= 0 && m_random.chance(0.25))
            day = product.saleDay + m_random.below(10);
        const int taste = m_random.chance(0.6) ? product.seller % categories : m_random.below(categories);
        if (day < product.launchDay)
            return;
        const Review review{m_accountsByTaste[taste].draw(m_random), index, honestStars(index), day};
        add(review);
        if (product.twin >= 0 && countOf(m_reviews) < m_options.reviews)
            add({review.account, product.twin, review.stars, day});
    }

    void addOrdinaryReview(int account, int day)
    {
        if (const int product = m_popularity.draw(m_random); day >= m_products[product].launchDay)
            add({account, product, honestStars(product), day});
    }

    int honestAccount() { return m_accountsByTaste[m_random.below(categories)].draw(m_random); }

    /// Honest customers of the first ring's sellers, who all complain at once when the goods turn out bad.
    void addWarning()
    {
        if (m_planted.empty() || m_planted.front().tactic.attack)
            return;
        const Planted& ring = m_planted.front();
        const int start = std::min(ring.start + ring.tactic.staggerDays + 40, days - 10);
        for (int customer = 0; customer < 18; ++customer) {
            const int account = honestAccount();
            for (const int product : std::span(ring.products).first(std::min(countOf(ring.products), 5)))
                if (m_random.chance(0.8))
                    add({account, product, 1, start + m_random.below(10)});
        }
    }

    /// A few honest sellers' first two products are sizes of one item.
    void chooseTwins()
    {
        int wanted = m_options.reviews / 15'000;
        for (int first = 0; wanted > 0 && first + 1 < countOf(m_products); ++first) {
            if (m_products[first].seller != m_products[first + 1].seller ||
                !m_usedSellers.insert(m_products[first].seller).second)
                continue;
            m_products[first].twin = first + 1;
            m_products[first + 1].twin = first;
            m_products[first + 1].launchDay = m_products[first].launchDay;
            --wanted;
        }
    }

    /// Its products join the market after the rings are planted, so strangers review them and no ring does.
    void addCrowd(const HonestCrowd& crowd)
    {
        Planted planted{.tactic = {.name = crowd.name}};
        for (int account = 0; account < crowd.accounts; ++account)
            for (int left = m_random.below(crowd.reviewsElsewhere + 1); left > 0; --left)
                addOrdinaryReview(m_accountCount + account, m_days.draw(m_random));
        for (const auto& [seller, launchDay] : crowd.products) {
            planted.products.push_back(countOf(m_products));
            m_popularity.add(countOf(m_products), 0.5);
            m_products.push_back({.seller = m_sellerCount + seller, .launchDay = launchDay, .quality = 4.4});
        }
        for (const auto& [account, product, day] : crowd.reviews) {
            planted.accounts.push_back(m_accountCount + account);
            add({planted.accounts.back(), planted.products[product], honestStars(planted.products[product]),
                 day});
        }
        sortUnique(planted.accounts);
        m_accountCount += crowd.accounts;
        m_sellerCount = m_products.back().seller + 1;
        m_crowds.push_back(std::move(planted));
    }

    /// Some products of sellers that no other ring has to do with, if there are enough of those.
    std::vector<int> chooseTargets(int count, int startDay)
    {
        std::vector<int> targets;
        for (int attempt = 0; attempt < 1000 && countOf(targets) < count; ++attempt) {
            int product =
                m_random.chance(0.4) ? m_popularity.draw(m_random) : m_random.below(countOf(m_products));
            const int seller = m_products[product].seller;
            if (m_products[product].launchDay > startDay || !m_usedSellers.insert(seller).second)
                continue;
            const int last = std::min(countOf(m_products), product + std::min(3, count - countOf(targets)));
            for (; product < last && m_products[product].seller == seller; ++product)
                if (m_products[product].launchDay <= startDay)
                    targets.push_back(product);
        }
        return targets;
    }

    std::vector<int> chooseAccounts(const Tactic& tactic, const Planted* earlier)
    {
        std::vector<int> accounts;
        if (earlier != nullptr && tactic.sharing != Tactic::Sharing::Sellers) {
            accounts = earlier->accounts;
            const int kept =
                tactic.sharing == Tactic::Sharing::AllAccounts ? tactic.accounts : tactic.accounts / 3;
            accounts.resize(std::min(countOf(accounts), kept));
        }
        while (countOf(accounts) < tactic.accounts)
            accounts.push_back(tactic.hijacked ? honestAccount() : m_accountCount++);
        return accounts;
    }

    /// The places, among the ring's products, of those that one member reviews.
    std::vector<int> chooseJobs(const Tactic& tactic, int products)
    {
        std::vector<int> jobs = indicesUpTo(products);
        const auto wanted = std::ranges::count_if(jobs, [&](int) { return m_random.chance(tactic.density); });
        const int count =
            std::min(products, std::clamp(static_cast<int>(wanted), tactic.fewestJobs, tactic.mostJobs));
        if (tactic.relay)
            jobs.erase(jobs.begin(), jobs.begin() + m_random.below(products - count + 1));
        else
            m_random.shuffle(jobs);
        jobs.resize(count);
        return jobs;
    }

    void plant(const Tactic& tactic)
    {
        const double jobs = std::max<double>(tactic.fewestJobs, tactic.density * tactic.products);
        if (countOf(m_reviews) + tactic.accounts * (jobs * (1 + tactic.cover) + tactic.camouflage) >
            m_options.reviews / 3.0)
            return;
        const Planted* earlier =
            tactic.sharing == Tactic::Sharing::Nothing || m_planted.empty() ? nullptr : &m_planted.back();
        const int latest = days - 30 - tactic.staggerDays - tactic.windowDays;
        Planted ring{tactic,
                     earlier != nullptr ? std::min(earlier->start + 50, latest)
                                        : 60 + m_random.below(latest - 160),
                     chooseAccounts(tactic, earlier)};
        ring.products = earlier != nullptr && tactic.sharing == Tactic::Sharing::Sellers
                            ? earlier->products
                            : chooseTargets(tactic.products, ring.start);
        std::vector<int> openings(ring.products.size());
        for (int& opening : openings)
            opening = ring.start + m_random.below(tactic.staggerDays + 1);
        if (tactic.relay)
            std::ranges::sort(openings);

        for (const int account : ring.accounts) {
            for (const int job : chooseJobs(tactic, countOf(ring.products))) {
                const int product = ring.products[job];
                const int stars = m_random.chance(0.85) ? 5 : 4;
                add({account, product, tactic.attack ? 6 - stars : stars,
                     openings[job] + m_random.below(tactic.windowDays)});
                for (int i = 0; i < tactic.cover; ++i)
                    add({honestAccount(), product, honestStars(product),
                         openings[job] + m_random.below(tactic.windowDays)});
            }
            for (int i = 0; i < tactic.camouflage; ++i) {
                const int product = m_popularity.draw(m_random);
                const int day = std::clamp(ring.start + m_random.below(300) - 150,
                                           std::max(0, m_products[product].launchDay), days - 1);
                add({account, product, honestStars(product), day});
            }
        }
        sortUnique(ring.accounts);
        m_planted.push_back(std::move(ring));
    }

    /// Numbered in random order, so that an id gives nothing away.
    std::vector<std::string> makeIds(char letter, int count)
    {
        std::vector<std::string> ids;
        for (int number = 1; number <= count; ++number)
            ids.push_back(std::format("{}-{:0{}}", letter, number, std::to_string(count).size()));
        m_random.shuffle(ids);
        return ids;
    }

    Marketplace finish()
    {
        const auto accountIds = makeIds('R', m_accountCount);
        const auto productIds = makeIds('P', countOf(m_products));
        const auto sellerIds = makeIds('S', m_sellerCount);
        ReviewLogBuilder builder;
        for (const Review& review : m_reviews)
            builder.add({accountIds[review.account], productIds[review.product],
                         sellerIds[m_products[review.product].seller], static_cast<float>(review.stars),
                         m_options.withDates ? std::optional((firstDay + review.day) * secondsPerDay)
                                             : std::nullopt});

        Marketplace market{{std::make_shared<const ReviewLog>(builder.finish()),
                            {.name = "Sample marketplace", .madeUp = true}}};
        market.dataset.source.settings = {{"seed", std::to_string(m_options.seed)},
                                          {"reviews", std::to_string(m_options.reviews)},
                                          {"planted rings", std::to_string(m_planted.size())}};
        const auto named = [&](const Planted& group) {
            PlantedRing planted{group.tactic.name, group.tactic.attack, gather(accountIds, group.accounts),
                                gather(productIds, group.products)};
            for (const int product : group.products)
                planted.sellers.push_back(sellerIds[m_products[product].seller]);
            sortUnique(planted.sellers);
            return planted;
        };
        std::ranges::transform(m_crowds, std::back_inserter(market.innocent), named);
        std::set<std::string> abusive;
        for (const Planted& ring : m_planted) {
            PlantedRing planted = named(ring);
            if (!planted.attack)
                abusive.insert(planted.sellers.begin(), planted.sellers.end());
            market.truth.push_back(std::move(planted));
        }

        const ReviewLog& log = *market.dataset.log;
        for (int seller = 0; seller < log.count(Kind::Seller); ++seller)
            if (const bool isAbusive = abusive.contains(log.sellerIds[seller]);
                m_random.chance(isAbusive ? 0.65 : 0.4))
                market.dataset.labels.sellers.push_back({seller, isAbusive});
        splitLabels(market.dataset.labels.sellers, log.sellerIds);
        return market;
    }

    MarketplaceOptions m_options;
    RandomStream m_random;
    WeightedChoice m_days;
    WeightedChoice m_popularity;
    std::array<WeightedChoice, categories> m_accountsByTaste;
    std::vector<Product> m_products;
    int m_sellerCount = 0;
    int m_accountCount = 0;
    std::vector<Review> m_reviews;
    std::unordered_set<std::int64_t> m_written;
    std::set<int> m_usedSellers;
    std::vector<Planted> m_planted;
    std::vector<Planted> m_crowds;
};

} // namespace

Marketplace generateMarketplace(const MarketplaceOptions& options)
{
    return Generator(options).generate();
}

} // namespace lockstep
