#include "core/log/Overlap.h"

#include "core/base/Random.h"
#include "core/base/Sorting.h"
#include "core/base/Text.h"
#include "core/log/IdTable.h"

#include <bit>
#include <format>
#include <ranges>

namespace lockstep {
namespace {

// Zones differ by whole quarters of an hour, and by 26 hours at most.
constexpr Time zoneStep = 900;
constexpr Time secondsPerHour = 3600;
constexpr Time widestShift = 26 * secondsPerHour;

std::string_view cellOf(const std::vector<std::string>& column, int row)
{
    return column.empty() ? std::string_view() : std::string_view(column[row]);
}

Time timeOfRow(const ReviewLog& log, int row)
{
    return log.hasDates() ? log.time[row] : 0;
}

bool isAnonymous(const ReviewLog& log, int row)
{
    return log.reviewerIds[log.reviewer[row]].starts_with(anonymousPrefix);
}

/// Whether two rows with one review id look like one review, perhaps edited.
bool lookLikeOneReview(const ReviewLog& log, int one, int other)
{
    if (log.product[one] != log.product[other] || isAnonymous(log, one) != isAnonymous(log, other))
        return false;
    if (!isAnonymous(log, one))
        return log.reviewer[one] == log.reviewer[other];
    const auto [first, second] = std::minmax({timeOfRow(log, one), timeOfRow(log, other)});
    const bool isDateOfOther = first % secondsPerDay == 0 && dayOf(first) == dayOf(second);
    const bool isInOtherZone = (second - first) % zoneStep == 0 && second - first < secondsPerDay;
    return isDateOfOther || isInOtherZone ||
           (!cellOf(log.text, one).empty() && log.text[one] == log.text[other]);
}

/// What a part's reviews say about its ids, where those were used before.
struct ReusedIds {
    int rows = 0;     ///< all of the part's
    int agreeing = 0; ///< they are on the same review
    int clashing = 0; ///< they are on another account's or product's
    int unclear = 0;  ///< they are on a guest's review of that product, at another time
    int counting = 0; ///< those of the unclear whose ids end in a number that a row of the part could have

    /// Guests edit their reviews too, but not most of them.
    bool suggestRestart() const
    {
        return clashing > std::max(1, agreeing / 10) || counting > agreeing ||
               (unclear > std::max(4, agreeing) && 2 * unclear >= rows);
    }
};

/// For each part, whether its review ids start again.
std::vector<bool> findRestarts(const ReviewLog& log, std::span<const int> starts)
{
    constexpr std::size_t mostCompared = 64;
    std::vector<ReusedIds> reused(starts.size());
    for (std::size_t part = 0; part < starts.size(); ++part)
        reused[part].rows = (part + 1 < starts.size() ? starts[part + 1] : log.size()) - starts[part];
    const auto compare = [&](std::span<const std::uint64_t> tied) {
        for (const int row : tied | std::views::transform(indexIn)) {
            const auto part = std::ranges::upper_bound(starts, row) - starts.begin() - 1;
            ReusedIds own;
            for (const int other : tied | std::views::take(mostCompared) | std::views::transform(indexIn)) {
                if (other >= starts[part] || log.reviewId[other] != log.reviewId[row])
                    continue;
                if (lookLikeOneReview(log, row, other))
                    own.agreeing = 1;
                else if (log.product[row] == log.product[other] && isAnonymous(log, row) &&
                         isAnonymous(log, other))
                    own.unclear = 1;
                else
                    own.clashing = 1;
            }
            reused[part].agreeing += own.agreeing;
            reused[part].clashing += own.clashing;
            reused[part].unclear += own.unclear;
            const std::string& id = log.reviewId[row];
            const std::optional<double> number =
                parseNumber(id.substr(id.find_last_not_of("0123456789") + 1));
            reused[part].counting += number && *number <= reused[part].rows ? own.unclear : 0;
        }
    };
    std::vector<std::uint64_t> rows;
    for (int row = 0; row < countOf(log.reviewId); ++row)
        if (!log.reviewId[row].empty())
            rows.push_back(keyed(0, row));
    sortByKey(
        rows,
        [&](int row) { return static_cast<std::uint32_t>(std::hash<std::string>()(log.reviewId[row])); },
        compare);
    std::vector<bool> restarts(starts.size());
    for (std::size_t part = 0; part < reused.size(); ++part)
        restarts[part] = reused[part].suggestRestart();
    return restarts;
}

/// Pairs the rows of one part with the earlier rows that are the same reviews.
class Matcher {
    struct Entry;

public:
    struct Match {
        int newer = 0;
        int older = 0;
        Time shift = 0;
        std::pair<Entry*, Entry*> entries;
    };

