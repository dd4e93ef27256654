#include "core/evidence/taste/TasteDiscount.h"

#include "core/base/LikelihoodRatio.h"
#include "core/base/Parallel.h"
#include "core/evidence/taste/Tastes.h"

#include <cmath>

namespace lockstep {
namespace {

/// So many made-up fans stop at each number of products, lest one who goes on be taken for the rule.
constexpr double priorFans = 2;

/// How much likelier tastes and habits make some hits than plain chance does, in nats.
struct Discount {
    double who = 0;
    double when = 0;

    double total() const { return who + when; }
    void add(const Discount& more)
    {
        who += more.who;
        when += more.when;
    }
};

/// A candidate's hits, beside what outsiders show about its products.
class Comparison {
public:
    Comparison(const Habits& habits, const Growth& growth, const Candidate& candidate)
        : m_habits(habits),
          m_growth(growth),
          m_candidate(candidate),
          m_accounts(candidate.accounts()),
          m_tastes(habits, candidate),
          m_products(m_tastes.products()),
          m_hits(candidate.members.size())
    {
        findPulls(readTracks());
        findDaysElsewhere();
        for (std::vector<Hit>& hits : m_hits)
            std::ranges::stable_sort(hits, {}, &Hit::day);
    }

    TasteDiscount weigh() const
    {
        Discount discount;
        for (const std::vector<Hit>& hits : m_hits)
            discount.add(discountOf(hits));
        const double slotCosts = m_growth.windowCost() * countOf(m_candidate.windows);
        const double timing = plainTiming();
        // Growth also counted the others' staying away. Habits that more than explain the timing explain that
        // too.
        const double absence = othersAbsence();
        const double absenceExplained = std::clamp(discount.when - timing, 0.0, absence);
        const double choice = m_candidate.score + slotCosts - timing - absenceExplained;
        // Growth's score leaves out two things that speak against a ring. They may make up for the discount.
        const double leftOut = m_candidate.evidenceOfSpread() + m_growth.savingByBusyness(m_candidate);
        const double who = std::min(choice, std::max(choice + leftOut - discount.who, evidenceAmongFans()));
        const double when = std::max(0.0, timing - discount.when);

        TasteDiscount found{tasteClue(), regularsClue()};
        found.taste.weight = who - choice;
        found.regulars.weight = when - timing - absenceExplained;
        // For the reader, the timing includes the others' staying away, and pays for naming the days.
        const double total = std::max(0.0, who + when - slotCosts);
        const double productCosts =
            countOf(m_products) * std::log(countOf(m_habits.activity().log().productIds));
        const double ofTiming = std::clamp(when + absence - (slotCosts - productCosts), 0.0, total);
        found.regulars.counts["evidence_left"] = ofTiming;
        found.taste.counts["evidence_left"] = total - ofTiming;
        return found;
    }

    Candidate withoutFans() const
    {
        const double accountCost = m_growth.accountCost(countOf(m_accounts));
        std::vector<int> accounts;
        std::vector<double> slotDiscounts(m_candidate.windows.size());
        for (int member = 0; member < countOf(m_accounts); ++member) {
            const std::vector<Hit>& hits = m_hits[member];
            if (m_candidate.members[member].evidence - discountOf(hits).total() > accountCost)
                accounts.push_back(m_accounts[member]);
            for (const Hit& hit : hits)
                slotDiscounts[hit.window] += discountOf(hit, hits).total();
        }
        std::vector<Candidate::Window> windows;
        for (int index = 0; index < countOf(slotDiscounts); ++index)
            if (m_candidate.windows[index].slot.evidence - slotDiscounts[index] > m_growth.windowCost())
                windows.push_back(m_candidate.windows[index]);
        Candidate rest = m_growth.recount(accounts, std::move(windows));
        std::erase_if(rest.members, [](const Member& member) { return member.hits < 2; });
        return m_growth.recount(rest.accounts(), rest.windows);
    }

private:
    struct Hit {
        int member = 0;
        int window = 0;
        int place = 0; ///< of its product, among the group's
        int day = 0;
        bool isEarly = false;
    };
    /// The visits to a window's track, at any time.
    struct Track {
        int visits = 0;
        int byMembers = 0;
        double share = 0; ///< of the members' visits, that chance would put in the window
    };

