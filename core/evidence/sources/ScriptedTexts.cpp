// Accounts that post one text, copied or reworded, and crowd on a few sellers (see crowding/Crowding.h).
//
// A stock phrase or a popular joke is all over the log, and crowds on nobody. But fans quote their game's own
// lines, and so crowd as a script does. A text therefore needs a second sign, and weighs in proportion to
// that: its reviews came closer together than the sellers' other reviews, or more often from accounts that
// wrote nothing else. The sign is discounted for a short text, and for one that others use too, since people
// pick such phrases up from each other.
//
// People also post their own advertisements where many will read them. So a script blames no seller to whose
// reviews it adds next to nothing.
#include "core/base/LikelihoodRatio.h"
#include "core/base/Parallel.h"
#include "core/evidence/Source.h"
#include "core/evidence/crowding/Joining.h"
#include "core/log/TextSketch.h"

namespace lockstep {
namespace {

// Two reworded copies are less alike than either is to their script.
constexpr double leastLikenessOfCopies = 0.3;
constexpr double leastLikenessToScript = 0.35;
constexpr int fewestCopies = 3;
constexpr int fewestAccounts = 6;
constexpr int fewestRuns = 25;
// A second sign counts for nothing up to so many runs of letters, and in full from so many.
constexpr double phraseRuns = 35;
constexpr double fullRuns = 55;
// The same goes for the share of a text's users that are in its crowd, with one stray forgiven.
constexpr double publicShare = 0.8;
constexpr double privateShare = 0.95;

/// 0 up to `low`, 1 from `high`, and in proportion between them.
double rampOf(double value, double low, double high)
{
    return std::clamp((value - low) / (high - low), 0.0, 1.0);
}

/// What the texts have in common that three accounts or more gave one target.
std::vector<TextSketch> repeatedAt(int target, const ReviewLog& log, const Crowding& crowding)
{
    constexpr int mostAveraged = 30;
    SketchIndex firsts(leastLikenessOfCopies);
    std::vector<std::vector<int>> copies;
    for (const int review : crowding.reviewsOf(target)) {
        if (const std::optional<TextSketch> sketch = sketchOf(log.text[review]);
            sketch && sketch->bitsSet >= fewestRuns) {
            const int text = firsts.findOrAdd(*sketch);
            copies.resize(firsts.size());
            copies[text].push_back(review);
        }
    }
    std::ranges::stable_sort(copies, std::greater(), &std::vector<int>::size);
    std::vector<TextSketch> texts;
    for (const std::vector<int>& reviews : copies) {
        if (countOf(reviews) < fewestCopies || crowding.countAuthors(reviews) < fewestCopies)
            continue;
        std::vector<TextSketch> sketches;
        for (const int review : std::span(reviews).first(std::min(countOf(reviews), mostAveraged)))
            sketches.push_back(sketchOf(log.text[review]).value_or(TextSketch()));
        texts.push_back(consensusOf(sketches));
    }
    return texts;
}

struct Scripts {
    std::vector<Sharing> sharings;
    std::vector<int> runs; ///< of each one's text
};

/// Each text that is repeated at some target, with its copies in the whole log.
Scripts findScripts(const ReviewLog& log, const Crowding& crowding, const Progress& progress)
{
    std::vector<std::vector<TextSketch>> ofTargets(crowding.targetCount());
    parallelFor(crowding.targetCount(), 8, [&](int begin, int end) {
        progress.throwIfStopped();
        for (int target = begin; target < end; ++target)
            ofTargets[target] = repeatedAt(target, log, crowding);
    });
    SketchIndex index(leastLikenessToScript);
    Scripts scripts;
    for (const std::vector<TextSketch>& texts : ofTargets)
        for (const TextSketch& text : texts)
            if (text.bitsSet >= fewestRuns && index.findOrAdd(text) == countOf(scripts.runs))
                scripts.runs.push_back(text.bitsSet);
    if (index.size() == 0)
        return {};

    std::vector<int> scriptOf(log.size(), index.size());
    parallelFor(log.size(), 4096, [&](int begin, int end) {
        progress.throwIfStopped();
        for (int review = begin; review < end; ++review)
            if (const std::optional<TextSketch> sketch = sketchOf(log.text[review]))
                scriptOf[review] = index.find(*sketch).value_or(index.size());
    });
    const Groups copies(scriptOf, index.size() + 1);
    for (int script = 0; script < index.size(); ++script)
        scripts.sharings.push_back(crowding.sharingOf({copies[script].begin(), copies[script].end()}));
    return scripts;
}

/// How a text's reviews differ from the other reviews of their targets.
struct SecondSign {
    double evidence = 0;
    int reviews = 0;
    int inWindow = 0;
    double expectedInWindow = 0;
    int oneOffs = 0;
    double expectedOneOffs = 0;

