#include "core/wording/DateWords.h"

#include "core/log/RoughDates.h"
#include "core/wording/Phrases.h"

namespace lockstep {
namespace {

std::string roughDate(int day, Precision precision)
{
    return sayTime(precision == Precision::Year ? "y" : "MMM y", day * secondsPerDay);
}

} // namespace

std::string dateOfReview(const ReviewLog& log, int review)
{
    const Precision precision = precisionOf(log, review);
    const int day = log.day(review);
    if (precision == Precision::Day)
        return dateInWords(day);
    // A month that was named is stored as its first day, and one that was counted back may be the one before.
    if (precision == Precision::Month && day == startOfMonth(day))
        return roughDate(day, precision);
    return say("about {0}", precision == Precision::Week ? dateInWords(day) : roughDate(day, precision));
}

std::string whenInWords(const ReviewLog& log, Period days, std::span<const int> reviews)
{
    if (!log.hasDates())
        return {};
    const Precision precision = roughestOf(log, reviews);
    if (precision == Precision::Day)
        return " " + periodInWords(days.firstDay, days.lastDay);
    const std::string first = roughDate(days.firstDay, precision);
    const std::string last = roughDate(days.lastDay, precision);
    return " " + (first == last ? say("in about {0}", first) : say("between about {0} and {1}", first, last));
}

std::string whenInWords(const ReviewLog& log, std::span<const int> reviews)
{
    return whenInWords(log, {log.day(reviews.front()), log.day(reviews.back())}, reviews);
}

} // namespace lockstep
