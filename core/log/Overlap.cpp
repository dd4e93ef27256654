#include "core/log/Overlap.h"

#include "core/base/Random.h"
#include "core/base/Sorting.h"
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
    int agreeing = 0; ///< they are on the same review
    int clashing = 0; ///< they are on another account's or product's
    int unclear = 0;  ///< they are on a guest's review of that product, at another time

    /// Guests edit reviews too, but not many of them. A single case decides only if its id is a mere number,
    /// which therefore counts twice.
    bool suggestRestart() const
    {
        return clashing > std::max(1, agreeing / 10) || clashing + unclear > std::max(1, 2 * agreeing);
    }
};

/// For each part, whether its review ids start again.
std::vector<bool> findRestarts(const ReviewLog& log, std::span<const int> starts)
{
    constexpr std::size_t mostCompared = 64;
    std::vector<ReusedIds> reused(starts.size());
    const auto compare = [&](std::span<const std::uint64_t> tied) {
        for (const int row : tied | std::views::transform(indexIn)) {
            const auto part = std::ranges::upper_bound(starts, row) - starts.begin() - 1;
            ReusedIds own;
            const int weight = log.reviewId[row].find_first_not_of("0123456789") == std::string::npos ? 2 : 1;
            for (const int other : tied | std::views::take(mostCompared) | std::views::transform(indexIn)) {
                if (other >= starts[part] || log.reviewId[other] != log.reviewId[row])
                    continue;
                if (lookLikeOneReview(log, row, other))
                    own.agreeing = 1;
                else if (log.product[row] == log.product[other] && isAnonymous(log, row) &&
                         isAnonymous(log, other))
                    own.unclear = weight;
                else
                    own.clashing = weight;
            }
            reused[part].agreeing += own.agreeing;
            reused[part].clashing += own.clashing;
            reused[part].unclear += own.unclear;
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
    std::transform(reused.begin(), reused.end(), restarts.begin(), std::mem_fn(&ReusedIds::suggestRestart));
    return restarts;
}

/// Pairs the rows of one part with the earlier rows that are the same reviews.
class Matcher {
public:
    struct Match {
        int newer = 0;
        int older = 0;
        Time shift = 0;
    };

    Matcher(const ReviewLog& log, std::span<const int> older, std::span<const int> newer, bool idsRestart)
    {
        const auto bothHave = [&](auto test) {
            return std::ranges::any_of(older, test) && std::ranges::any_of(newer, test);
        };
        m_goesByDays = !bothHave([&](int row) { return timeOfRow(log, row) % secondsPerDay != 0; });
        m_hasSeconds = bothHave([&](int row) { return timeOfRow(log, row) % 60 != 0; });
        const bool usesIds =
            !idsRestart && bothHave([&](int row) { return !cellOf(log.reviewId, row).empty(); });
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

    bool goesByDays() const { return m_goesByDays; }

    std::vector<Match> matches()
    {
        const Time best = likeliestShift();
        std::vector<Match> found = matchAt(best, false);
        const int atBest = countOf(found);
        // Summer time gives a second shift. So do dates alone, of which only some cross midnight.
        const Time step = m_goesByDays ? secondsPerDay : secondsPerHour;
        for (const Time shift : {best - step, best + step})
            if (const std::vector<Match> more = matchAt(shift, false);
                std::abs(shift) <= widestShift &&
                (!m_goesByDays || countOf(more) >= std::max(2, atBest / 50)))
                append(found, more);
        if (!isOverlap(best, countOf(found))) {
            for (std::vector<Entry>* entries : {&m_older, &m_newer})
                for (Entry& entry : *entries)
                    entry.isMatched = false;
            return matchAt(0, false);
        }
        append(found, matchAt(m_goesByDays ? 0 : best, true));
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
        constexpr int textBytes = 40; // an export may cut texts short
        const Time time = m_goesByDays ? dayOf(timeOfRow(log, row)) * secondsPerDay : timeOfRow(log, row);
        const bool isGuest = isAnonymous(log, row);
        const std::string_view mark = usesIds                ? cellOf(log.reviewId, row)
                                      : usesTexts && isGuest ? cellOf(log.text, row).substr(0, textBytes)
                                                             : "";
        const RandomKey key = RandomKey(log.product[row])
                                  .fork(isGuest ? 0 : log.reviewer[row] + 1)
                                  .fork(std::bit_cast<std::uint32_t>(log.rating[row]))
                                  .fork(mark);
        return {key.bits(time % zoneStep), time, row, isGuest && mark.empty() && time % zoneStep == 0};
    }

    /// The one by which most rows have an earlier twin. Of several, the smallest.
    Time likeliestShift() const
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
        return std::ranges::max_element(
                   votes, {}, [](const auto& vote) { return std::pair(vote.second, -std::abs(vote.first)); })
            ->first;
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
                found.push_back({entry.row, older->row, shift});
            }
        }
        return found;
    }

    /// Whether so many matches are no coincidence: they are most of what one side has in the time that both
    /// cover.
    bool isOverlap(Time shift, int matches) const
    {
        const auto countWithin = [](const std::vector<Entry>& own, const std::vector<Entry>& other,
                                    Time offset) {
            const auto [first, last] = std::ranges::minmax(other | std::views::transform(&Entry::time));
            return std::ranges::count_if(own, [&](const Entry& entry) {
                return !entry.isVague && entry.time + offset >= first && entry.time + offset <= last;
            });
        };
        const int fewest = m_goesByDays ? 3 : m_hasSeconds ? 1 : 2;
        return matches >= fewest && 2L * matches >= std::min(countWithin(m_older, m_newer, shift),
                                                             countWithin(m_newer, m_older, -shift));
    }

    bool m_goesByDays = false; ///< one side has no times of day
    bool m_hasSeconds = false;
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
        if (const std::vector<int> older = rowsNear(part); !older.empty()) {
            Matcher matcher(m_log, older, rows, idsRestart);
            matches = matcher.matches();
            if (!matches.empty() && !matcher.goesByDays())
                ahead = std::ranges::max(matches, {}, [&](const auto& match) {
                            return m_log.time[match.newer];
                        }).shift;
        }
        if (ahead != 0)
            for (const int row : rows)
                m_log.time[row] = std::clamp<Time>(m_log.time[row] - ahead, 0, endOfTime - 1);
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
        for (const auto& [newer, older, shift] : matches) {
            isMatched[newer - rows.front()] = true;
            matchedAccounts.push_back(m_log.reviewer[newer] = m_log.reviewer[older]);
            if (shift != 0 ||
                (m_log.hasDates() && std::abs(m_log.time[newer] - m_log.time[older]) == secondsPerHour))
                m_log.time[newer] = m_log.time[older];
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