    /// Finds the hits, and returns for each product the chance that a review by a member is of it.
    std::vector<double> readTracks()
    {
        const ChanceModel& chance = m_habits.chance();
        const ChanceModel::Profile theirs = chance.shareOf(m_accounts);
        double reviews = 0;
        for (const Member& member : m_candidate.members)
            reviews += member.reviews;
        std::vector<double> rates(m_products.size());
        for (const auto& [track, slot] : m_candidate.windows) {
            const int product = Activity::productOf(track);
            const int place = placeIn(m_products, product).value();
            Track counts;
            double expected = 0;
            for (const Activity::Visit& visit : m_habits.activity().visitsOn(track)) {
                ++counts.visits;
                expected += theirs[chance.quarterOf(visit.day)];
                const std::optional<int> member = placeIn(m_accounts, visit.account);
                counts.byMembers += member ? 1 : 0;
                if (member && Period{slot.firstDay, slot.lastDay}.contains(visit.day))
                    m_hits[*member].push_back(
                        {*member, countOf(m_tracks), place, visit.day, m_habits.isEarly(product, visit.day)});
            }
            counts.share = std::min(1.0, slot.expected / expected);
            rates[place] = expected / reviews;
            m_tracks.push_back(counts);
        }
        return rates;
    }

    void findDaysElsewhere()
    {
        constexpr int mostDays = 100;
        const Activity& activity = m_habits.activity();
        for (const int account : m_accounts) {
            std::vector<int>& days = m_daysElsewhere.emplace_back();
            const std::span<const int> own = activity.visitsBy(account);
            for (int index = 0; index < countOf(own); index += blockCount(countOf(own), mostDays))
                if (const Activity::Visit& visit = activity.visits()[own[index]];
                    !placeIn(m_products, Activity::productOf(visit.track)))
                    days.push_back(visit.day);
        }
    }

    void findPulls(std::span<const double> rates)
    {
        m_pulls.resize(rates.size());
        for (int one = 0; one < countOf(rates); ++one)
            for (int other = 0; other < countOf(rates); ++other)
                m_pulls[one] += other == one ? 0 : rates[other] * (m_tastes.lift(one, other) - 1);
    }

    /// Of one hit, given some of the account's others.
    Discount discountOf(const Hit& hit, std::span<const Hit> others) const
    {
        const Slot& slot = m_candidate.windows[hit.window].slot;
        const Period days{slot.firstDay, slot.lastDay};
        double lifts = 0;
        double pulls = 0;
        double strongestPull = 0;
        double earlyLift = 1;
        double following = 0;
        for (const Hit& other : others) {
            if (other.place == hit.place)
                continue;
            lifts += m_tastes.lift(other.place, hit.place) - 1;
            pulls += m_pulls[other.place];
            strongestPull = std::max(strongestPull, m_pulls[other.place]);
            earlyLift += hit.isEarly && other.isEarly ? m_habits.earlyLift() - 1 : 0;
            following = std::max(
                following,
                m_tastes.gaps(other.place, hit.place).chanceWithin(days, other.day, other.day == hit.day));
        }
        const double share = m_tracks[hit.window].share;
        const double taste = 1 + lifts / (1 + std::max(0.0, pulls - std::min(strongestPull, 1.0)));
        const double atLaunch =
            hit.isEarly ? std::max(share * earlyLift, Habits::earlyShareOfFans(share)) : share;
        const double inSpurt = share * activeLift(hit, others, days);
        // Where a product's whole life lies in an account's active months, those explain the choice too. Not
        // so its active days, since a ring can be all that happens on those.
        const int padding = std::max(0, ChanceModel::daysPerQuarter - (days.lastDay - days.firstDay)) / 2;
        const double inSeason =
            share * activeLift(hit, others, {days.firstDay - padding, days.lastDay + padding});
        return {std::log(std::max({1.0, taste, inSeason})),
                std::log(std::min(1.0, std::max({atLaunch, following, inSpurt})) / share)};
    }

    /// How many times likelier than by plain chance the account is to review at all in these days, going by
    /// the other hits and its visits elsewhere.
    double activeLift(const Hit& hit, std::span<const Hit> others, Period days) const
    {
        double byHabit = 0;
        double byChance = 0;
        const auto add = [&](int day) {
            byHabit += m_habits.gaps().chanceWithin(days, day, day == hit.day);
            byChance += m_habits.chance().gaps().chanceWithin(days, day, days.contains(day));
        };
        for (const Hit& other : others)
            if (other.place != hit.place)
                add(other.day);
        std::ranges::for_each(m_daysElsewhere[hit.member], add);
        return byChance > 0 ? byHabit / byChance : 1;
    }

    /// Of all of an account's hits, each given the earlier ones.
    Discount discountOf(std::span<const Hit> hits) const
    {
        Discount sum;
        for (int later = 0; later < countOf(hits); ++later)
            sum.add(discountOf(hits[later], hits.first(later)));
        return sum;
    }

