#include "core/evidence/market/OpenMarket.h"

#include "core/base/Parallel.h"
#include "core/log/RoughDates.h"

#include <cmath>
#include <utility>

namespace lockstep {
namespace {

constexpr int daysPerMonth = 30;
constexpr int rounds = 3;
constexpr double buyersShare = 0.05; ///< of products, before any evidence
constexpr std::array callSizes{6.0, 15.0, 30.0};
/// The share of a paid account's reviews that are paid. The rest are its own, or cover.
constexpr double paidShare = 0.6;
/// The network has loops, so the same evidence comes round again. Messages count for this much.
constexpr double damping = 0.5;
/// No account is more than this many times as likely to be paid, so that no single one decides.
constexpr double mostOdds = 300;
constexpr double noSign = -5;

/// The share of a call's reviews that come in a month this far from it.
constexpr std::array<double, 10> spreadOfCall{0.3,   0.16,  0.05,  0.05,  0.014,
                                              0.014, 0.014, 0.014, 0.014, 0.014};
constexpr int callReach = countOf(spreadOfCall) - 1;

/// For each account, the logarithm of r by its number of visits and their spread in time.
std::vector<float> accountOdds(const Activity& activity)
{
    // The share of paid reviews by accounts with 1, 2–3, 4–7, … visits, and with days that lie so far apart.
    constexpr std::array paidByCount{0.03, 0.2, 0.32, 0.25, 0.15, 0.04, 0.01};
    constexpr std::array spreadEdges{30.0, 90.0, 240.0, 480.0};
    constexpr std::array paidBySpread{0.08, 0.2, 0.4, 0.22, 0.1};
    constexpr double priorVisits = 20;

    std::vector<std::pair<int, int>> classes(activity.accountCount());
    std::array<std::array<double, paidBySpread.size()>, paidByCount.size()> visits{};
    for (int account = 0; account < activity.accountCount(); ++account) {
        const std::span<const int> own = activity.visitsBy(account);
        const int count = std::max(countOf(own), 1);
        double sum = 0;
        double squares = 0;
        for (const int visit : own) {
            sum += activity.visits()[visit].day;
            squares += std::pow(activity.visits()[visit].day, 2);
        }
        const double deviation =
            std::sqrt(std::max(squares - sum * sum / count, 0.0) / std::max(count - 1, 1));
        const auto& [byCount, bySpread] = classes[account] = {
            std::min(std::ilogb(count), countOf(paidByCount) - 1),
            static_cast<int>(std::ranges::lower_bound(spreadEdges, deviation) - spreadEdges.begin())};
        visits.at(byCount).at(bySpread) += countOf(own);
    }
    std::vector<float> odds(classes.size());
    std::ranges::transform(classes, odds.begin(), [&](std::pair<int, int> of) {
        const auto& alike = visits.at(of.first);
        const double total = std::reduce(alike.begin(), alike.end());
        const double byCount =
            std::min(paidByCount.at(of.first) * countOf(activity.visits()) / (total + 1), 30.0);
        const double paid = paidBySpread.at(of.second);
        const double bySpread = paid * (total + priorVisits) / (alike.at(of.second) + priorVisits * paid);
        return static_cast<float>(std::log(byCount) + (of.first > 0 && activity.log().hasDates()
                                                           ? std::clamp(std::log(bySpread), -3.0, 1.5)
                                                           : 0));
    });
    return odds;
}

/// A part of a pool passes for people of one taste, since the rest of the pool shows that taste too. Testers
/// do not, and nor does a crowd that is larger than any call.
bool isNoPool(const Ring& pattern, const ReviewLog& log)
{
    return pattern.explanation == clues::testers ||
           countOf(pattern.reviews) > callSizes.back() * countDistinct(log.product, pattern.reviews);
}

/// A product's favourable visits of one month.
struct Month {
    int number = 0;
    int firstVisit = 0;
    int visits = 0;
    double pace = 0; ///< λ: how many are expected without a call
};

/// The likeliest call for one product.
struct Call {
    int month = 0;
    double size = 0;
    double evidence = noSign; ///< averaged over all calls
};

class Propagation {
public:
    Propagation(const Activity& activity, std::span<const Ring> explained)
        : m_activity(activity),
          m_accountOdds(accountOdds(activity)),
          m_odds(activity.visits().size()),
          m_paid(activity.visits().size()),
          m_calls(activity.log().productIds.size())
    {
        std::vector<bool> isExcused(activity.log().size());
        for (const Ring& pattern : explained)
            if (isNoPool(pattern, activity.log()))
                for (const int review : pattern.reviews)
                    isExcused[review] = true;
        // A whole year's reviews on one day would look like a call.
        if (precisionsOf(activity.log()) != nullptr)
            for (int review = 0; review < activity.log().size(); ++review)
                if (precisionOf(activity.log(), review) == Precision::Year)
                    isExcused[review] = true;
        m_sellers.reserve(activity.visits().size());
        for (const Activity::Visit& visit : activity.visits()) {
            m_praiseShare += isPraise(visit) ? 1.0 / countOf(activity.visits()) : 0;
            m_sellers.push_back(activity.log().seller[visit.review]);
            m_isExcused.push_back(isExcused[visit.review]);
        }
    }

