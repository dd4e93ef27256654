#include "core/casework/GroupTester.h"

#include "core/evidence/RingSearch.h"
#include "core/evidence/Weighing.h"

namespace lockstep {
namespace {

/// In the order of track and day, with those that overlap made one.
std::vector<Candidate::Window> windowsOf(const Ring& group)
{
    std::vector<Slot> slots = group.campaign;
    std::ranges::sort(slots, {}, [](const Slot& slot) { return std::pair(slot.product, slot.firstDay); });
    std::vector<Candidate::Window> windows;
    for (const Slot& slot : slots) {
        const int track = Activity::trackOf(slot.product, group.polarity);
        if (!windows.empty() && windows.back().track == track && slot.firstDay <= windows.back().slot.lastDay)
            windows.back().slot.lastDay = std::max(windows.back().slot.lastDay, slot.lastDay);
        else
            windows.push_back({track, slot});
    }
    return windows;
}

/// The clues that name their reviews, other than those of timing, for only these accounts. Each keeps the
/// share of its weight that it keeps of its reviews.
std::vector<Clue> cluesWithin(const Ring& group, const ReviewLog& log, const std::vector<int>& accounts)
{
    std::vector<Clue> kept;
    for (Clue clue : group.clues) {
        const int before = countOf(clue.reviews);
        std::erase_if(clue.reviews, [&](int review) { return !placeIn(accounts, log.reviewer[review]); });
        const bool isShared = clue.key == clues::sharedValue || clue.key == clues::sameText;
        if (clue.key == clues::sameWindow || countDistinct(log.reviewer, clue.reviews) < (isShared ? 2 : 1))
            continue;
        clue.weight *= 1.0 * countOf(clue.reviews) / before;
        kept.push_back(std::move(clue));
    }
    return kept;
}

} // namespace

struct GroupTester::Tools {
    Activity activity;
    ChanceModel chance;
    Growth growth;

    explicit Tools(const ReviewLog& log)
        : activity(log), chance(activity), growth(activity, chance, campaignDays)
    {
    }
};

/// What testers of one log share.
struct GroupTester::Arranged {
    std::once_flag isReady;
    std::unique_ptr<const Tools> tools;
};

GroupTester::GroupTester(std::shared_ptr<const ReviewLog> log, std::shared_ptr<const Findings> findings,
                         const GroupTester* earlier)
    : m_log(std::move(log)),
      m_findings(std::move(findings)),
      m_arranged(earlier != nullptr && earlier->m_log == m_log ? earlier->m_arranged
                                                               : std::make_shared<Arranged>())
{
}

GroupTester::~GroupTester() = default;

const GroupTester::Tools& GroupTester::tools() const
{
    std::call_once(m_arranged->isReady,
                   [this] { m_arranged->tools = std::make_unique<const Tools>(*m_log); });
    return *m_arranged->tools;
}

const Habits& GroupTester::habits() const
{
    std::call_once(m_hasHabits, [this] {
        std::vector<int> suspects;
        if (m_findings)
            for (const Ring& ring : m_findings->rings)
                append(suspects, ring.distinct(m_log->reviewer));
        m_habits = std::make_unique<const Habits>(tools().activity, tools().chance, suspects);
    });
    return *m_habits;
}

ChanceTail GroupTester::tail() const
{
    return (m_findings ? m_findings->tail : std::nullopt).value_or(ChanceTail::fittedTo({}));
}

std::vector<Ring> GroupTester::test(std::vector<int> accounts) const
{
    sortUnique(accounts);
    const std::scoped_lock lock(m_testing);
    if (accounts != m_tested) {
        RingSearch search(habits(), tail());
        if (accounts.size() > 1)
            search.consider(analystProposer, {{accounts}}, {});
        m_grown = search.groups();
        m_tested = std::move(accounts);
    }
    return m_grown;
}

std::optional<Ring> GroupTester::recount(const Ring& group, std::vector<int> accounts) const
{
    sortUnique(accounts);
    std::optional<Ring> ring = group.isTimed() || group.clues.empty() || group.polarity == Polarity::Neutral
                                   ? recountTiming(group, accounts)
                                   : std::nullopt;
    std::vector<Clue> others = cluesWithin(group, *m_log, accounts);
    if (others.empty())
        return ring;
    if (!ring) {
        for (Clue& clue : others)
            clue.answers.clear();
        ring = {.polarity = group.polarity, .proposers = group.proposers, .id = group.id};
        append(others, filtered(group.clues, std::mem_fn(&Clue::isDecisive)));
    }
    addClues(tools().activity, *ring, std::move(others));
    weighClues(*ring, tail());
    ring->explanation = group.explanation;
    return ring;
}

std::optional<Ring> GroupTester::recountTiming(const Ring& group, const std::vector<int>& accounts) const
{
    const Candidate candidate = tools().growth.recount(accounts, windowsOf(group));
    if (candidate.windows.empty())
        return std::nullopt;
    Ring ring = testAsItIs(habits(), tail(), tools().growth, candidate).group;
    if (!group.falseRings && m_findings && !m_findings->tail) {
        // Findings of project format 1 knew no tastes, and a correction keeps a ring on their scale.
        std::erase_if(ring.clues, [](const Clue& clue) { return clue.key != clues::sameWindow; });
        ring.score = std::max(candidate.score, 0.0);
        ring.falseRings.reset();
    }
    ring.explanation = group.explanation;
    // The group keeps its explanation, so no other clue may claim to decide it.
    std::erase_if(ring.clues, [&](const Clue& clue) {
        return clue.weight == 0 && clue.isDecisive && clue.key != group.explanation;
    });
    for (Clue& clue : ring.clues)
        clue.isDecisive = clue.isDecisive && clue.key == group.explanation;
    ring.proposers = group.proposers;
    ring.id = group.id;
    return ring;
}

std::optional<Ring> GroupTester::rebuild(const Decision::Entry& entry) const
{
    const Activity& activity = tools().activity;
    Ring ring{.proposers = {analystProposer}};
    std::vector<int> accounts;
    std::map<int, Slot> slots;
    Clue upheld{clues::upheld, std::max<double>(entry.score, leastRingScore)};
    for (const FrozenReview& frozen : entry.reviews) {
        const std::optional<Entity> account = m_log->find(Kind::Reviewer, frozen.reviewer);
        for (const int review : account ? activity.reviewsBy(account->index) : std::span<const int>()) {
            const int day = m_log->day(review);
            if (m_log->productIds[m_log->product[review]] != frozen.product ||
                day != dayOf(frozen.time.value_or(0)) ||
                (frozen.rating && (!m_log->hasRatings() || frozen.rating != m_log->rating[review])))
                continue;
            const int product = m_log->product[review];
            Slot& slot = slots.try_emplace(product, Slot{product, day, day}).first->second;
            slot = {product, std::min(slot.firstDay, day), std::max(slot.lastDay, day)};
            ring.polarity = m_log->polarity(review);
            accounts.push_back(m_log->reviewer[review]);
            upheld.reviews.push_back(review);
        }
    }
    sortUnique(upheld.reviews);
    // Accounts that never met in slots have nothing to count anew, so the verdict itself is the evidence.
    if (!entry.clues.empty() && std::ranges::count(entry.clues, clues::sameWindow, &FrozenClue::key) == 0)
        ring.clues = {std::move(upheld)};
    for (const auto& slot : slots)
        ring.campaign.push_back(slot.second);
    return recount(ring, std::move(accounts));
}

} // namespace lockstep
