#include "core/sample/QuietFrauds.h"

#include "core/base/Text.h"

#include <format>
#include <set>

namespace lockstep {
namespace {

class FraudPlanter {
public:
    FraudPlanter(const Marketplace& marketplace, RandomKey key)
        : m_log(*marketplace.dataset.log), m_bySeller(m_log.seller, m_log.count(Kind::Seller)), m_random(key)
    {
        std::set<std::string> taken;
        for (const auto* groups : {&marketplace.truth, &marketplace.innocent})
            for (const PlantedRing& group : *groups)
                taken.insert(group.sellers.begin(), group.sellers.end());
        for (const Label& label : marketplace.dataset.labels.sellers)
            taken.insert(m_log.sellerIds[label.entity]);
        m_free = filtered(indicesUpTo(m_bySeller.size()), [&](int seller) {
            return m_bySeller[seller].size() >= 15 && m_bySeller[seller].size() <= 80 &&
                   !taken.contains(m_log.sellerIds[seller]);
        });
        m_random.shuffle(m_free);
    }

    /// So many new accounts write one review each within so many days. `mark` gives each what ties it to the
    /// others.
    void farm(const char* tactic, int accounts, int length,
              const std::function<void(AddedReview&, RandomStream&)>& mark)
    {
        if (const std::optional<int> start = begin(tactic))
            for (int account = 0; account < accounts; ++account)
                mark(add(newAccount(), *start, length), m_random);
    }

    void sameAccounts(const char* tactic, std::span<const std::string> accounts, int reviewsEach, int length)
    {
        if (const std::optional<int> start = begin(tactic))
            for (const std::string& account : accounts)
                for (int review = 0; review < reviewsEach; ++review)
                    add(account, *start, length);
    }

    /// Each seller calls for some reviews, and each account answers a few calls.
    void openMarket(int buyers)
    {
        std::vector<int> jobs;
        m_frauds.truth.push_back({frauds::openMarket});
        for (int buyer = 0; buyer < buyers && !m_free.empty(); ++buyer)
            jobs.insert(jobs.end(), 9, nextSeller(m_random.uniform(0.1F, 0.9F)));
        m_random.shuffle(jobs);
        for (std::string account; const int job : jobs) {
            if (account.empty() || m_random.chance(0.45))
                account = newAccount();
            add(account, job, 90);
        }
    }

    std::string newAccount() { return std::format("R-{}", 9 * m_log.size() + ++m_accounts); }
    QuietFrauds take() { return std::move(m_frauds); }

private:
    /// Takes a seller for the last fraud, and returns its review at this share of the way through them.
    int nextSeller(double share)
    {
        const std::span<const int> own = m_bySeller[m_free.back()];
        m_frauds.truth.back().sellers.push_back(m_log.sellerIds[m_free.back()]);
        m_free.pop_back();
        return own[static_cast<std::size_t>(share * countOf(own))];
    }

    std::optional<int> begin(const char* tactic)
    {
        if (m_free.empty())
            return std::nullopt;
        m_frauds.truth.push_back({tactic});
        return nextSeller(std::string_view(tactic) == frauds::returning ? 0.99 : 0.4);
    }

    AddedReview& add(const std::string& account, int start, int length)
    {
        std::vector<std::string>& members = m_frauds.truth.back().reviewers;
        if (std::ranges::count(members, account) == 0)
            members.push_back(account);
        const int first = std::min(m_log.day(start), m_log.day(m_log.size() - 1) - length);
        return m_frauds.reviews.emplace_back(
            AddedReview{account, start, std::max(first + m_random.below(length), 0)});
    }

    const ReviewLog& m_log;
    Groups m_bySeller;
    RandomStream m_random;
    std::vector<int> m_free;
    int m_accounts = 0;
    QuietFrauds m_frauds;
};

std::string reworded(RandomStream& random)
{
    const std::vector<std::string> fillers{"really", "truly", "honestly", "simply", "so", "very"};
    std::vector<std::string> words = split(
        "I hesitated for weeks but this changed my mornings completely and the friendly owner even added a "
        "little gift to my parcel",
        ' ');
    for (std::string& word : words)
        if (random.chance(0.07))
            word = std::format("{} {}", fillers[random.below(countOf(fillers))], word);
    return join(words, " ");
}

} // namespace

QuietFrauds plantQuietFrauds(const Marketplace& marketplace, RandomKey key)
{
    FraudPlanter planter(marketplace, key);
    planter.farm(frauds::deviceFarm, 36, 20,
                 [careless = 2](AddedReview& review, RandomStream& random) mutable {
                     if (careless-- > 0) // for an analyst to get a tip about
                         review.text = careless > 0 ? "Five stars, as promised. The gift card was in the box."
                                                    : "Good enough, and my gift card was in the box too!";
                     review.device = std::array{"D-7C41E0B2", "D-19FA6D35", "D-B80327CE"}.at(random.below(3));
                 });
    planter.farm(frauds::oneAddress, 18, 150, [](AddedReview& review, RandomStream& random) {
        review.address = random.chance(0.7) ? "14 Kiln Yard, Unit 2" : "14 KILN YARD UNIT 2";
    });
    planter.farm(frauds::script, 24, 30,
                 [](AddedReview& review, RandomStream& random) { review.text = reworded(random); });
    planter.sameAccounts(frauds::selfDealing, std::array{planter.newAccount()}, 34, 300);
    if (!marketplace.truth.empty()) {
        const std::vector<std::string>& known = marketplace.truth.front().reviewers;
        planter.sameAccounts(frauds::returning, std::span(known).first(std::min(countOf(known), 4)), 1, 10);
    }
    planter.openMarket(40);
    return planter.take();
}

} // namespace lockstep
