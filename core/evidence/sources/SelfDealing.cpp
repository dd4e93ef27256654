// One account, or a few, that wrote an implausible share of a seller's praise, and little else.
//
// A loyal customer comes back too, so the log itself says how often: p is the share of a seller's further
// praise that its keenest customer writes, at all but a tenth of the sellers. An account's m visits among the
// seller's n are weighed against that as a binomial, less the cost of naming the account and the seller.
#include "core/base/LikelihoodRatio.h"
#include "core/evidence/Groups.h"
#include "core/evidence/Source.h"

namespace lockstep {
namespace {

constexpr int fewestVisits = 4; ///< of one account
constexpr int fewestVisitsInAll = 8;
constexpr int mostAccounts = 5;
constexpr double leastDevotion = 0.8; ///< the share of an account's reviews that praise the seller
constexpr double leastShare = 0.2;    ///< of the seller's praise
constexpr double lowestLoyalty = 0.03;

struct Customer {
    int account = 0;
    int visits = 0;
    int reviews = 0;
};

struct Clientele {
    int visits = 0;
    int accounts = 0;
    int mostVisits = 0;
    std::vector<Customer> devoted;
};

/// A sitting counts once, unless it praises one product again and again, which no order explains.
int visitsAmong(const Activity& activity, std::span<const int> reviews)
{
    std::map<std::pair<int, int>, int> repeats; // by sitting and product
    std::map<int, int> visits;
    for (const int review : reviews) {
        const int sitting = activity.sittingOf(review);
        visits[sitting] = std::max(visits[sitting], ++repeats[{sitting, activity.log().product[review]}]);
    }
    return std::transform_reduce(visits.begin(), visits.end(), 0, std::plus(),
                                 [](const auto& one) { return one.second; });
}

std::vector<int> praiseBy(const Activity& activity, int account)
{
    return filtered(activity.reviewsBy(account), [&](int review) {
        return activity.log().polarity(review) == Polarity::Praise && !activity.isByTester(review);
    });
}

/// An id such as "0" or "NULL" stands for whoever was not logged in.
bool mayBeMany(const std::string& id)
{
    return id == "-1" || id.find_first_not_of('0') == std::string::npos ||
           (id.size() > 1 && canonicalTrace(Trace::Other, id).empty() &&
            id.find_first_of("0123456789") == std::string::npos);
}

std::vector<Clientele> clientelesOf(const Activity& activity)
{
    const ReviewLog& log = activity.log();
    const auto sellerOfReview = [&](int review) { return log.seller[review]; };
    std::vector<Clientele> all(log.count(Kind::Seller));
    for (int account = 0; account < activity.accountCount(); ++account) {
        std::vector<int> praise = praiseBy(activity, account);
        std::ranges::sort(praise, {}, sellerOfReview);
        forEachRun(praise, sellerOfReview, [&](std::span<const int> reviews) {
            Clientele& own = all[log.seller[reviews.front()]];
            const int visits = reviews.size() == 1 ? 1 : visitsAmong(activity, reviews);
            own.visits += visits;
            ++own.accounts;
            own.mostVisits = std::max(own.mostVisits, visits);
            if (visits >= fewestVisits &&
                countOf(reviews) >= leastDevotion * countOf(activity.reviewsBy(account)) &&
                !mayBeMany(log.reviewerIds[account]))
                own.devoted.push_back({account, visits, countOf(reviews)});
        });
    }
    return all;
}

/// Among fewer than ten sellers, the keenest customer of all is left out, since that may be the suspect.
double loyaltyIn(std::span<const Clientele> sellers)
{
    std::vector<double> shares;
    for (const Clientele& seller : sellers)
        if (seller.visits >= fewestVisitsInAll)
            shares.push_back((seller.mostVisits - 1.0) / (seller.visits - 1));
    std::ranges::sort(shares, std::greater());
    const std::size_t place = std::max<std::size_t>(1, shares.size() / 10);
    return std::clamp(place < shares.size() ? shares[place] : 0, lowestLoyalty, 0.9);
}

std::vector<Clue> cluesOn(int seller, Clientele own, double loyalty, const Activity& activity)
{
    const ReviewLog& log = activity.log();
    std::ranges::stable_sort(own.devoted, std::greater(), &Customer::visits);
    const double expected = loyalty * (own.visits - 1);
    std::vector<Clue> clues;
    int visits = 0;
    for (const Customer& customer :
         std::span(own.devoted).first(std::min(countOf(own.devoted), mostAccounts))) {
        const double naming =
            std::log(own.accounts) + (clues.empty() ? std::log(log.count(Kind::Seller)) : 0);
        const double weight = binomialLogRatio(customer.visits - 1, own.visits - 1, expected) - naming;
        if (weight <= 0)
            break;
        visits += customer.visits;
        clues.push_back(
            {.key = clues::selfDealing,
             .weight = weight,
             .counts = {{"visits", customer.visits},
                        {"sellers_visits", own.visits},
                        {"expected", 1 + expected},
                        {"other_reviews", countOf(activity.reviewsBy(customer.account)) - customer.reviews}},
             .reviews = filtered(praiseBy(activity, customer.account),
                                 [&](int review) { return log.seller[review] == seller; })});
    }
    return visits >= std::max<double>(fewestVisitsInAll, leastShare * own.visits) ? clues
                                                                                  : std::vector<Clue>();
}

std::vector<Ring> selfDealers(const Activity& activity, const Progress& /*progress*/)
{
    const std::vector<Clientele> sellers = clientelesOf(activity);
    const double loyalty = loyaltyIn(sellers);
    std::vector<Ring> groups;
    for (int seller = 0; seller < countOf(sellers); ++seller) {
        if (std::vector<Clue> clues = cluesOn(seller, sellers[seller], loyalty, activity); !clues.empty()) {
            groups.push_back(groupOf(activity, std::move(clues)));
            groups.back().proposers = {"self-dealing"};
        }
    }
    return groups;
}

} // namespace

EvidenceSource declareSelfDealing()
{
    return {.name = "self-dealing", .propose = selfDealers};
}

} // namespace lockstep
