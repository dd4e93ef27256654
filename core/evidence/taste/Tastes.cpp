#include "core/evidence/taste/Tastes.h"

#include <cmath>
#include <functional>
#include <tuple>

namespace lockstep {
namespace {

/// The gaps start from so many made-up pairs that lie far apart, so that one chance pair makes no habit.
constexpr double priorGaps = 5;
constexpr double trustedShare = 1.0 / 3;
constexpr double mostHiddenShare = 0.95;
/// An account with more other visits than this has no more say than one with so many, or the few who review
/// everything would speak for all.
constexpr double mostVotes = 8;

} // namespace

double Tastes::Tally::atLeast(double deviations) const
{
    return expected > 0 ? std::max(0.0, seen - deviations * std::sqrt(dispersion * seen)) / expected : 0;
}

double Tastes::Tally::drawnTowards(double prior) const
{
    return std::max((seen + dispersion) / (expected + dispersion / prior), atLeast(1));
}

/// An outsider's first visit to one of the products.
struct Tastes::Sighting {
    int account = 0;
    int place = 0;
    int day = 0;
    double say = 0; ///< in the lifts, from 0 to 1
};

Tastes::Tastes(const Habits& habits, const Candidate& candidate)
{
    for (const Candidate::Window& window : candidate.windows)
        m_products.push_back(Activity::productOf(window.track));
    sortUnique(m_products);
    m_pairs.resize(area(countOf(m_products), countOf(m_products)));
    m_votes = m_pairs;
    m_withAtLeast.resize(m_products.size());

    const std::vector<Sighting> sightings = findOutsiders(habits, candidate);
    countPairs(sightings);
    for (const bool bySay : {false, true})
        expectPairs(habits.chance(), sightings, bySay);
    estimateLifts(habits);
}

int Tastes::withAtLeast(int products) const
{
    return products <= countOf(m_products) ? m_withAtLeast[products - 1] : 0;
}

std::vector<Tastes::Sighting> Tastes::findOutsiders(const Habits& habits, const Candidate& candidate)
{
    const Activity& activity = habits.activity();
    const std::vector<int> members = candidate.accounts();
    const bool isDeep = candidate.isDeep();
    std::vector<Sighting> sightings;
    for (const auto& [track, slot] : candidate.windows) {
        const int product = Activity::productOf(track);
        const int place = countOf(m_audiences);
        if (place == countOf(m_products) || m_products[place] != product)
            continue; // a second window on one product
        // A lasting taste shows outside a campaign too, and the crowd within it may be a ring's cover.
        const bool doubtsCrowd =
            isDeep && activity.log().hasDates() && slot.lastDay - slot.firstDay < campaignDays;
        double outsiders = 0;
        for (const Activity::Visit& visit : activity.visitsTo(product)) {
            if (!habits.isWitness(visit.account) || std::ranges::binary_search(members, visit.account))
                continue;
            ++outsiders;
            const bool isDoubted = doubtsCrowd && Period{slot.firstDay, slot.lastDay}.contains(visit.day);
            const double others = std::max(1, countOf(activity.visitsBy(visit.account)) - 1);
            sightings.push_back(
                {visit.account, place, visit.day, isDoubted ? 0 : std::min(1.0, mostVotes / others)});
        }
        const double inside = 1.0 * slot.reviews / countOf(activity.visitsOn(track));
        m_audiences.push_back(
            {activity.sellerOf(product), outsiders / countOf(activity.visitsTo(product)),
             habits.isEarly(product, slot.firstDay) ? Habits::earlyShareOfFans(inside) : inside});
    }
    std::ranges::sort(sightings, {},
                      [](const Sighting& one) { return std::tie(one.account, one.place, one.day); });
    const auto repeats = std::ranges::unique(
        sightings, {}, [](const Sighting& one) { return std::pair(one.account, one.place); });
    sightings.erase(repeats.begin(), repeats.end());
    return sightings;
}

void Tastes::countPairs(const std::vector<Sighting>& sightings)
{
    std::array<std::vector<double>, 2> gaps;
    gaps.fill(std::vector<double>(Gaps::longest + 1));
    std::array<double, 2> totals{};
    std::array<double, 2> squares{};
    forEachRun(sightings, std::mem_fn(&Sighting::account), [&](std::span<const Sighting> own) {
        for (int& count : std::span(m_withAtLeast).first(own.size()))
            ++count;
        std::array<double, 2> votes{};
        for (int index = 1; index < countOf(own); ++index) {
            const Sighting& one = own[index];
            for (const Sighting& other : own.first(index)) {
                const double vote = std::min(one.say, other.say);
                ++m_pairs[indexOf(one.place, other.place)].seen;
                m_votes[indexOf(one.place, other.place)].seen += vote;
                votes[poolOf(one.place, other.place)] += vote;
                if (const int gap = std::abs(one.day - other.day); gap <= Gaps::longest)
                    gaps[poolOf(one.place, other.place)][gap] += vote;
            }
        }
        for (const int pool : {0, 1}) {
            totals[pool] += votes[pool];
            squares[pool] += votes[pool] * votes[pool];
        }
    });
    for (const int pool : {0, 1}) {
        m_dispersions[pool] = squares[pool] > totals[pool] ? squares[pool] / totals[pool] : 1;
        m_gaps[pool] = Gaps(std::move(gaps[pool]), totals[pool] + priorGaps * m_dispersions[pool]);
    }
}

/// Each other visit by a reviewer of the one product could have gone to the other, and the other way round.
void Tastes::expectPairs(const ChanceModel& chance, const std::vector<Sighting>& sightings, bool bySay)
{
    std::vector<ChanceModel::Profile> visits(m_products.size(), chance.emptyProfile());
    std::vector<ChanceModel::Profile> otherVisits = visits;
    for (const auto& [account, place, day, say] : sightings) {
        const double weight = bySay ? say : 1;
        visits[place][chance.quarterOf(day)] += weight > 0 ? 1 : 0;
        chance.addVisitsOf(account, otherVisits[place], weight);
        otherVisits[place][chance.quarterOf(day)] -= weight;
    }
    for (int other = 0; other < countOf(m_products); ++other) {
        const ChanceModel::Profile hitting = chance.chanceOfHitting(std::move(visits[other]));
        for (int one = 0; one < countOf(m_products); ++one)
            (bySay ? m_votes : m_pairs)[indexOf(one, other)].expected +=
                std::max(0.0,
                         std::inner_product(hitting.begin(), hitting.end(), otherVisits[one].begin(), 0.0)) /
                2;
    }
}

void Tastes::estimateLifts(const Habits& habits)
{
    const auto usualLift = [&](int one, int other) {
        return poolOf(one, other) == 1 ? habits.loyaltyLift(m_audiences[one].seller) : 1;
    };
    std::array pools{Tally{.dispersion = m_dispersions[0]}, Tally{.dispersion = m_dispersions[1]}};
    for (int one = 0; one < countOf(m_products); ++one) {
        for (int other = 0; other < one; ++other) {
            pools[poolOf(one, other)].seen += m_votes[indexOf(one, other)].seen;
            pools[poolOf(one, other)].expected +=
                m_votes[indexOf(one, other)].expected * usualLift(one, other);
        }
    }
    m_lifts.resize(m_pairs.size());
    for (int one = 0; one < countOf(m_products); ++one) {
        for (int other = 0; other < one; ++other) {
            const Tally& pool = pools[poolOf(one, other)];
            const Tally& own = m_votes[indexOf(one, other)];
            const double shown = own.drawnTowards(usualLift(one, other) * pool.drawnTowards(1)) - 1;
            const double clearlyShown = std::max(
                0.0, std::min(shown, std::max(own.atLeast(2), usualLift(one, other) * pool.atLeast(2)) - 1));
            const double hidden =
                std::min(mostHiddenShare, m_audiences[one].inSlot * m_audiences[other].inSlot);
            const double trust =
                std::sqrt(m_audiences[one].outsiders * m_audiences[other].outsiders) / trustedShare;
            m_lifts[indexOf(one, other)] =
                1 + std::min(1.0, trust) * (shown + clearlyShown * hidden / (1 - hidden));
        }
    }
}

} // namespace lockstep