    void step(bool isFirst)
    {
        const double mean = std::reduce(m_paid.begin(), m_paid.end(), 0.0) / countOf(m_paid);
        parallelFor(m_activity.accountCount(), 4096, [&](int begin, int end) {
            std::vector<std::pair<int, double>> terms;
            for (int account = begin; account < end; ++account)
                updateAccount(account, isFirst ? 0 : mean, terms);
        });
        parallelFor(countOf(m_calls), 64, [&](int begin, int end) {
            for (int product = begin; product < end; ++product)
                updateProduct(product);
        });
    }

    OpenMarket result() const;

private:
    static bool isPraise(const Activity::Visit& visit)
    {
        return Activity::polarityOf(visit.track) == Polarity::Praise;
    }

    /// Without dates, a product has one month, which gets all of a call.
    double shareOfCall(int distance) const
    {
        return !m_activity.log().hasDates()      ? 1
               : std::abs(distance) <= callReach ? spreadOfCall.at(std::abs(distance))
                                                 : 0;
    }

    /// Sets r for each of its visits, from its visits to other sellers. `mean` is the mean of m_paid, or 0 at
    /// first.
    void updateAccount(int account, double mean, std::vector<std::pair<int, double>>& terms)
    {
        terms.clear();
        double sum = 0;
        for (const int visit : m_activity.visitsBy(account)) {
            terms.emplace_back(
                visit, mean > 0 ? damping * std::log(1 - paidShare + paidShare * m_paid[visit] / mean) : 0);
            sum += terms.back().second;
        }
        const auto sellerOfTerm = [this](const auto& term) { return m_sellers[term.first]; };
        std::ranges::sort(terms, {}, sellerOfTerm);
        forEachRun(terms, sellerOfTerm, [&](auto ofSeller) {
            double elsewhere = sum;
            for (const auto& term : ofSeller)
                elsewhere -= term.second;
            for (const auto& term : ofSeller)
                m_odds[term.first] =
                    m_isExcused[term.first]
                        ? 0
                        : static_cast<float>(
                              std::min(std::exp(m_accountOdds[account] + elsewhere), mostOdds) /
                              m_praiseShare);
        });
    }

    /// A month's pace lies between its own count and that of the years around it, since launches and sales
    /// make honest counts far more uneven than a Poisson's. It is the mean of a Gamma posterior.
    std::vector<Month> monthsOf(int product) const
    {
        constexpr std::size_t width = 12; // months
        constexpr double shape = 15;
        std::vector<Month> months;
        for (const Activity::Visit& visit :
             m_activity.visitsOn(Activity::trackOf(product, Polarity::Praise))) {
            if (months.empty() || months.back().number != visit.day / daysPerMonth)
                months.push_back(
                    {visit.day / daysPerMonth, static_cast<int>(&visit - m_activity.visits().data())});
            ++months.back().visits;
        }
        static const auto kernel = [] {
            std::array<double, 8 * width> weights{};
            for (int gap = 0; gap < countOf(weights); ++gap)
                weights.at(gap) = std::exp(-0.5 * gap * gap / (width * width)) / (2.5 * width);
            return weights;
        }();
        for (Month& month : months) {
            double around = 0.02;
            for (const Month& other : months)
                if (const int gap = std::abs(other.number - month.number); gap < countOf(kernel))
                    around += other.visits * kernel.at(gap);
            month.pace =
                m_activity.log().hasDates() ? (month.visits + shape) / (1 + shape / around) : month.visits;
        }
        return months;
    }