    void add(const Knot& knot, const Activity& activity, std::span<const int> others, bool isPublic)
    {
        const ReviewLog& log = activity.log();
        const auto dayOfReview = [&](int review) { return log.day(review); };
        const auto isOneOff = [&](int review) { return activity.visitsBy(log.reviewer[review]).size() == 1; };
        const int count = countOf(knot.reviews);

        // The shortest period that has nine in ten, so that a stray copy costs nothing.
        const int held = count - count / 10;
        int first = 0;
        const auto lengthFrom = [&](int start) {
            return dayOfReview(knot.reviews[start + held - 1]) - dayOfReview(knot.reviews[start]);
        };
        for (int start = 1; start + held <= count; ++start)
            first = lengthFrom(start) < lengthFrom(first) ? start : first;
        const std::span near(
            std::ranges::lower_bound(others, dayOfReview(knot.reviews[first]), {}, dayOfReview),
            std::ranges::upper_bound(others, dayOfReview(knot.reviews[first + held - 1]), {}, dayOfReview));
        const double share = (countOf(near) + 1.0) / (countOf(others) + 2);

        const auto own = static_cast<int>(std::ranges::count_if(knot.reviews, isOneOff));
        const auto shareOfOneOffs = [&](std::span<const int> some) {
            return static_cast<double>(std::ranges::count_if(some, isOneOff) + 1) / (countOf(some) + 2);
        };
        const double usual =
            std::max(shareOfOneOffs(others), countOf(near) >= count ? shareOfOneOffs(near) : 0);
        evidence += binomialLogRatio(own, count, usual * count);
        // Accounts with a history, and those who pass a public phrase on, come in waves of their own, as
        // after a translation, which may be three times as dense. Two reviews go to choosing the period.
        const double waves = own >= held && !isPublic ? 1 : 3;
        evidence += binomialLogRatio(held - 2, count - 2, std::min(waves * share, 1.0) * (count - 2));

        reviews += count;
        inWindow += held;
        expectedInWindow += share * count;
        oneOffs += own;
        expectedOneOffs += usual * count;
    }
};

/// A text that crowds on some targets.
struct CrowdedText {
    ValueClue value;
    double sign = 0; ///< the second, in nats beyond the cost of trying every text
    int target = 0;  ///< its main one, and the days of its copies there
    int firstDay = 0;
    int lastDay = 0;
};

/// One campaign may use several texts, each too few times to be sure of. Those with any sign add theirs up.
void excuseQuotations(std::vector<CrowdedText>& texts)
{
    constexpr double leastSign = 10; // a ring needs as much
    std::ranges::stable_sort(texts, {}, &CrowdedText::target);
    for (CrowdedText& text : texts) {
        double sign = 0;
        for (const CrowdedText& other :
             std::ranges::equal_range(texts, text.target, {}, &CrowdedText::target))
            if (!other.value.excuse.has_value() || other.value.excuse->key == clues::quotedText)
                sign += other.firstDay <= text.lastDay && text.firstDay <= other.lastDay
                            ? std::max(other.sign, 0.0)
                            : 0;
        if (!text.value.excuse && (text.sign <= 0 || sign < leastSign))
            text.value.excuse = {.key = clues::quotedText, .isDecisive = true};
    }
}

/// Gives the group's clues the products of the sellers that are bystanders.
void nameBystanders(Ring& group, const Activity& activity)
{
    constexpr int leastReviewsPerCopy = 100; // so the copies move a mean rating by 0.04 stars at most
    const ReviewLog& log = activity.log();
    std::vector<int> bystanders;
    for (const int seller : group.distinct(log.seller)) {
        const auto copies = filtered(group.reviews, [&](int review) { return log.seller[review] == seller; });
        const std::vector<int> products = distinctValues(log.product, copies);
        int reviews = 0;
        for (const int product : products)
            reviews += countOf(activity.visitsTo(product));
        if (reviews >= leastReviewsPerCopy * countOf(copies))
            append(bystanders, products);
    }
    sortUnique(bystanders);
    for (Clue& clue : group.clues)
        if (clue.key == clues::sameText)
            clue.products = bystanders;
}

std::vector<Ring> scriptedGroups(const Activity& activity, const Progress& progress)
{
    constexpr double weightOfSign = 2.5;
    const ReviewLog& log = activity.log();
    Crowding crowding(activity, Crowding::Guests::OnceADay);
    const auto [sharings, runs] = findScripts(log, crowding, progress);
    crowding.suspect(sharings);
    const double cost = std::log(countOf(sharings));
    std::vector<CrowdedText> texts;
    for (int script = 0; script < countOf(sharings); ++script) {
        progress.throwIfStopped();
        const Concentration crowd = crowding.weigh(sharings[script]);
        const int users = sharings[script].accounts;
        if (crowd.accounts < fewestAccounts || crowd.evidence <= cost)
            continue;
        const double exclusive = rampOf(crowd.accounts + 1.0, publicShare * users, privateShare * users);
        SecondSign sign;
        for (const Knot* knot : crowd.knots)
            sign.add(*knot, activity, crowding.ordinaryReviewsOf(knot->target), exclusive < 1);
        const double second = sign.evidence * crowd.accounts / sign.reviews *
                              rampOf(runs[script], phraseRuns, fullRuns) * exclusive;
        const Knot& main = *crowd.knots.front();
        texts.push_back({{{.key = clues::sameText,
                           .weight = crowd.evidence - cost,
                           .counts = {{"other_accounts", users - crowd.accounts},
                                      {"expected", crowd.expected},
                                      {"copies", sign.reviews},
                                      {"in_window", sign.inWindow},
                                      {"expected_in_window", sign.expectedInWindow},
                                      {"one_offs", sign.oneOffs},
                                      {"expected_one_offs", sign.expectedOneOffs}},
                           .reviews = crowd.reviews()},
                          crowding.mixedRatingsIn(crowd.knots)},
                         second - cost,
                         main.target,
                         log.day(main.reviews.front()),
                         log.day(main.reviews.back())});
    }
    excuseQuotations(texts);
    std::vector<ValueClue> found;
    for (CrowdedText& text : texts) {
        if (!text.value.excuse)
            text.value.clue.weight = std::min(text.value.clue.weight, weightOfSign * (text.sign + cost));
        found.push_back(std::move(text.value));
    }
    std::vector<Ring> groups = joinedGroups(activity, crowding, std::move(found), "texts");
    for (Ring& group : groups)
        nameBystanders(group, activity);
    return groups;
}

} // namespace

EvidenceSource declareScriptedTexts()
{
    return {.name = "scripted texts",
            .hasColumns = [](const ReviewLog& log) { return !log.text.empty(); },
            .propose = scriptedGroups};
}

} // namespace lockstep
