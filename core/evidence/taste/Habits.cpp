#include "core/evidence/taste/Habits.h"

#include "core/base/Parallel.h"
#include "core/base/Random.h"

#include <functional>
#include <limits>

namespace lockstep {
namespace {

constexpr int mostVisitsOfAWitness = 400;
constexpr int launchDays = 30;
/// Each habit starts from so many made-up visits that show none of it.
constexpr double priorVisits = 20;
constexpr int accountsPerBlock = 8192;

struct Votes {
    double loyal = 0;
    double sellerVoters = 0;
    double early = 0;
    double earlyVoters = 0;
    double earlyVisits = 0;
    double visits = 0;

    Votes operator+(const Votes& more) const
    {
        return {loyal + more.loyal,
                sellerVoters + more.sellerVoters,
                early + more.early,
                earlyVoters + more.earlyVoters,
                earlyVisits + more.earlyVisits,
                visits + more.visits};
    }
};

} // namespace

Habits::Habits(const Activity& activity, const ChanceModel& chance, std::span<const int> suspects)
    : m_activity(activity),
      m_chance(chance),
      m_isWitness(activity.accountCount()),
      m_launchDays(activity.log().productIds.size(), std::numeric_limits<int>::max()),
      m_sellerVisits(activity.log().count(Kind::Seller))
{
    for (int account = 0; account < activity.accountCount(); ++account)
        m_isWitness[account] = countOf(activity.visitsBy(account)) <= mostVisitsOfAWitness;
    for (const int account : suspects)
        m_isWitness[account] = false;
    for (const Activity::Visit& visit : activity.visits()) {
        int& launch = m_launchDays[Activity::productOf(visit.track)];
        launch = std::min(launch, visit.day);
        ++m_sellerVisits[activity.sellerOf(Activity::productOf(visit.track))];
    }
    inParallel({[this] { learnGaps(); }, [this] { learn(); }});
}

/// Each visit has one vote, which it spreads over the same account's other visits.
void Habits::learn()
{
    const std::vector<Activity::Visit>& visits = m_activity.visits();
    std::vector<int> productCounts(m_sellerVisits.size());
    for (int product = 0; product < countOf(m_launchDays); ++product)
        ++productCounts[m_activity.sellerOf(product)];

    const Votes votes = parallelSum(m_activity.accountCount(), accountsPerBlock, [&](int begin, int end) {
        Votes own;
        std::vector<int> sellers;
        for (int account = begin; account < end; ++account) {
            if (!isWitness(account))
                continue;
            sellers.clear();
            double early = 0;
            for (const int visit : m_activity.visitsBy(account)) {
                const int product = Activity::productOf(visits[visit].track);
                early += isEarly(product, visits[visit].day) ? 1 : 0;
                if (productCounts[m_activity.sellerOf(product)] > 1)
                    sellers.push_back(m_activity.sellerOf(product));
            }
            const double others = countOf(m_activity.visitsBy(account)) - 1;
            own.earlyVisits += early;
            own.visits += others + 1;
            if (others < 1)
                continue;
            own.early += early * (early - 1) / others;
            own.earlyVoters += early;
            std::ranges::sort(sellers);
            forEachRun(sellers, std::identity(), [&](std::span<const int> same) {
                const double byChance = 1.0 * m_sellerVisits[same.front()] / countOf(visits);
                own.loyal += countOf(same) / (others + 1) * ((countOf(same) - 1) / others - byChance);
                own.sellerVoters += countOf(same) / (others + 1);
            });
        }
        return own;
    });
    m_loyalty = std::max(0.0, votes.loyal / (votes.sellerVoters + priorVisits));
    if (const double share = votes.earlyVisits / votes.visits; share > 0)
        m_earlyLift =
            std::max(1.0, (votes.early + priorVisits * share) / (votes.earlyVoters + priorVisits) / share);
}

/// Each visit votes for its gap to another of the account's, drawn at random.
void Habits::learnGaps()
{
    std::vector<double> counts(Gaps::longest + 1);
    double total = priorVisits;
    for (int account = 0; account < m_activity.accountCount(); ++account) {
        const std::span<const int> own = m_activity.visitsBy(account);
        if (!isWitness(account) || own.size() < 2)
            continue;
        for (int index = 0; index < countOf(own); ++index) {
            const int other = (index + 1 + RandomKey(account).below(index, countOf(own) - 1)) % countOf(own);
            const int gap =
                std::abs(m_activity.visits()[own[index]].day - m_activity.visits()[own[other]].day);
            if (gap <= Gaps::longest)
                ++counts[gap];
        }
        total += countOf(own);
    }
    m_gaps = Gaps(std::move(counts), total);
}

double Habits::loyaltyLift(int seller) const
{
    return 1 + m_loyalty * countOf(m_activity.visits()) / std::max(1, m_sellerVisits[seller]);
}

bool Habits::isEarly(int product, int day) const
{
    const int launch = m_launchDays[product];
    return !hidesLaunches(launch) && day - launch < launchDays;
}

bool Habits::hidesLaunches(int day) const
{
    return day - m_activity.log().day(0) < launchDays;
}

} // namespace lockstep
