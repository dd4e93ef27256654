#include "core/evidence/timing/Growth.h"

#include "core/base/LikelihoodRatio.h"
#include "core/base/Parallel.h"
#include "core/base/Random.h"

#include <bit>
#include <functional>

namespace lockstep {
namespace {

constexpr int mostRounds = 12;
constexpr int fewestHitsPerSlot = 3;
constexpr int admissionPasses = 3;
constexpr double lowestRate = 0.25;

/// The visits to some slots by accounts that are no members.
struct Outsiders {
    double hits = 0;
    double expected = 0;

    void add(double moreHits, double moreExpected)
    {
        hits += moreHits;
        expected += moreExpected;
    }
    /// How often they get in, against chance. The floor keeps two stray reviews from making a member.
    double rate() const { return expected > hits ? std::max(lowestRate, hits / expected) : 1; }
    double evidence() const { return poissonLogRatioBelow(hits, expected); }
};

int quarterOf(const Slot& slot, const ChanceModel& chance)
{
    return chance.quarterOf(std::midpoint(slot.firstDay, slot.lastDay));
}

/// 0 if there are none.
/// The hits of the account that wrote the median hit, among those whose evidence pays the cost.
int typicalHits(std::span<const Member> accounts, double cost)
{
    std::vector<int> hits;
    for (const Member& account : accounts)
        if (account.evidence > cost)
            hits.insert(hits.end(), account.hits, account.hits);
    return medianOf(std::move(hits));
}

/// Takes from the outsiders the accounts that are likelier to be members, by more than the cost. The fuller
/// the slots are of members, the less often others get in and the more a hit says, so it takes a few passes.
/// Far fewer hits than a typical member's speak against an account.
std::vector<Member> admit(std::vector<Member> undecided, double cost, Outsiders& outsiders)
{
    const int typical = typicalHits(undecided, cost);
    std::vector<Member> members;
    for (int pass = 0; pass < admissionPasses; ++pass) {
        const double rate = outsiders.rate();
        std::erase_if(undecided, [&](const Member& account) {
            if (binomialLogRatio(account.hits, account.reviews, rate * account.expected) <=
                cost + std::min(cost, 2 * poissonLogRatioBelow(account.hits, typical)))
                return false;
            members.push_back(account);
            outsiders.add(-account.hits, -account.expected);
            return true;
        });
    }
    std::ranges::sort(members, {}, &Member::reviewer);
    return members;
}

/// The accounts with at least so many visits to the windows, in order. Every visit is added to the
/// outsiders'.
std::vector<Member> visitorsOf(std::span<const Candidate::Window> windows, const Activity& activity,
                               const ChanceModel& chance, int fewestHits, Outsiders& outsiders)
{
    std::vector<int> visitors;
    ChanceModel::Profile marked = chance.emptyProfile();
    for (const auto& [track, slot] : windows) {
        const auto visits = activity.visitsOn(track, slot.firstDay, slot.lastDay);
        marked[quarterOf(slot, chance)] += countOf(visits);
        outsiders.add(countOf(visits), countOf(visits));
        for (const Activity::Visit& visit : visits)
            if (countOf(activity.visitsBy(visit.account)) >= fewestHits)
                visitors.push_back(visit.account);
    }
    std::ranges::sort(visitors);

    const ChanceModel::Profile hitting = chance.chanceOfHitting(std::move(marked));
    std::vector<Member> accounts;
    forEachRun(visitors, std::identity(), [&](std::span<const int> run) {
        if (countOf(run) < fewestHits)
            return;
        Member member{.reviewer = run.front(),
                      .hits = countOf(run),
                      .reviews = countOf(activity.visitsBy(run.front())),
                      .expected = chance.expectedHits(run.front(), hitting)};
        member.evidence = binomialLogRatio(member.hits, member.reviews, member.expected);
        accounts.push_back(member);
    });
    return accounts;
}

double evidenceOf(std::span<const Member> members, const Outsiders& outsiders)
{
    double evidence = outsiders.evidence();
    for (const Member& member : members)
        evidence += member.evidence;
    return evidence;
}

/// What splits are decided by. Without the spread, cutting off a best-seller's slot would always seem to pay.
double worthOf(const Candidate& candidate)
{
    return std::max(candidate.score + candidate.evidenceOfSpread(), 0.0);
}

/// In each of two groups, an account's hits in the other count as misses. This is what it regains when its
/// visits are sorted three ways at once: into the one group, the other, or neither.
double regainedBy(const Member& one, const Member& other)
{
    const auto term = [](double seen, double expected) {
        return seen > 0 ? seen * std::log(seen / expected) : 0;
    };
    const double rest = one.reviews - one.expected - other.expected;
    if (rest <= 0)
        return 0;
    return term(one.hits, one.expected) + term(other.hits, other.expected) +
           term(one.reviews - one.hits - other.hits, rest) - one.evidence - other.evidence;
}

bool isMember(const Candidate& candidate, int account)
{
    return std::ranges::binary_search(candidate.members, account, {}, &Member::reviewer);
}

} // namespace

std::vector<int> Candidate::accounts() const
{
    std::vector<int> result;
    result.reserve(members.size());
    for (const Member& member : members)
        result.push_back(member.reviewer);
    return result;
}

bool Candidate::isDrip() const
{
    const auto isLong = [](const Window& window) {
        return window.slot.lastDay - window.slot.firstDay >= campaignDays;
    };
    return 2 * std::ranges::count_if(windows, isLong) >= std::ssize(windows);
}

bool Candidate::isDeep() const
{
    std::vector<int> hits(members.size());
    std::ranges::transform(members, hits.begin(), &Member::hits);
    std::ranges::sort(hits);
    return !hits.empty() && hits[hits.size() / 4] >= std::max(4.0, 0.7 * hits[hits.size() / 2]);
}

double Candidate::evidenceOfSpread() const
{
    double hits = 0;
    double expected = 0;
    double evidence = 0;
    for (const auto& [track, slot] : windows) {
        hits += slot.hits;
        expected += slot.expected;
        evidence += slot.hits * std::log(slot.hits / slot.expected) - 0.5 * std::log(slot.hits);
    }
    return windows.empty() ? 0 : std::max(0.0, evidence - hits * std::log(hits / expected));
}

Growth::Growth(const Activity& activity, const ChanceModel& chance, int windowDays)
    : m_activity(activity),
      m_chance(chance),
      m_windowDays(windowDays),
      m_windowCost(std::log(countOf(activity.visits())))
{
    for (int account = 0; account < activity.accountCount(); ++account) {
        m_possibleMembers += activity.visitsBy(account).size() > 1 ? 1 : 0;
        ++m_byBusyness[std::bit_width(activity.visitsBy(account).size())];
    }
}

/// `hits` are visits to one track, in order.
Candidate::Window Growth::bestWindow(std::span<const int> hits, const ChanceModel::Profile& share) const
{
    struct Day {
        int day = 0;
        int hitsBefore = 0;
        int hitsThrough = 0;
        std::span<const Activity::Visit> visits;
    };
    const int track = m_activity.visits()[hits.front()].track;
    std::vector<Day> days;
    for (int hit = 0; hit < countOf(hits); ++hit) {
        const int day = m_activity.visits()[hits[hit]].day;
        if (days.empty() || days.back().day != day)
            days.push_back({day, hit, 0, m_activity.visitsOn(track, day, day)});
        days.back().hitsThrough = hit + 1;
    }

    Slot best;
    for (auto first = days.begin(); first != days.end(); ++first) {
        for (auto last = first; last != days.end() && last->day - first->day < m_windowDays; ++last) {
            Slot slot{
                .firstDay = first->day, .lastDay = last->day, .hits = last->hitsThrough - first->hitsBefore};
            slot.reviews =
                static_cast<int>(last->visits.data() - first->visits.data()) + countOf(last->visits);
            slot.expected = slot.reviews * share[quarterOf(slot, m_chance)];
            slot.evidence = slot.hits > 1 ? binomialLogRatio(slot.hits, slot.reviews, slot.expected) : 0;
            if (slot.evidence > best.evidence)
                best = slot;
        }
    }
    return {track, best};
}

Growth::Windows Growth::chooseWindows(std::span<const int> accounts, int fewestHits, double leastEvidence,
                                      std::optional<Polarity> wanted) const
{
    std::vector<int> visits;
    for (const int account : accounts)
        std::ranges::copy(m_activity.visitsBy(account), std::back_inserter(visits));
    std::ranges::sort(visits);

    const ChanceModel::Profile share = m_chance.shareOf(accounts);
    Windows windows;
    double praiseLead = 0;
    const auto trackOf = [&](int visit) { return m_activity.visits()[visit].track; };
    forEachRun(visits, trackOf, [&](std::span<const int> hits) {
        const Polarity polarity = Activity::polarityOf(trackOf(hits.front()));
        if (countOf(hits) < fewestHits || polarity == Polarity::Neutral ||
            polarity != wanted.value_or(polarity))
            return;
        const Candidate::Window window = bestWindow(hits, share);
        if (window.slot.hits < fewestHits || window.slot.evidence < leastEvidence)
            return;
        windows.push_back(window);
        praiseLead += polarity == Polarity::Praise ? window.slot.evidence : -window.slot.evidence;
    });

    const Polarity stronger = praiseLead >= 0 ? Polarity::Praise : Polarity::Attack;
    std::erase_if(windows, [&](const Candidate::Window& window) {
        return Activity::polarityOf(window.track) != stronger;
    });
    return windows;
}

double Growth::accountCost(int members) const
{
    return std::log(std::max(1.0, 1.0 * m_possibleMembers / members));
}

double Growth::savingByBusyness(const Candidate& candidate) const
{
    std::array<int, 32> members{};
    for (const Member& member : candidate.members)
        ++members[std::bit_width(static_cast<unsigned>(member.reviews))];
    const int all = countOf(candidate.members);
    double saving = logChoose(std::max(m_possibleMembers, all), all);
    for (int power = 0; power < countOf(members); ++power)
        saving -= logChoose(m_byBusyness[power], members[power]) + std::log1p(members[power]);
    return std::max(0.0, saving);
}

double Growth::costOfNaming(const Candidate& candidate) const
{
    const int members = countOf(candidate.members);
    return logChoose(std::max(m_possibleMembers, members), members) +
           m_windowCost * countOf(candidate.windows);
}

Candidate Growth::chooseMembers(Windows windows, int expectedCount) const
{
    Outsiders outsiders;
    std::vector<Member> repeaters = visitorsOf(windows, m_activity, m_chance, 2, outsiders);
    Candidate candidate{admit(std::move(repeaters), accountCost(expectedCount), outsiders),
                        std::move(windows)};
    candidate.score = evidenceOf(candidate.members, outsiders) - costOfNaming(candidate);
    return candidate;
}

void Growth::countHits(std::span<const int> accounts, Windows& windows) const
{
    const ChanceModel::Profile share = m_chance.shareOf(accounts);
    for (auto& [track, slot] : windows) {
        const auto visits = m_activity.visitsOn(track, slot.firstDay, slot.lastDay);
        slot.reviews = countOf(visits);
        slot.hits = static_cast<int>(std::ranges::count_if(visits, [&](const Activity::Visit& visit) {
            return std::ranges::binary_search(accounts, visit.account);
        }));
        slot.expected = slot.reviews * share[quarterOf(slot, m_chance)];
        slot.evidence = binomialLogRatio(slot.hits, slot.reviews, slot.expected);
    }
}

Candidate Growth::settle(Windows windows, int expectedCount) const
{
    Candidate candidate = chooseMembers(std::move(windows), expectedCount);
    countHits(candidate.accounts(), candidate.windows);
    // A few of a ring's accounts can meet on an honest product, as when they write camouflage. So a slot with
    // far fewer hits than the typical one needs up to twice the evidence.
    std::vector<int> hits;
    for (const auto& [track, slot] : candidate.windows)
        hits.insert(hits.end(), slot.hits, slot.hits);
    const int typical = medianOf(std::move(hits));
    const auto isStray = [&](const Candidate::Window& window) {
        const double doubt = std::min(m_windowCost, 2 * poissonLogRatioBelow(window.slot.hits, typical));
        return window.slot.hits < fewestHitsPerSlot ||
               (doubt > m_windowCost / 2 && window.slot.evidence < m_windowCost + doubt);
    };
    if (std::erase_if(candidate.windows, isStray) > 0)
        return settle(std::move(candidate.windows), expectedCount);
    return candidate;
}

Candidate Growth::recount(std::span<const int> accounts, Windows windows) const
{
    countHits(accounts, windows);
    std::erase_if(windows, [](const auto& window) { return window.slot.hits < 2; });
    Outsiders outsiders;
    Candidate candidate{visitorsOf(windows, m_activity, m_chance, 1, outsiders), std::move(windows)};
    std::erase_if(candidate.members,
                  [&](const Member& one) { return !std::ranges::binary_search(accounts, one.reviewer); });
    for (const Member& member : candidate.members)
        outsiders.add(-member.hits, -member.expected);
    countHits(candidate.accounts(), candidate.windows);
    candidate.score = evidenceOf(candidate.members, outsiders) - costOfNaming(candidate);
    return candidate;
}

Candidate Growth::grow(std::vector<int> accounts, std::optional<Polarity> polarity) const
{
    // A seed holds a fraction of its ring, so the first rounds ask less of a slot and look a little around
    // it.
    constexpr int lenientRounds = 2;
    constexpr int paddingDays = 3;
    Windows windows;
    for (int round = 0; round < mostRounds; ++round) {
        const bool lenient = round < lenientRounds;
        windows = chooseWindows(accounts, round == 0 ? 2 : fewestHitsPerSlot,
                                m_windowCost * (lenient ? 0.5 : 1), polarity);
        Windows padded = windows;
        for (auto& [track, slot] : padded) {
            const auto visits =
                m_activity.visitsOn(track, slot.firstDay - paddingDays, slot.lastDay + paddingDays);
            slot.firstDay = visits.front().day;
            slot.lastDay = visits.back().day;
        }
        std::vector<int> next =
            chooseMembers(lenient ? std::move(padded) : windows, countOf(accounts)).accounts();
        if (next.empty())
            return {};
        if (!lenient && next == accounts)
            break;
        accounts = std::move(next);
    }
    return settle(std::move(windows), countOf(accounts));
}

std::vector<int> Growth::hitsOf(const Candidate& candidate) const
{
    std::vector<int> hits;
    for (const auto& [track, slot] : candidate.windows)
        for (const Activity::Visit& visit : m_activity.visitsOn(track, slot.firstDay, slot.lastDay))
            if (isMember(candidate, visit.account))
                hits.push_back(static_cast<int>(&visit - m_activity.visits().data()));
    return hits;
}

/// Parts the windows by the sign of the second eigenvector of the walk from window to member to window.
std::vector<bool> Growth::bisect(const Candidate& candidate) const
{
    std::vector<std::pair<int, int>> links; // window, member
    for (const int hit : hitsOf(candidate)) {
        const Activity::Visit& visit = m_activity.visits()[hit];
        links.emplace_back(
            std::ranges::lower_bound(candidate.windows, visit.track, {}, &Candidate::Window::track) -
                candidate.windows.begin(),
            std::ranges::lower_bound(candidate.members, visit.account, {}, &Member::reviewer) -
                candidate.members.begin());
    }

    std::vector<double> onWindows(candidate.windows.size());
    for (int window = 0; window < countOf(onWindows); ++window)
        onWindows[window] = RandomKey().uniform(window);
    for (int round = 0; round < 40; ++round) {
        std::vector<double> onMembers(candidate.members.size());
        for (const auto& [window, member] : links)
            onMembers[member] += onWindows[window] / candidate.members[member].hits;
        std::ranges::fill(onWindows, 0);
        double mean = 0;
        for (const auto& [window, member] : links) {
            onWindows[window] += onMembers[member] / candidate.windows[window].slot.hits;
            mean += onMembers[member] / countOf(links);
        }
        const double range = std::ranges::max(onWindows) - std::ranges::min(onWindows);
        for (double& value : onWindows)
            value = range > 0 ? (value - mean) / range : 0;
    }

    std::vector<bool> sides(onWindows.size());
    for (int window = 0; window < countOf(sides); ++window)
        sides[window] = onWindows[window] > 0;
    return sides;
}

Candidate Growth::withSharedWindows(const Candidate& part, const Candidate& other) const
{
    std::vector<int> own = part.accounts();
    std::erase_if(own, [&](int account) { return isMember(other, account); });
    Windows shared = chooseWindows(own, fewestHitsPerSlot, m_windowCost, {});
    std::erase_if(shared, [&](const Candidate::Window& window) {
        return !std::ranges::binary_search(other.windows, window.track, {}, &Candidate::Window::track);
    });
    if (shared.empty() || shared.size() == other.windows.size())
        return part;
    Windows windows;
    std::ranges::merge(part.windows, shared, std::back_inserter(windows), {}, &Candidate::Window::track,
                       &Candidate::Window::track);
    return settle(std::move(windows), countOf(part.members));
}

double Growth::worthApart(const Candidate& first, const Candidate& second) const
{
    double worth = worthOf(first) + worthOf(second);
    if (worthOf(first) == 0 || worthOf(second) == 0)
        return worth;
    std::array hits{hitsOf(first), hitsOf(second)};
    for (std::vector<int>& own : hits)
        std::ranges::sort(own);
    // A hit that both parts claim is evidence only once.
    if (const int shared = countShared(hits[0], hits[1]); shared > 0)
        return worth * (1 - 1.0 * shared / (countOf(hits[0]) + countOf(hits[1])));
    for (const Member& member : first.members)
        if (isMember(second, member.reviewer))
            worth += regainedBy(
                member, *std::ranges::lower_bound(second.members, member.reviewer, {}, &Member::reviewer));
    return worth;
}

std::vector<Candidate> Growth::split(Candidate candidate) const
{
    if (candidate.windows.size() < 4)
        return {std::move(candidate)};

    const std::vector<bool> sides = bisect(candidate);
    std::array<Windows, 2> halves;
    for (int window = 0; window < countOf(sides); ++window)
        halves[sides[window] ? 1 : 0].push_back(candidate.windows[window]);
    if (halves[0].empty() || halves[1].empty())
        return {std::move(candidate)};

    const int halfCount = blockCount(countOf(candidate.members), 2);
    const std::array apart{settle(std::move(halves[0]), halfCount), settle(std::move(halves[1]), halfCount)};
    Candidate first = withSharedWindows(apart[0], apart[1]);
    Candidate second = withSharedWindows(apart[1], apart[0]);
    if (worthApart(first, second) <= worthOf(candidate))
        return {std::move(candidate)};

    std::vector<Candidate> parts = split(std::move(first));
    std::ranges::move(split(std::move(second)), std::back_inserter(parts));
    return parts;
}

} // namespace lockstep
