#include "core/evidence/timing/Seeds.h"

#include "core/base/LikelihoodRatio.h"
#include "core/base/Parallel.h"
#include "core/evidence/timing/CrowdSeeds.h"

namespace lockstep {
namespace {

constexpr double leastMeetingEvidence = 3;
constexpr int fewestCompanions = 2;
constexpr int shortLogDays = 180;

/// The others with their surprise, most surprising first.
std::vector<std::pair<double, int>> companionsOf(const MeetingCounter::Result& meetings,
                                                 const ChanceModel& chance, int wanted)
{
    std::vector<std::pair<double, int>> companions;
    if (countOf(meetings.repeated) < fewestCompanions)
        return companions;

    ChanceModel::Profile crowds = chance.emptyProfile();
    for (const auto& [day, size] : meetings.crowds)
        crowds[chance.quarterOf(day)] += size;
    const ChanceModel::Profile hitting = chance.chanceOfHitting(std::move(crowds));
    for (const auto& [other, times] : meetings.repeated)
        if (const double surprise = poissonLogRatio(times, chance.expectedHits(other, hitting));
            surprise >= leastMeetingEvidence)
            companions.emplace_back(surprise, other);
    std::ranges::sort(companions, std::greater());
    companions.resize(std::min(countOf(companions), wanted));
    return companions;
}

Seeds meetingSeeds(const Activity& activity, const ChanceModel& chance, const SeedOptions& options,
                   SeedKind kind, const Progress& progress)
{
    const int days = kind == SeedKind::Meetings ? options.meetingDays : options.slowMeetingDays;
    constexpr int batchSize = 16'384;
    const int accounts = activity.accountCount();
    Seeds seeds{.strengths = std::vector<float>(accounts)};
    std::vector<std::vector<int>> groups(accounts);
    for (int done = 0; done < accounts; done += batchSize) {
        progress.checkpoint("Comparing accounts", static_cast<double>(done) / accounts);
        parallelFor(std::min(batchSize, accounts - done), 128, [&](int begin, int end) {
            MeetingCounter counter(activity, days);
            for (int account = done + begin; account < done + end; ++account) {
                for (const auto& [surprise, other] :
                     companionsOf(counter.count(account), chance, options.companions)) {
                    seeds.strengths[account] += static_cast<float>(surprise);
                    groups[account].push_back(other);
                }
            }
        });
    }

    for (const int account : descendingOrder(seeds.strengths)) {
        if (countOf(groups[account]) < fewestCompanions)
            continue;
        groups[account].insert(groups[account].begin(), account);
        seeds.proposals.push_back({std::move(groups[account]), kind});
    }
    return seeds;
}

} // namespace

Seeds findSeeds(const Activity& activity, const ChanceModel& chance, std::span<const Crowd> crowds,
                const SeedOptions& options, const Progress& progress)
{
    Seeds seeds = meetingSeeds(activity, chance, options, SeedKind::Meetings, progress);
    std::ranges::move(findCrowdSeeds(activity, chance, crowds, progress),
                      std::back_inserter(seeds.proposals));
    const ReviewLog& log = activity.log();
    if (log.day(log.size() - 1) - log.day(0) < shortLogDays)
        std::ranges::move(findProductSeeds(activity), std::back_inserter(seeds.proposals));
    if (log.hasDates() && options.slowMeetingDays > options.meetingDays)
        std::ranges::move(meetingSeeds(activity, chance, options, SeedKind::SlowMeetings, progress).proposals,
                          std::back_inserter(seeds.proposals));
    return seeds;
}

} // namespace lockstep