    Matcher(const ReviewLog& log, std::span<const int> older, std::span<const int> newer, bool idsRestart)
    {
        const auto bothHave = [&](auto test) {
            return std::ranges::any_of(older, test) && std::ranges::any_of(newer, test);
        };
        const auto bothAreFinerThan = [&](Time step) {
            return bothHave([&](int row) { return timeOfRow(log, row) % step != 0; });
        };
        m_step = !bothAreFinerThan(secondsPerDay) ? secondsPerDay : !bothAreFinerThan(60) ? 60 : 1;
        const auto hasId = [&](int row) { return !cellOf(log.reviewId, row).empty(); };
        const bool usesIds = !idsRestart && bothHave(hasId);
        m_isExact = (usesIds && std::ranges::all_of(newer, hasId)) || m_step == 1;
        const bool usesTexts = bothHave([&](int row) { return !cellOf(log.text, row).empty(); });
        const auto entriesOf = [&](std::span<const int> rows) {
            std::vector<Entry> entries;
            for (const int row : rows)
                entries.push_back(entryOf(log, row, usesIds, usesTexts));
            std::ranges::sort(entries);
            return entries;
        };
        m_older = entriesOf(older);
        m_newer = entriesOf(newer);
    }

    bool goesByDays() const { return m_step == secondsPerDay; }

    std::vector<Match> matches()
    {
        const std::vector<Time> shifts = likelyShifts();
        std::vector<Match> found = matchAt(shifts.front(), false);
        const int atBest = countOf(found);
        // Summer time gives a second shift, and so do dates alone, of which only some cross midnight. Earlier
        // files from several zones give any others.
        std::vector<Time> accepted{shifts.front()};
        for (const Time shift : std::span(shifts).subspan(1)) {
            const bool isNext = std::abs(shift - shifts.front()) <= std::max(m_step, secondsPerHour);
            const int fewest = shift == 0 || (isNext && !goesByDays()) ? 1
                               : isNext || m_isExact                   ? std::max(2, atBest / 50)
                                                                       : atBest / 4 + 3;
            const std::vector<Match> more = matchAt(shift, false);
            if (countOf(more) >= fewest) {
                append(found, more);
                accepted.push_back(shift);
            } else {
                release(more);
            }
        }
        if (!isOverlap(found, shifts.front())) {
            release(found);
            return matchAt(0, false);
        }
        for (const Time shift : goesByDays() ? std::vector<Time>{0} : accepted)
            append(found, matchAt(shift, true));
        return found;
    }

private:
    struct Entry {
        std::uint64_t key = 0; ///< of all that two copies of a review share, whatever their zones
        Time time = 0;
        int row = 0;
        bool isVague = false; ///< a guest's, at a round time and with nothing else to know it by
        bool isMatched = false;

        auto operator<=>(const Entry&) const = default;
    };

    Entry entryOf(const ReviewLog& log, int row, bool usesIds, bool usesTexts) const
    {
        constexpr int textBytes = 40;                  // an export may cut texts short
        constexpr std::size_t fewestTellingBytes = 20; // many write "Good"
        const Time time = timeOfRow(log, row) / m_step * m_step;
        const bool isGuest = isAnonymous(log, row);
        const std::string_view mark = usesIds                ? cellOf(log.reviewId, row)
                                      : usesTexts && isGuest ? cellOf(log.text, row).substr(0, textBytes)
                                                             : "";
        // An account's review at that very minute is the same one, even if its rating was changed.
        const RandomKey key =
            RandomKey(log.product[row])
                .fork(isGuest ? 0 : log.reviewer[row] + 1)
                .fork(isGuest || goesByDays() ? std::bit_cast<std::uint32_t>(log.rating[row]) : 0)
                .fork(mark);
        return {key.bits(time % zoneStep), time, row,
                isGuest && time % zoneStep == 0 &&
                    (usesIds ? mark.empty() : mark.size() < fewestTellingBytes)};
    }