    Call likeliestCall(std::span<const Month> months) const
    {
        // The kernel takes few values, so each month's part in every call is worked out once.
        std::vector<std::array<double, spreadOfCall.size()>> parts(months.size());
        std::vector<double> ratios;
        Call best;
        double highest = -HUGE_VAL;
        const int visits = months.back().firstVisit + months.back().visits - months.front().firstVisit;
        for (const double size : callSizes) {
            for (int month = 0; month < countOf(months); ++month)
                for (int distance = 0; distance <= callReach; ++distance)
                    parts[month].at(distance) =
                        distance > 0 && shareOfCall(distance) == shareOfCall(distance - 1)
                            ? parts[month].at(distance - 1)
                            : partOf(months[month], size * shareOfCall(distance));
            for (int call = 0; call < countOf(months); ++call) {
                double ratio = std::log(1.0 * months[call].visits / visits / countOf(callSizes)) - size;
                for (int month = std::max(call - callReach, 0);
                     month < std::min(call + callReach + 1, countOf(months)); ++month)
                    if (const int distance = std::abs(months[month].number - months[call].number);
                        distance <= callReach)
                        ratio += parts[month].at(distance);
                ratios.push_back(ratio);
                if (ratio > highest)
                    std::tie(best, highest) = std::pair(Call{months[call].number, size}, ratio);
            }
        }
        best.evidence =
            highest +
            std::log(std::transform_reduce(ratios.begin(), ratios.end(), 0.0, std::plus(),
                                           [&](double ratio) { return std::exp(ratio - highest); }));
        return best;
    }

    double partOf(const Month& month, double paid) const
    {
        // One logarithm serves as many factors as a double holds.
        double sum = 0;
        double product = 1;
        for (const float odds : std::span(m_odds).subspan(month.firstVisit, month.visits)) {
            product *= 1 + paid / month.pace * odds;
            if (product > 1e200)
                sum += std::log(std::exchange(product, 1));
        }
        return sum + std::log(product);
    }

    /// Sets, for each favourable visit, the chance that a review in its place is paid, whoever wrote this
    /// one.
    void updateProduct(int product)
    {
        constexpr double caution = 0.1; // so that no product is ruled out
        const std::vector<Month> months = monthsOf(product);
        const int visits = countOf(m_activity.visitsOn(Activity::trackOf(product, Polarity::Praise)));
        const Call call = m_calls[product] = visits < 3 ? Call() : likeliestCall(months);
        const double before = buyersShare * callSizes[1] / (visits + callSizes[1]);
        for (const Month& month : months) {
            const double lift = call.size * shareOfCall(month.number - call.month) / month.pace;
            for (int visit = month.firstVisit; visit < month.firstVisit + month.visits; ++visit) {
                const double withoutIt = call.evidence - std::log1p(lift * m_odds[visit]);
                const double buys = 1 / (1 + std::exp(-withoutIt) * (1 - buyersShare) / buyersShare);
                m_paid[visit] = static_cast<float>(std::lerp(buys * lift / (1 + lift), before, caution));
            }
        }
    }

    /// Whether its account also praised another seller, where that looks bought.
    bool isLinked(int visit, int account) const
    {
        constexpr float likely = 0.1F;
        constexpr int mostLookedAt = 100;
        const std::span<const int> own = m_activity.visitsBy(account);
        return std::ranges::any_of(own.first(std::min(countOf(own), mostLookedAt)), [&](int other) {
            return m_paid[other] >= likely && m_sellers[other] != m_sellers[visit];
        });
    }

