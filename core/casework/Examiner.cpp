#include "core/casework/Examiner.h"

#include "core/rings/RingSearch.h"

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

} // namespace

struct Examiner::Tools {
    Activity activity;
    ChanceModel chance;
    Growth growth;

    explicit Tools(const ReviewLog& log)
        : activity(log), chance(activity), growth(activity, chance, campaignDays)
    {
    }
};

Examiner::Examiner(std::shared_ptr<const ReviewLog> log) : m_log(std::move(log)) {}

Examiner::~Examiner() = default;

const Examiner::Tools& Examiner::tools() const
{
    std::call_once(m_isReady, [this] { m_tools = std::make_unique<const Tools>(*m_log); });
    return *m_tools;
}

std::vector<Ring> Examiner::test(std::vector<int> accounts) const
{
    sortUnique(accounts);
    const std::scoped_lock lock(m_testing);
    if (accounts != m_tested) {
        RingSearch search(tools().activity, tools().chance);
        if (accounts.size() > 1)
            search.consider(analystProposer, {{accounts}}, {});
        m_grown = search.groups();
        m_tested = std::move(accounts);
    }
    return m_grown;
}

std::optional<Ring> Examiner::recount(const Ring& group, std::vector<int> accounts) const
{
    sortUnique(accounts);
    const Candidate candidate = tools().growth.recount(accounts, windowsOf(group));
    if (candidate.windows.empty())
        return std::nullopt;
    Ring ring = tested(tools().activity, candidate);
    ring.score = std::max(ring.score, 0.0);
    ring.explanation = group.explanation;
    ring.proposers = group.proposers;
    ring.id = group.id;
    return ring;
}

std::optional<Ring> Examiner::rebuild(std::span<const FrozenReview> reviews) const
{
    const Activity& activity = tools().activity;
    Ring ring{.proposers = {analystProposer}};
    std::vector<int> accounts;
    std::map<int, Slot> slots;
    for (const FrozenReview& frozen : reviews) {
        const std::optional<Entity> account = m_log->find(Kind::Reviewer, frozen.reviewer);
        for (const int review : account ? activity.reviewsBy(account->index) : std::span<const int>()) {
            const int day = m_log->day(review);
            if (m_log->productIds[m_log->product[review]] != frozen.product ||
                day != dayOf(frozen.time.value_or(0)) ||
                (frozen.rating && (!m_log->hasRatings() || frozen.rating != m_log->rating[review])))
                continue;
            const int listing = Activity::listingOf(activity.trackOfReview(review));
            Slot& slot = slots.try_emplace(listing, Slot{listing, day, day}).first->second;
            slot = {listing, std::min(slot.firstDay, day), std::max(slot.lastDay, day)};
            ring.polarity = m_log->polarity(review);
            accounts.push_back(m_log->reviewer[review]);
        }
    }
    for (const auto& entry : slots)
        ring.campaign.push_back(entry.second);
    return recount(ring, std::move(accounts));
}

} // namespace lockstep
