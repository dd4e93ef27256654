#include "core/casework/ReviewVolume.h"

namespace lockstep {
namespace {

constexpr int mostBins = 200;
constexpr int halfYear = 180;

Period periodOf(const ReviewLog& log, std::span<const int> reviews)
{
    return {log.day(reviews.front()), log.day(reviews.back())};
}

Period widened(Period period, int days, const ReviewLog& log)
{
    return {std::max(period.firstDay - days, log.day(0)),
            std::min(period.lastDay + days, log.day(log.size() - 1))};
}

int lengthOf(Period period)
{
    return period.lastDay - period.firstDay + 1;
}

ReviewVolume emptyBins(Period shown)
{
    const int days = lengthOf(shown);
    const int daysPerBin = days <= mostBins ? 1 : days <= 7 * mostBins ? 7 : 0;
    const int monthsPerBin = days <= 30 * mostBins ? 1 : 3;
    ReviewVolume volume{daysPerBin == 1     ? "day"
                        : daysPerBin == 7   ? "week"
                        : monthsPerBin == 1 ? "month"
                                            : "quarter"};
    constexpr int daysFromMondayToDayZero = 3;
    int day = daysPerBin > 0 ? shown.firstDay - (shown.firstDay + daysFromMondayToDayZero) % daysPerBin
                             : startOfMonth(shown.firstDay);
    while (day <= shown.lastDay) {
        const int next = daysPerBin > 0 ? day + daysPerBin : startOfMonth(day, monthsPerBin);
        volume.bins.push_back({{day, next - 1}});
        day = next;
    }
    return volume;
}

} // namespace

ReviewVolume volumeOf(const ReviewLog& log, const CaseScope& scope, bool wholeHistory)
{
    if (!log.hasDates() || scope.context.empty())
        return {};
    const bool isWhole = wholeHistory || scope.suspect.empty();
    const Period focus = periodOf(log, isWhole ? scope.context : scope.suspect);
    ReviewVolume volume = emptyBins(widened(
        focus, isWhole ? std::max(14, lengthOf(focus) / 50) : std::max(45, lengthOf(focus) / 2), log));
    volume.products = countDistinct(log.product, scope.context);

    std::vector<int> ordinaryDays;
    for (const int review : scope.context) {
        const int day = log.day(review);
        if (!scope.isSuspect(review))
            ordinaryDays.push_back(day);
        const auto bin = std::ranges::lower_bound(
            volume.bins, day, {}, [](const ReviewVolume::Bin& one) { return one.days.lastDay; });
        if (bin != volume.bins.end() && bin->days.contains(day)) {
            ++bin->byStars.at(log.wholeStars(review));
            bin->suspect += scope.isSuspect(review) ? 1 : 0;
        }
    }
    for (ReviewVolume::Bin& bin : volume.bins) {
        const Period around = widened(bin.days, halfYear, log);
        const auto count = std::ranges::upper_bound(ordinaryDays, around.lastDay) -
                           std::ranges::lower_bound(ordinaryDays, around.firstDay);
        bin.usual = static_cast<double>(count) * lengthOf(bin.days) / lengthOf(around);
    }
    return volume;
}

} // namespace lockstep