    /// The part of Growth's evidence that is about time: given who reviewed what, that it was in the slots.
    double plainTiming() const
    {
        double evidence = 0;
        for (int index = 0; const Track& track : m_tracks)
            evidence += binomialLogRatio(m_candidate.windows[index++].slot.hits, track.byMembers,
                                         track.byMembers * track.share);
        return evidence;
    }

    /// The evidence that the products' other reviewers came within the slots less often than all of them did.
    double othersAbsence() const
    {
        double evidence = 0;
        for (int index = 0; const Track& track : m_tracks) {
            const Slot& slot = m_candidate.windows[index++].slot;
            const int others = track.visits - track.byMembers;
            evidence += binomialLogRatio(others - (slot.reviews - slot.hits), others,
                                         others * (1 - 1.0 * slot.reviews / track.visits));
        }
        return evidence;
    }

    /// What the choice of products says even if those belong together. The members must then be named among
    /// all who reviewed several, and only a deep group's going further than fans do counts against it. Fans
    /// taper off: the share that goes on from t products to one more grows no faster than t, as in a Pólya
    /// urn.
    double evidenceAmongFans() const
    {
        const int members = countOf(m_accounts);
        double evidence = -logChoose(members + m_tastes.withAtLeast(2), members);
        if (!m_candidate.isDeep())
            return evidence;
        double perProduct = 1.0 * (m_tastes.withAtLeast(2) + members) / (m_tastes.withAtLeast(1) + members);
        std::vector<double> surprises(3); // of reaching so many products, given two
        for (int held = 2; held < countOf(m_candidate.windows); ++held) {
            perProduct = std::max(perProduct, m_tastes.withAtLeast(held + 1) /
                                                  (m_tastes.withAtLeast(held) + priorFans) / held);
            surprises.push_back(surprises.back() - std::log(std::min(1.0, held * perProduct)));
        }
        for (const std::vector<Hit>& hits : m_hits)
            evidence += surprises[hits.size()];
        return evidence;
    }

    /// It counts how often an outsider reviewed two of the products, and names the two that most clearly
    /// belong together, if any do.
    Clue tasteClue() const
    {
        Clue clue{.key = clues::sharedTaste, .answers = clues::sameWindow};
        int pairs = 0;
        double expectedPairs = 0;
        // Among many pairs, one stands out by chance.
        double strongest = 2 + 2 * std::log(countOf(m_products));
        for (int one = 0; one < countOf(m_products); ++one) {
            for (int other = 0; other < one; ++other) {
                const Tastes::Tally& pair = m_tastes.pair(one, other);
                pairs += static_cast<int>(pair.seen);
                expectedPairs += pair.expected;
                if (const double surprise = poissonLogRatio(pair.seen, pair.expected); surprise > strongest) {
                    strongest = surprise;
                    clue.products = {m_products[other], m_products[one]};
                    clue.counts = {{"closest_pairs", std::floor(pair.seen)},
                                   {"closest_expected", pair.expected}};
                }
            }
        }
        clue.counts.insert(
            {{"outsiders", m_tastes.withAtLeast(1)}, {"pairs", pairs}, {"expected_pairs", expectedPairs}});
        return clue;
    }

    /// It counts the visits to these products with the group's polarity, at any time.
    Clue regularsClue() const
    {
        Clue clue{.key = clues::regulars, .answers = clues::sameWindow};
        for (int index = 0; index < countOf(m_tracks); ++index) {
            // A ring that an analyst merged can have two windows on one track.
            if (index > 0 && m_candidate.windows[index].track == m_candidate.windows[index - 1].track)
                continue;
            clue.counts["by_group"] += m_tracks[index].byMembers;
            clue.counts["by_others"] += m_tracks[index].visits - m_tracks[index].byMembers;
        }
        return clue;
    }

    const Habits& m_habits;
    const Growth& m_growth;
    const Candidate& m_candidate;
    std::vector<int> m_accounts;
    Tastes m_tastes;
    const std::vector<int>& m_products;
    std::vector<std::vector<Hit>> m_hits; ///< by member, in the order of time
    std::vector<std::vector<int>>
        m_daysElsewhere;         ///< by member: of its visits to other products, or a sample
    std::vector<Track> m_tracks; ///< by window
    std::vector<double> m_pulls; ///< by product: F in the header's formula
};

} // namespace

TasteDiscount discountFor(const Habits& habits, const Growth& growth, const Candidate& candidate)
{
    return Comparison(habits, growth, candidate).weigh();
}

Candidate withoutFans(const Habits& habits, const Growth& growth, const Candidate& candidate)
{
    return Comparison(habits, growth, candidate).withoutFans();
}

} // namespace lockstep
