#include "core/evidence/crowding/Crowding.h"

#include "core/base/LikelihoodRatio.h"

#include <set>

namespace lockstep {
namespace {

constexpr int fewestInKnot = 3;

std::vector<int> targetsOf(const ReviewLog& log)
{
    std::vector<int> sizes(log.count(Kind::Seller));
    for (const int seller : log.seller)
        ++sizes[seller];
    std::vector<int> targets = log.seller;
    for (int review = 0; review < log.size(); ++review)
        if (2L * sizes[log.seller[review]] > log.size())
            targets[review] = countOf(sizes) + log.product[review];
    return targets;
}

} // namespace

std::vector<int> Concentration::reviews() const
{
    std::vector<int> all;
    for (const Knot* knot : knots)
        append(all, knot->reviews);
    std::ranges::sort(all);
    return all;
}

Crowding::Crowding(const Activity& activity, Guests guests)
    : m_activity(activity),
      m_log(activity.log()),
      m_guests(guests),
      m_targets(targetsOf(m_log)),
      m_ofTargets(m_targets, m_log.count(Kind::Seller) + countOf(m_log.productIds))
{
    for (int review = 0; review < m_log.size(); ++review)
        m_praiseShare += m_log.polarity(review) == Polarity::Praise ? 1.0 / m_log.size() : 0;
}

std::int64_t Crowding::authorOf(int review) const
{
    if (!m_log.reviewerIds[m_log.reviewer[review]].starts_with(anonymousPrefix))
        return m_log.reviewer[review];
    return m_guests == Guests::AsOne ? -1 : -1 - m_log.day(review);
}

int Crowding::countAuthors(std::span<const int> reviews) const
{
    std::vector<std::int64_t> authors(reviews.size());
    std::ranges::transform(reviews, authors.begin(), [this](int review) { return authorOf(review); });
    sortUnique(authors);
    return countOf(authors);
}

Sharing Crowding::sharingOf(std::vector<int> reviews) const
{
    std::erase_if(reviews, [this](int review) { return m_activity.isByTester(review); });
    Sharing sharing{reviews, countAuthors(reviews)};
    if (sharing.accounts < fewestInKnot)
        return {};
    std::ranges::stable_sort(reviews, {}, [this](int review) { return m_targets[review]; });
    forEachRun(
        reviews, [this](int review) { return m_targets[review]; },
        [&](std::span<const int> ofTarget) {
            if (countOf(ofTarget) < fewestInKnot)
                return;
            const auto taking = [&](Polarity side) {
                return filtered(ofTarget, [&](int review) { return m_log.polarity(review) == side; });
            };
            const Polarity side = taking(Polarity::Attack).size() > taking(Polarity::Praise).size()
                                      ? Polarity::Attack
                                      : Polarity::Praise;
            std::vector<int> own = taking(side);
            if (const int accounts = countAuthors(own); accounts >= fewestInKnot)
                sharing.knots.push_back(
                    {m_targets[own.front()], side, accounts, countOf(ofTarget) - countOf(own), own});
        });
    std::ranges::stable_sort(sharing.knots, std::greater(), &Knot::accounts);
    return sharing;
}

void Crowding::suspect(std::span<const Sharing> all)
{
    std::vector<int> targets = m_targets; // or, for a suspect, one past them
    for (const Sharing& sharing : all)
        for (const Knot& knot : sharing.knots)
            if (5 * knot.accounts >= sharing.accounts)
                for (const int review : knot.reviews)
                    targets[review] = targetCount();
    m_ordinaryOfTargets = Groups(targets, targetCount() + 1);
    m_ordinary =
        filtered(indicesUpTo(m_log.size()), [&](int review) { return targets[review] < targetCount(); });
}

/// The target's share of the ordinary reviews around this one.
double Crowding::shareOf(int target, int review) const
{
    constexpr int reach = 45;
    const auto countNear = [&](std::span<const int> reviews) {
        const auto dayOfReview = [this](int one) { return m_log.day(one); };
        return static_cast<double>(
            std::ranges::upper_bound(reviews, m_log.day(review) + reach, {}, dayOfReview) -
            std::ranges::lower_bound(reviews, m_log.day(review) - reach, {}, dayOfReview));
    };
    return (countNear(ordinaryReviewsOf(target)) + 1) / (countNear(m_ordinary) + 2);
}

Concentration Crowding::weigh(const Sharing& sharing) const
{
    constexpr int mostKnots = 20;
    constexpr int mostSampled = 100;
    constexpr int leastLift = 3;
    Concentration best;
    for (const Polarity side : {Polarity::Praise, Polarity::Attack}) {
        Concentration own;
        std::set<std::int64_t> counted;
        for (const Knot& knot : std::span(sharing.knots).first(std::min(countOf(sharing.knots), mostKnots))) {
            if (knot.polarity != side)
                continue;
            double share = 0;
            int sampled = 0;
            for (int place = 0; place < countOf(sharing.reviews);
                 place += 1 + countOf(sharing.reviews) / mostSampled, ++sampled)
                share += shareOf(knot.target, sharing.reviews[place]);
            share /= sampled;
            // Accounts that write much are likelier to be anywhere.
            const double expected =
                sharing.accounts *
                (1 - std::pow(1 - share, 1.0 * countOf(sharing.reviews) / sharing.accounts));
            const auto evidenceOf = [&](int accounts) {
                return binomialLogRatio(accounts, sharing.accounts, expected) + std::log(share);
            };
            if (knot.accounts < leastLift * expected || evidenceOf(knot.accounts) <= 0)
                continue;
            const std::size_t before = counted.size();
            for (const int review : knot.reviews)
                counted.insert(authorOf(review));
            own.knots.push_back(&knot);
            own.expected += expected;
            own.evidence += std::max(evidenceOf(static_cast<int>(counted.size() - before)), 0.0);
        }
        own.accounts = countOf(counted);
        if (2 * own.accounts >= sharing.accounts && own.evidence > best.evidence)
            best = std::move(own);
    }
    return best;
}

std::optional<Clue> Crowding::mixedRatingsIn(std::span<const Knot* const> knots) const
{
    int reviews = 0;
    int dissenting = 0;
    for (const Knot* knot : knots) {
        reviews += countOf(knot->reviews) + knot->dissenting;
        dissenting += knot->dissenting;
    }
    // Half as many as among everyone's reviews will do, and so will a sixth.
    const double usual = knots.front()->polarity == Polarity::Praise ? 1 - m_praiseShare : m_praiseShare;
    if (dissenting < std::max(2.0, reviews * std::min(usual / 2, 1.0 / 6)))
        return std::nullopt;
    return Clue{.key = clues::mixedRatings,
                .counts = {{"reviews", reviews}, {"dissenting", dissenting}},
                .isDecisive = true};
}

} // namespace lockstep
