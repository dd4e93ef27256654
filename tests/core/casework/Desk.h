#pragma once

// A small market with rings in it, and a desk at which to decide about them by their ids.

#include "../evidence/Campaigns.h"
#include "core/casework/RingIds.h"
#include "core/session/Decisions.h"

namespace lockstep {

using Ids = std::vector<std::string>;

/// Strangers, and: x0 to x11 who praise s0 to s2 in the days 300 to 304; y0 to y9 who praise s10 to s12 from
/// day 500; z0 to z9 who attack s20 to s22 from day 100; and t0 to t7 who bought the twin listings of
/// "shirts".
inline Reviews market()
{
    Reviews reviews = with(crowd(3000), {});
    reviews = with(reviews, {.prefix = "y", .accounts = 10, .firstProduct = 20, .firstDay = 500});
    reviews = with(reviews, {.prefix = "z", .accounts = 10, .firstProduct = 40, .stars = 1, .firstDay = 100});
    for (int account = 0; account < 8; ++account)
        for (const char* twin : {"small", "large"})
            reviews.push_back({std::format("t{}", account), twin, 4, 30 * account, "shirts"});
    return reviews;
}

/// Which of a log's optional columns to keep.
struct Shape {
    bool hasSellers = true;
    bool hasRatings = true;
    bool hasDates = true;
};

/// The ring x shares a device and, but for a word, a text. Nobody else does.
inline ReviewLog detailedLogOf(const Reviews& reviews, Shape shape = {})
{
    ReviewLogBuilder builder({"device", std::string(KeptColumn::verified)});
    RandomStream random{RandomKey(3)};
    for (int number = 0; const DatedReview& review : reviews) {
        const bool isCareless = review.reviewer.starts_with('x');
        const std::string device = isCareless ? "kiosk" : std::format("phone-{}", random.below(400));
        const std::array<std::string_view, 2> keptColumns{device, number % 2 == 0 ? "yes" : "no"};
        builder.add({review.reviewer, review.product, shape.hasSellers ? review.seller : "",
                     shape.hasRatings ? static_cast<float>(review.stars) : NAN,
                     shape.hasDates ? std::optional(review.day * secondsPerDay) : std::nullopt,
                     isCareless ? std::format("Arrived early and works exactly as described, {}", number % 7)
                                : "Fine",
                     std::format("R{}", number), keptColumns});
        ++number;
    }
    return builder.finish();
}

/// With the rings that the seeds alone lead to, and with random scores for those in none.
inline Project analysed(ReviewLog reviews, const Findings* earlier = nullptr, const Journal& journal = {})
{
    const auto log = std::make_shared<const ReviewLog>(std::move(reviews));
    Patterns patterns = findPatterns(*log);
    Findings findings{.rings = std::move(patterns.rings),
                      .explained = std::move(patterns.explained),
                      .bursts = strongestBursts(findCrowds(Activity(*log)))};
    RandomStream random{RandomKey(9)};
    for (const Kind kind : allKinds) {
        Ranking& ranking = findings.rankings[kind];
        ranking.ringlessScore.resize(log->count(kind));
        std::ranges::generate(ranking.ringlessScore, [&] { return random.uniform(0, 40); });
        ranking.score = withRingScores(ranking.ringlessScore, *log, findings.rings, kind);
    }
    assignIds(findings, *log, earlier, journal);
    return {std::make_shared<const Dataset>(Dataset{log, {.name = "log.csv"}}),
            {},
            std::make_shared<const Findings>(std::move(findings)),
            journal};
}

inline const Project& analysedMarket()
{
    static const Project project = analysed(detailedLogOf(market()));
    return project;
}

/// The project as if its detectors had missed the ring at this place.
inline Project withoutRing(Project project, RingIndex place)
{
    Findings findings = *project.findings;
    findings.rings.erase(findings.rings.begin() + place.index);
    project.findings = std::make_shared<const Findings>(std::move(findings));
    return project;
}

inline Ids sorted(Ids ids)
{
    std::ranges::sort(ids);
    return ids;
}

inline QString inOneText(const std::vector<std::string>& sentences)
{
    return QString::fromStdString(join(sentences, " "));
}

struct Desk {
    Workbench bench;

    explicit Desk(Project project = analysedMarket()) : bench(std::move(project)) {}

    const ReviewLog& log() const { return bench.log(); }
    const FindingsIndex& findingsIndex() const { return *bench.findingsIndex(); }
    const Findings& findings() const { return findingsIndex().values(); }
    const Journal& journal() const { return bench.project().journal; }

    Entity seller(std::string_view id) const { return entityIn(log(), Kind::Seller, id); }
    Entity account(std::string_view id) const { return entityIn(log(), Kind::Reviewer, id); }
    ProductIndex product(std::string_view id) const { return {log().findProduct(id).value()}; }
    std::vector<int> accounts(const Ids& ids) const
    {
        std::vector<int> indices(ids.size());
        std::ranges::transform(ids, indices.begin(),
                               [&](const std::string& id) { return account(id).index; });
        return indices;
    }
    /// The main ring of this account.
    RingIndex placeOf(std::string_view id) const { return ringOf(findingsIndex(), account(id)).value(); }
    const Ring& ringWith(std::string_view id) const { return placeOf(id).in(findings()); }
    /// Sorted.
    Ids membersOf(const Ring& group) const
    {
        return gather(log().reviewerIds, group.distinct(log().reviewer));
    }

    void record(Decision decision)
    {
        Project project = bench.project();
        project.journal.add(std::move(decision));
        bench.set(std::move(project));
    }
    void judge(const Subject& subject, Status status) { record(verdictOn(bench, subject, status)); }
    /// From the ring of the first.
    void remove(const Ids& ids) { record(removal(bench, placeOf(ids.front()), accounts(ids))); }
    void split(const Ids& ids) { record(splitting(bench, placeOf(ids.front()), accounts(ids))); }
    /// The rings of these two accounts.
    void merge(std::string_view whole, std::string_view other)
    {
        record(merging(bench, std::array{placeOf(whole), placeOf(other)}));
    }
    void allow(const Ids& ids, bool isAllowed = true) { record(allowing(bench, accounts(ids), isAllowed)); }
    void undo() { record(undoing(journal())); }
    void redo() { record(redoing(journal())); }
};

} // namespace lockstep
