#include "core/base/Stopwatch.h"
#include "core/evidence/timing/Seeds.h"
#include "core/training/Registry.h"

namespace lockstep {
namespace {

/// The mean strength of a seller's reviewers, with a few quiet ones thrown in so that one cannot decide it.
std::vector<float> sellerScores(const ReviewLog& log, const std::vector<float>& strengths)
{
    std::vector<float> sums(log.sellerIds.size());
    std::vector<float> counts(log.sellerIds.size(), 5);
    for (int review = 0; review < log.size(); ++review) {
        sums[log.seller[review]] +=
            log.polarity(review) == Polarity::Praise ? strengths[log.reviewer[review]] : 0;
        ++counts[log.seller[review]];
    }
    std::ranges::transform(sums, counts, sums.begin(), std::divides());
    return sums;
}

void trainLockstep(const TrainingContext& context, Run& run)
{
    const Stopwatch stopwatch;
    const SeedOptions options{context.settings.whole("meeting_days"),
                              context.settings.whole("slow_meeting_days"),
                              context.settings.whole("companions")};
    Seeds seeds = findSeeds(context.inputs.activity(), context.inputs.chance(), context.inputs.crowds(),
                            options, context.progress);
    run.scores.sellers = sellerScores(context.inputs.log(), seeds.strengths);
    run.scores.reviewers = std::move(seeds.strengths);
    run.summary = {.ending = Ending::Completed, .seconds = stopwatch.seconds()};
    run.proposals = std::move(seeds.proposals);
}

Model lockstepModel()
{
    const SeedOptions defaults;
    return {.name = "lockstep",
            .summary = "Accounts that meet on the same products more often than chance",
            .parameters = {{"meeting_days", std::to_string(defaults.meetingDays), Parameter::Whole{0, 365},
                            "Two reviews this close in time are a meeting"},
                           {"slow_meeting_days", std::to_string(defaults.slowMeetingDays),
                            Parameter::Whole{0, 365},
                            "The same, for rings that drip their reviews; 0 looks for none"},
                           {"companions", std::to_string(defaults.companions), Parameter::Whole{2, 100},
                            "The most others in an account's seed"}},
            .train = trainLockstep,
            .usesBackend = false,
            .usesLabels = false};
}

} // namespace

std::vector<Model> declareLockstepModel()
{
    return {lockstepModel()};
}

} // namespace lockstep
