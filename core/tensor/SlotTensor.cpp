#include "core/tensor/SlotTensor.h"

#include "core/base/LikelihoodRatio.h"
#include "core/base/Parallel.h"
#include "core/evidence/timing/ChanceModel.h"

namespace lockstep {

SlotTensor::SlotTensor(const Activity& activity, const ChanceModel& chance)
{
    constexpr int mostVisits = 400;
    std::vector<int> accounts;
    std::vector<int> slotsOfCells;
    forEachRun(
        activity.visits(),
        [](const Activity::Visit& visit) { return std::pair(visit.track, visit.day / daysPerSlot); },
        [&](std::span<const Activity::Visit> visits) {
            for (const Activity::Visit& visit : visits) {
                if (const int count = countOf(activity.visitsBy(visit.account));
                    count > 1 && count <= mostVisits) {
                    cells.push_back({visit.account, countOf(slots), visit.review});
                    accounts.push_back(visit.account);
                    slotsOfCells.push_back(countOf(slots));
                }
            }
            slots.push_back({Activity::productOf(visits.front().track),
                             activity.log().seller[visits.front().review], countOf(visits),
                             Activity::polarityOf(visits.front().track) == Polarity::Praise});
        });
    byAccount = Groups(accounts, activity.accountCount());
    bySlot = Groups(slotsOfCells, countOf(slots));
    parallelFor(byAccount.size(), 1024, [&](int begin, int end) {
        for (int account = begin; account < end; ++account) {
            if (byAccount[account].empty())
                continue;
            const ChanceModel::Profile shares = chance.shareOf(std::array{account});
            for (const int index : byAccount[account]) {
                Cell& cell = cells[index];
                cell.chance = static_cast<float>(slots[cell.slot].size *
                                                 shares[chance.quarterOf(activity.log().day(cell.review))]);
            }
        }
    });
}

std::vector<float> SlotTensor::residuals(const Progress& progress) const
{
    constexpr double costOfSlot = 6; // nats
    constexpr int fewestShared = 3;
    std::vector<float> all(slots.size());
    parallelFor(countOf(slots), 256, [&](int begin, int end) {
        progress.throwIfStopped();
        std::vector<std::pair<int, double>>
            met; // another slot, and the chance that one visit of that account goes there
        for (int slot = begin; slot < end; ++slot) {
            met.clear();
            for (const int own : countOf(bySlot[slot]) < fewestShared ? std::span<const int>() : bySlot[slot])
                for (const std::span<const int> visits = byAccount[cells[own].account];
                     const int other : visits)
                    if (slots[cells[other].slot].product != slots[slot].product)
                        met.emplace_back(cells[other].slot,
                                         cells[other].chance / static_cast<double>(visits.size()));
            std::ranges::sort(met);
            forEachRun(
                met, [](const auto& one) { return one.first; },
                [&](auto shared) {
                    if (countOf(shared) >= fewestShared)
                        all[slot] += static_cast<float>(
                            std::max(poissonLogRatio(countOf(shared),
                                                     shared[shared.size() / 2].second * countOf(met)) -
                                         costOfSlot,
                                     0.0));
                });
        }
    });
    return all;
}

} // namespace lockstep
