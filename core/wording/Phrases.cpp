#include "core/wording/Phrases.h"

#include "core/base/Text.h"
#include <chrono>
#include <cmath>

namespace lockstep {
namespace {

constexpr double leastShown = 0.01;

/// The first day of a period, without what the last day says too.
std::string startInWords(int firstDay, int lastDay)
{
    const auto dateAt = [](int day) {
        return std::chrono::year_month_day(std::chrono::sys_days(std::chrono::days(day)));
    };
    if (dateAt(firstDay).year() != dateAt(lastDay).year())
        return dateInWords(firstDay);
    const Time start = firstDay * secondsPerDay;
    return dateAt(firstDay).month() != dateAt(lastDay).month() ? sayTime("d MMM", start)
                                                               : sayTime("d", start);
}

} // namespace

std::string nAccounts(std::int64_t count)
{
    return say("{0, plural, one {# account} other {# accounts}}", count);
}

std::string nProducts(std::int64_t count)
{
    return say("{0, plural, one {# product} other {# products}}", count);
}

std::string nReviews(std::int64_t count)
{
    return say("{0, plural, one {# review} other {# reviews}}", count);
}

std::string nRings(std::int64_t count)
{
    return say("{0, plural, one {# ring} other {# rings}}", count);
}

std::string nEntities(std::int64_t count, const ReviewLog& log, Kind kind)
{
    if (kind == Kind::Reviewer)
        return say("{0, plural, one {# reviewer} other {# reviewers}}", count);
    return log.hasSellers ? say("{0, plural, one {# seller} other {# sellers}}", count) : nProducts(count);
}

std::string singularOf(const ReviewLog& log, Kind kind)
{
    if (kind == Kind::Reviewer)
        return say("reviewer");
    return log.hasSellers ? say("seller") : say("product");
}

std::string pluralOf(const ReviewLog& log, Kind kind)
{
    if (kind == Kind::Reviewer)
        return say("reviewers");
    return log.hasSellers ? say("sellers") : say("products");
}

std::string nameWithId(const ReviewLog& log, Entity entity)
{
    return nameWithId(log, log.about(entity.kind), entity.index);
}

std::string nameWithId(const ReviewLog& log, About about, int index)
{
    const std::string& id = log.idsAbout(about)[index];
    const std::string name = log.nameOf(about, index);
    return name == id ? id : say("{0} ({1})", name, id);
}

std::string approximately(double number)
{
    if (number >= 9.95)
        return say("{0, number}", std::llround(number));
    return number < leastShown ? say("under {0}", decimal(leastShown, 2))
                               : decimal(number, number < 0.095 ? 2 : 1);
}

std::string about(double number)
{
    return number < leastShown ? approximately(number) : say("about {0}", approximately(number));
}

std::string byChance(double expected)
{
    return say("chance would give {0}", about(expected));
}

std::string shareInWords(double share)
{
    if (share > 0 && share < 0.0095)
        return share < 0.001 ? say("under {0}%", decimal(0.1, 1)) : say("{0}%", decimal(100 * share, 1));
    return say("{0}%", decimal(share < 1 ? std::min(100 * share, 99.0) : 100, 0));
}

std::string allOf(std::span<const std::string> items)
{
    return listInWords(items, say("and"));
}

std::string anyOf(std::span<const std::string> items)
{
    return listInWords(items, say("or"));
}

std::vector<std::string> firstQuoted(std::span<const std::string> texts, int most)
{
    std::vector<std::string> named(std::min(countOf(texts), most));
    std::ranges::transform(texts.first(named.size()), named.begin(), inQuotes);
    if (countOf(texts) > most)
        named.push_back(say("{0} more", countOf(texts) - most));
    return named;
}

std::string timeInWords(Time time)
{
    return sayTime("d MMM y, HH:mm 'UTC'", time);
}

std::string dateInWords(int day)
{
    return sayTime("d MMM y", day * secondsPerDay);
}

std::string spanInWords(Period period)
{
    const std::string last = dateInWords(period.lastDay);
    return period.firstDay == period.lastDay
               ? last
               : say("{0} to {1}", startInWords(period.firstDay, period.lastDay), last);
}

std::string periodInWords(int firstDay, int lastDay)
{
    return firstDay == lastDay
               ? say("on {0}", dateInWords(firstDay))
               : say("between {0} and {1}", startInWords(firstDay, lastDay), dateInWords(lastDay));
}

} // namespace lockstep