    static void release(std::span<const Match> matches)
    {
        for (const Match& match : matches)
            match.entries.first->isMatched = match.entries.second->isMatched = false;
    }

    /// Those by which most rows have an earlier twin, best first, and 0.
    std::vector<Time> likelyShifts() const
    {
        std::map<Time, int> votes{{0, 0}};
        const auto firstFrom = [&](std::uint64_t key, Time time) {
            return std::ranges::lower_bound(m_older, Entry{key, time});
        };
        for (const Entry& entry : m_newer)
            for (auto older = firstFrom(entry.key, entry.time - widestShift);
                 !entry.isVague && older != m_older.end() && older->key == entry.key &&
                 older->time <= entry.time + widestShift;
                 older = firstFrom(entry.key, older->time + 1))
                ++votes[entry.time - older->time];
        constexpr int most = 6;
        std::vector<Time> shifts;
        std::ranges::copy(votes | std::views::keys, std::back_inserter(shifts));
        std::ranges::sort(shifts, {},
                          [&](Time shift) { return std::tuple(-votes.at(shift), std::abs(shift), shift); });
        shifts.resize(std::min(countOf(shifts), most));
        if (std::ranges::count(shifts, 0) == 0)
            shifts.push_back(0);
        return shifts;
    }

    std::vector<Match> matchAt(Time shift, bool withVague)
    {
        std::vector<Match> found;
        auto older = m_older.begin();
        for (Entry& entry : m_newer) {
            if (entry.isMatched || (entry.isVague && !withVague))
                continue;
            const std::pair wanted(entry.key, entry.time - shift);
            while (older != m_older.end() &&
                   (older->isMatched || std::pair(older->key, older->time) < wanted))
                ++older;
            if (older != m_older.end() && std::pair(older->key, older->time) == wanted) {
                entry.isMatched = older->isMatched = true;
                found.push_back({entry.row, older->row, shift, {&entry, &*older}});
            }
        }
        return found;
    }

    /// Whether so many matches are no coincidence: they are most of what one side has in the time that both
    /// cover.
    /// Unless seconds or ids vouch for them, they must also span more time than the shift alone would make
    /// the files share.
    bool isOverlap(std::span<const Match> found, Time shift) const
    {
        if (found.empty())
            return false;
        const auto [earliest, latest] = std::ranges::minmax(
            found | std::views::transform([](const Match& match) { return match.entries.second->time; }));
        if (!m_isExact && (found.size() < 3 || latest - earliest <= std::max(std::abs(shift), m_step)))
            return false;
        const auto countWithin = [](const std::vector<Entry>& own, const std::vector<Entry>& other,
                                    Time offset) {
            const auto [first, last] = std::ranges::minmax(other | std::views::transform(&Entry::time));
            return std::ranges::count_if(own, [&](const Entry& entry) {
                return !entry.isVague && entry.time + offset >= first && entry.time + offset <= last;
            });
        };
        return 2L * countOf(found) >=
               std::min(countWithin(m_older, m_newer, shift), countWithin(m_newer, m_older, -shift));
    }

    Time m_step = 1;        ///< the coarser side's: a second, a minute or a day
    bool m_isExact = false; ///< a match cannot well be a coincidence
    std::vector<Entry> m_older;
    std::vector<Entry> m_newer;
};

class Aligner {
public:
    explicit Aligner(ReviewLog& log) : m_log(log), m_firstRows(log.reviewerIds.size(), -1) {}

    /// Takes the next part, and returns by how much its clock was ahead.
    Time add(int begin, int end, bool idsRestart)
    {
        std::vector<int> rows(end - begin);
        std::iota(rows.begin(), rows.end(), begin);
        if (rows.empty())
            return 0;
        const auto [first, last] =
            std::ranges::minmax(rows | std::views::transform([&](int row) { return timeOfRow(m_log, row); }));
        const Part part{begin, end, first, last};
        std::vector<Matcher::Match> matches;
        Time ahead = 0;
        bool goesByDays = true;
        if (const std::vector<int> older = rowsNear(part); !older.empty()) {
            Matcher matcher(m_log, older, rows, idsRestart);
            matches = matcher.matches();
            goesByDays = matcher.goesByDays();
            if (!matches.empty() && !goesByDays)
                ahead = std::ranges::max(matches, {}, [&](const auto& match) {
                            return m_log.time[match.newer];
                        }).shift;
        }
        if (ahead != 0)
            for (const int row : rows)
                m_log.time[row] = std::clamp<Time>(m_log.time[row] - ahead, 0, endOfTime - 1);
        for (const Matcher::Match& match : matches)
            if (match.shift != 0 || !goesByDays)
                m_log.time[match.newer] = m_log.time[match.older];
        takeOver(matches, rows, idsRestart);
        for (const int row : rows)
            if (m_firstRows[m_log.reviewer[row]] < 0)
                m_firstRows[m_log.reviewer[row]] = row;
        m_parts.push_back({begin, end, first - ahead, last - ahead});
        return ahead;
    }

private:
    struct Part {
        int begin = 0;
        int end = 0;
        Time first = 0;
        Time last = 0;
    };