    MarketSign signOn(int product, std::span<const char> isLinkedAt, double linkedShare) const
    {
        constexpr int shownMonths = 3;
        const Call& call = m_calls[product];
        const auto visits = m_activity.visitsOn(Activity::trackOf(product, Polarity::Praise),
                                                (call.month - shownMonths) * daysPerMonth,
                                                (call.month + shownMonths + 1) * daysPerMonth - 1);
        const auto linked = std::ranges::count(
            isLinkedAt.subspan(visits.data() - m_activity.visits().data(), visits.size()), 1);
        return {m_activity.sellerOf(product),
                product,
                visits.front().day,
                visits.back().day,
                countOf(visits),
                static_cast<int>(linked),
                linkedShare * countOf(visits),
                call.evidence};
    }

    const Activity& m_activity;
    double m_praiseShare = 0;
    std::vector<int> m_sellers; ///< by visit, as is the next
    std::vector<bool> m_isExcused;
    std::vector<float> m_accountOdds;
    // By visit: the messages from its account, and from its product.
    std::vector<float> m_odds;
    std::vector<float> m_paid;
    std::vector<Call> m_calls; ///< by product
};

OpenMarket Propagation::result() const
{
    const ReviewLog& log = m_activity.log();
    OpenMarket market{.measures = {std::vector<float>(log.count(Kind::Seller), noSign),
                                   std::vector<float>(log.count(Kind::Reviewer))}};
    std::vector<char> isLinkedAt(m_paid.size());
    parallelFor(m_activity.accountCount(), 4096, [&](int begin, int end) {
        for (int account = begin; account < end; ++account) {
            for (const int visit : m_activity.visitsBy(account)) {
                const double odds = m_odds[visit] * m_paid[visit] / (1 - m_paid[visit]);
                market.measures.reviewers[account] += static_cast<float>(odds / (1 + odds));
                isLinkedAt[visit] =
                    static_cast<char>(isPraise(m_activity.visits()[visit]) && isLinked(visit, account));
            }
        }
    });
    const auto linked = static_cast<double>(std::ranges::count(isLinkedAt, 1));
    std::map<int, int> strongest; // each seller's product
    for (int product = 0; product < countOf(m_calls); ++product) {
        if (m_calls[product].size == 0)
            continue;
        int& best = strongest.try_emplace(m_activity.sellerOf(product), product).first->second;
        best = m_calls[product].evidence > m_calls[best].evidence ? product : best;
    }
    for (const auto& [seller, product] : strongest) {
        market.signs.push_back(signOn(product, isLinkedAt, linked / (m_praiseShare * countOf(m_paid))));
        market.measures.sellers[seller] = static_cast<float>(std::max(m_calls[product].evidence, noSign));
    }
    return market;
}

} // namespace

OpenMarket measureMarket(const Activity& activity, std::span<const Ring> explained, const Progress& progress)
{
    if (activity.visits().empty())
        return {.measures = {std::vector<float>(activity.log().count(Kind::Seller), noSign),
                             std::vector<float>(activity.accountCount())}};
    Propagation propagation(activity, explained);
    for (int round = 0; round < rounds; ++round) {
        progress.checkpoint("Measuring the open market", 1.0 * round / rounds);
        propagation.step(round == 0);
    }
    return propagation.result();
}

std::vector<Proposal> poolIn(const OpenMarket& market, std::span<const Ring> rings)
{
    constexpr int mostProposed = 300;
    std::vector<float> paid = market.measures.reviewers;
    for (const Ring& ring : rings)
        for (const Member& member : ring.members)
            paid[member.reviewer] = 0;
    std::vector<int> pool = descendingOrder(paid);
    pool.resize(std::min(countOf(pool), mostProposed));
    std::erase_if(pool, [&](int account) { return paid[account] < 2; });
    std::vector<Proposal> proposals;
    if (pool.size() > 1)
        proposals.emplace_back().reviewers = std::move(pool);
    return proposals;
}

} // namespace lockstep
