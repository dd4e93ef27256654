// A tester programme, such as Amazon Vine, sends new products of many sellers to the same busy reviewers.
// They act in step, with the marketplace's blessing. This source lists the testers that a log marks, and
// recognises them by their behaviour in a log that marks none.
#include "core/evidence/Groups.h"
#include "core/evidence/Source.h"

namespace lockstep {
namespace {

constexpr int fewestSellers = 4;
constexpr double leastEarlySlots = 0.6;
constexpr double leastUnfavourable = 0.05;
/// Against the log's mean account, and the median text of the same products.
constexpr double leastTimesAsProlific = 2;
constexpr double leastTimesAsLong = 1.5;

template <typename Range, typename Test>
double shareOf(const Range& items, Test test)
{
    return static_cast<double>(std::ranges::count_if(items, test)) / std::max(1, countOf(items));
}

/// The reviews of a group's products, with any stars.
struct Reviews {
    std::vector<int> byMembers;
    std::vector<int> byOthers;

    Reviews(const Activity& activity, const Ring& group)
    {
        for (const Slot& slot : group.campaign)
            for (const Activity::Visit& visit : activity.visitsTo(slot.product))
                (std::ranges::binary_search(group.members, visit.account, {}, &Member::reviewer) ? byMembers
                                                                                                 : byOthers)
                    .push_back(visit.review);
    }
};

bool areProlific(const Activity& activity, const Ring& group)
{
    std::vector<int> counts(group.members.size());
    std::ranges::transform(group.members, counts.begin(), &Member::reviews);
    return medianOf(counts) >= leastTimesAsProlific * countOf(activity.visits()) / activity.accountCount();
}

/// Not its bytes, or every text in Cyrillic or Chinese would be long.
int lettersIn(std::string_view text)
{
    return static_cast<int>(
        std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; }));
}

bool areLong(const ReviewLog& log, const Reviews& reviews)
{
    if (log.text.empty())
        return false;
    const auto medianLength = [&](std::span<const int> some) {
        std::vector<int> lengths;
        for (const int review : some)
            if (!log.text[review].empty())
                lengths.push_back(lettersIn(log.text[review]));
        return medianOf(std::move(lengths));
    };
    const double usual = medianLength(reviews.byOthers);
    return usual > 0 && medianLength(reviews.byMembers) >= leastTimesAsLong * usual;
}

double shareVerified(const ReviewLog& log, std::span<const int> reviews)
{
    const auto column = std::ranges::find(log.keptColumns, KeptColumn::verified, &KeptColumn::name);
    return column == log.keptColumns.end()
               ? 0
               : shareOf(reviews, [&](int review) { return column->valueOf(review) == "yes"; });
}

/// It must come early to the products of several sellers, and not mostly as verified buyers. The other signs
/// are prolific accounts, unverified reviews, long texts and mixed stars. It takes three of those, or mixed
/// stars and one more, since nobody pays for a middling review. Where the log is too short to show
/// who came early, it takes the mixed stars.
bool lookLikeTesters(const Habits& habits, const Ring& group)
{
    const Activity& activity = habits.activity();
    const ReviewLog& log = activity.log();
    const auto isEarly = [&](const Slot& slot) { return habits.isEarly(slot.product, slot.firstDay); };
    const auto mayBeEarly = [&](const Slot& slot) {
        return isEarly(slot) || habits.hidesLaunches(slot.firstDay);
    };
    if (group.polarity != Polarity::Praise || activity.marksTesters() ||
        countOf(group.distinct(log.seller)) < fewestSellers ||
        shareOf(group.campaign, mayBeEarly) < leastEarlySlots)
        return false;

    const Reviews reviews(activity, group);
    const double verified = shareVerified(log, reviews.byMembers);
    if (verified > 0.5)
        return false;
    const bool areMixed = shareOf(reviews.byMembers, [&](int review) {
                              return log.wholeStars(review) > 0 && log.polarity(review) != Polarity::Praise;
                          }) >= leastUnfavourable;
    const bool areUnverified = 3 * verified < shareVerified(log, reviews.byOthers);
    const std::array signs{areProlific(activity, group), areUnverified, areLong(log, reviews)};
    const auto shown = std::ranges::count(signs, true);
    return areMixed ? shown >= 1 : shown == 3 && shareOf(group.campaign, isEarly) >= leastEarlySlots;
}

std::vector<Clue> examineForTesters(const Suspects& suspects)
{
    if (!lookLikeTesters(suspects.habits, suspects.group))
        return {};
    return {{.key = clues::testers,
             .counts = {{"sellers", countOf(suspects.group.distinct(suspects.log().seller))}},
             .isDecisive = true}};
}

std::vector<Ring> markedTesters(const Activity& activity, const Progress& /*progress*/)
{
    if (!activity.marksTesters())
        return {};
    const std::vector<int> reviews =
        filtered(indicesUpTo(activity.log().size()), [&](int review) { return activity.isByTester(review); });
    if (countDistinct(activity.log().reviewer, reviews) < fewestMembers)
        return {};
    return {groupOf(activity, reviews,
                    {.key = clues::testers, .counts = {{"marked", countOf(reviews)}}, .isDecisive = true})};
}

} // namespace

EvidenceSource declareTesters()
{
    return {.name = "testers", .propose = markedTesters, .examine = examineForTesters};
}

} // namespace lockstep