    /// The earlier rows that the part may repeat: those of its products, at about its times.
    std::vector<int> rowsNear(const Part& part) const
    {
        const Time from = part.first - widestShift - secondsPerDay;
        const Time to = part.last + widestShift + secondsPerDay;
        std::vector<bool> isReviewed(m_log.productIds.size());
        for (int row = part.begin; row < part.end; ++row)
            isReviewed[m_log.product[row]] = true;
        std::vector<int> rows;
        for (const Part& earlier : m_parts)
            for (int row = earlier.begin; earlier.last >= from && earlier.first <= to && row < earlier.end;
                 ++row)
                if (isReviewed[m_log.product[row]] && timeOfRow(m_log, row) >= from &&
                    timeOfRow(m_log, row) <= to)
                    rows.push_back(row);
        return rows;
    }

    void takeOver(std::span<const Matcher::Match> matches, std::span<const int> rows, bool idsRestart)
    {
        std::vector<bool> isMatched(rows.size());
        std::vector<int> matchedAccounts;
        for (const auto& [newer, older, shift, entries] : matches) {
            isMatched[newer - rows.front()] = true;
            matchedAccounts.push_back(m_log.reviewer[newer] = m_log.reviewer[older]);
            if (idsRestart)
                m_log.reviewId[newer] = m_log.reviewId[older];
        }
        sortUnique(matchedAccounts);
        for (const int row : rows) {
            const int earlier = m_firstRows[m_log.reviewer[row]];
            if (earlier < 0 || isMatched[row - rows.front()] || !isAnonymous(m_log, row))
                continue;
            const bool sharesOnlyItsId =
                idsRestart && !m_log.reviewId[row].empty() && !lookLikeOneReview(m_log, row, earlier);
            if (sharesOnlyItsId ||
                (cellOf(m_log.reviewId, row).empty() && placeIn(matchedAccounts, m_log.reviewer[row])))
                giveOwnAccount(row);
        }
    }

    void giveOwnAccount(int row)
    {
        const RandomKey key = RandomKey(timeOfRow(m_log, row))
                                  .fork(m_log.reviewerIds[m_log.reviewer[row]])
                                  .fork(cellOf(m_log.text, row));
        m_log.reviewer[row] = countOf(m_log.reviewerIds);
        m_log.reviewerIds.push_back(std::format("{}{:016X}", anonymousPrefix, key.bits(0)));
        m_firstRows.push_back(-1);
    }

    ReviewLog& m_log;
    std::vector<Part> m_parts;
    std::vector<int> m_firstRows; ///< by account, in the earlier parts
};

} // namespace

std::vector<Time> alignOverlaps(ReviewLog& log, std::span<const int> starts)
{
    std::vector<Time> ahead(starts.size());
    if (starts.size() < 2)
        return ahead;
    const std::size_t accounts = log.reviewerIds.size();
    const std::vector<bool> restarts = findRestarts(log, starts);
    Aligner aligner(log);
    for (std::size_t part = 0; part < starts.size(); ++part)
        ahead[part] = aligner.add(starts[part], part + 1 < starts.size() ? starts[part + 1] : log.size(),
                                  restarts[part]);
    if (log.reviewerIds.size() > accounts) {
        IdTable ids;
        for (int& reviewer : log.reviewer)
            reviewer = ids.indexOf(log.reviewerIds[reviewer]);
        log.reviewerIds = ids.sorted(log.reviewer);
    }
    return ahead;
}

} // namespace lockstep
