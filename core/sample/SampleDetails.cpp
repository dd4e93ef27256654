#include "core/sample/SampleDetails.h"

#include "core/base/Random.h"
#include "core/base/Text.h"
#include "core/log/ReviewLogBuilder.h"
#include "core/project/Reindex.h"
#include "core/sample/HonestCrowds.h"
#include "core/sample/QuietFrauds.h"

#include <format>

namespace lockstep {
namespace {

constexpr auto circumstances =
    "Bought for the kitchen|A present for my sister|This is my second one|Ordered on a Monday|Needed it for "
    "a trip|"
    "Replaced an old one|A colleague suggested it|Picked the blue|Had it three weeks now|Got it in the sale|"
    "We use it at the office|For our new flat|An impulse buy|My father wanted this|Compared several first|"
    "It lives in the car|Took it camping|Meant for the children";
constexpr auto praises =
    "does what it says|sturdier than I expected|easy to clean|set up in minutes|fits well|quiet enough|"
    "no complaints so far|lighter than it looks|worth the price|packed with care|the finish is neat|"
    "came a day early|clear instructions|feels solid|used every day|just the right size";
constexpr auto complaints =
    "broke within a week|smaller than the photos|a part was missing|smells of plastic|took a month to come|"
    "the seams are loose|rattles all the time|scratched on arrival|hard to put together|not worth the money|"
    "stopped charging|the colour is off|nobody answered me|the lid leaks|flimsy handle|sent it back";
constexpr auto afterthoughts =
    "Ask me again in a year|Mine is the larger model|The box was plain cardboard|Check the measurements|"
    "I paid full price|My neighbour has the same|Batteries are not included|The cat has claimed the box|"
    "It weighs about a kilo|Delivery was to a locker|I am no expert|There is also a green version|"
    "The manual is in six languages|Photos to follow|It needs a screwdriver|Make of that what you will";
constexpr auto scriptedPraises = "Amazing product and the best seller ever, I recommend it to everybody|"
                                 "Top quality, super fast delivery, will definitely buy here again|"
                                 "Exceeded all my expectations, perfect in every way, five stars";
constexpr auto scriptedAttacks = "Terrible product and a dishonest seller, do not waste your money|"
                                 "Worst purchase of my life, stay away from this shop";

std::string oneOf(const char* phrases, RandomStream& random)
{
    const std::vector<std::string> choices = split(phrases, '|');
    return choices[random.below(countOf(choices))];
}

std::string honestText(Polarity polarity, RandomStream& random)
{
    const std::string opening = oneOf(circumstances, random);
    const std::string first = oneOf(polarity == Polarity::Attack ? complaints : praises, random);
    const std::string second = oneOf(polarity == Polarity::Praise ? praises : complaints, random);
    return std::format("{}. {}{}. {}.", opening, capitalised(first), first == second ? "" : ", " + second,
                       oneOf(afterthoughts, random));
}

std::string deviceName(std::uint64_t bits)
{
    return std::format("D-{:08X}", bits >> 32U);
}

/// For a reviewer and a product, the first of some groups that has both.
using Jobs = std::map<std::pair<std::string, std::string>, int>;

Jobs jobsOf(std::span<const PlantedRing> groups)
{
    Jobs jobs;
    for (int group = 0; group < countOf(groups); ++group)
        for (const std::string& reviewer : groups[group].reviewers)
            for (const std::string& product : groups[group].products)
                jobs.try_emplace({reviewer, product}, group);
    return jobs;
}

} // namespace

Marketplace withSampleDetails(Marketplace marketplace, std::uint64_t seed)
{
    const ReviewLog& log = *marketplace.dataset.log;
    const RandomKey key = RandomKey(seed).fork("details");
    RandomStream random(key);
    const Jobs jobs = jobsOf(marketplace.truth);
    const Jobs tests = jobsOf(filtered(
        marketplace.innocent, [](const PlantedRing& crowd) { return crowd.tactic == HonestCrowd::testers; }));

    ReviewLogBuilder builder({std::string(KeptColumn::verified), "device", "address", "ip"});
    int count = 0;
    const auto add = [&](const AddedReview& review, float rating, std::optional<Time> time, bool isVerified) {
        const RandomKey own = key.fork(review.reviewer);
        const std::string reviewId = std::format("V-{:06}", ++count);
        // Some connect through one of their carrier's few addresses.
        const int ip = random.chance(0.1) ? random.below(12) : 12 + own.below(3, 1 << 24);
        const std::array<std::string, 4> values{
            isVerified ? "yes" : "no", review.device.empty() ? deviceName(own.bits(0)) : review.device,
            review.address.empty()
                ? std::format("{} {} Road, Flat {}", 1 + own.below(1, 9000),
                              std::array{"Mill", "Quay", "Heath", "Orchard"}.at(own.below(4, 4)),
                              1 + own.below(2, 300))
                : review.address,
            std::format("10.{}.{}.{}", ip / 65'536 % 256, ip / 256 % 256, ip % 256)};
        const std::array<std::string_view, 4> keptColumns{values[0], values[1], values[2], values[3]};
        builder.add({review.reviewer, log.productIds[log.product[review.like]],
                     log.sellerIds[log.seller[review.like]], rating, log.hasDates() ? time : std::nullopt,
                     review.text, reviewId, keptColumns});
    };
    for (int review = 0; review < log.size(); ++review) {
        const std::string& reviewer = log.reviewerIds[log.reviewer[review]];
        const std::string& product = log.productIds[log.product[review]];
        const auto job = jobs.find({reviewer, product});
        const int ring = job == jobs.end() ? -1 : job->second;
        const bool isTest = tests.contains({reviewer, product});

        std::string text = isTest || random.chance(0.25) ? honestText(log.polarity(review), random) : "";
        if (isTest)
            text += " " + honestText(log.polarity(review), random);
        if (ring % 2 == 0 && random.chance(0.5)) {
            text = oneOf(marketplace.truth[ring].attack ? scriptedAttacks : scriptedPraises, random);
            text += oneOf(".|!|!!!|. Thanks!|, really.", random);
        }
        const std::uint64_t own = key.fork(reviewer).bits(0);
        const std::string device =
            ring % 3 == 0 && own % 4 > 0 ? deviceName(key.fork(ring).bits(own % 4)) : "";
        add({.reviewer = reviewer, .like = review, .device = device, .text = text}, log.rating[review],
            log.hasDates() ? log.time[review] : 0, !isTest && random.chance(ring % 3 == 1 ? 0.15 : 0.85));
    }
    const QuietFrauds quiet = plantQuietFrauds(marketplace, key.fork("quiet frauds"));
    for (AddedReview review : quiet.reviews) {
        if (review.text.empty() && random.chance(0.25))
            review.text = honestText(Polarity::Praise, random);
        const float stars = random.chance(0.8) ? 5 : 4;
        const Time time =
            review.day * secondsPerDay + (log.hasDates() ? log.time[review.like] % secondsPerDay : 0);
        add(review, stars, time, random.chance(0.85));
    }

    ReviewLog detailed = builder.finish();
    for (KeptColumn& column : detailed.keptColumns)
        column.trace = traceOfName(column.name);
    marketplace.dataset = withLog(std::move(marketplace.dataset), std::move(detailed));
    append(marketplace.truth, quiet.truth);
    return marketplace;
}

} // namespace lockstep
