#include "core/io/logs/RowReader.h"

#include "core/base/Matrix.h"
#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "core/base/Text.h"
#include "core/io/logs/Ratings.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/TextFile.h"

#include <cmath>
#include <deque>
#include <format>

namespace lockstep {
namespace {

constexpr int rowsPerBlock = 4096;
/// A row can do without these ids, if they are damaged.
constexpr std::array dispensableIds{Role::Reviewer, Role::Seller, Role::ReviewId};

Sheet withRows(Sheet sheet)
{
    requireRows(sheet);
    return sheet;
}

std::array<std::string_view, 4> idsOf(const ReviewRow& review)
{
    return {review.reviewer, review.product, review.seller, review.reviewId};
}

} // namespace

void requireRows(const Sheet& sheet)
{
    const std::string& name = sheet.name();
    if (sheet.rows() == 0 && !sheet.misshapen().empty())
        throw InputError(std::format("No row of {} {}. At line {}, {}.", name,
                                     sheet.header().empty() ? "can be read" : "matches its header",
                                     sheet.misshapen().front().line, sheet.misshapen().front().reason));
    if (sheet.columns() < 2)
        throw InputError(name +
                         " has only one column. A log needs a reviewer and a product on each line, "
                         "parted by a comma, tab, semicolon or space. Name any other mark with --delimiter.");
    if (sheet.rows() == 0)
        throw InputError(name + " has a header but no reviews. Export it again, with its rows.");
}

RowReader::RowReader(Sheet sheet, const ImportOptions& options, const ImportSettings& earlier)
    : m_sheet(withRows(std::move(sheet))),
      m_usual(optionsFor(m_sheet, earlier)),
      m_mapping(m_sheet, options, m_usual),
      m_ratings(m_sheet.rows(), NAN)
{
    m_columns.fill(-1);
    m_precisionColumn = columnNamed(m_sheet, std::string(precisionColumn)).value_or(-1);
    for (const auto& [role, column] : m_mapping.roles)
        m_columns[static_cast<int>(role)] = column;
    // Where ratings state their scales, as "4/5" and "7/10" do, they are all put on that of the first.
    std::optional<SpelledRating> first;
    for (int row = 0; row < m_sheet.rows() && columnOf(Role::Rating) >= 0 && !first; ++row)
        first = spelledRating(cell(row, Role::Rating));
    const float high = first ? first->high.value_or(0) : 0;
    parallelFor(m_sheet.rows(), rowsPerBlock, [&](int begin, int end) {
        for (int row = begin; row < end; ++row) {
            if (const std::string_view text = cell(row, Role::Rating); !meansMissing(text)) {
                const SpelledRating own = spelledRating(text).value_or(SpelledRating{INFINITY});
                m_ratings[row] =
                    high > 0 && own.high > 0 ? own.rating * high / own.high.value_or(high) : own.rating;
            }
        }
    });
}

std::vector<float> RowReader::ratings() const
{
    return filtered(m_ratings, [](float rating) { return std::isfinite(rating); });
}

bool RowReader::hasThumbs() const
{
    const auto fit = columnOf(Role::Rating) < 0 || m_sheet.header().empty()
                         ? std::nullopt
                         : fitOf(Role::Rating, m_sheet.header()[columnOf(Role::Rating)]);
    return fit && fit->rank == NameFit::Rank::Thumbs &&
           std::ranges::all_of(ratings(), [](float rating) { return rating <= 1; });
}

int RowReader::blankZeros()
{
    const auto zeros = std::ranges::count(m_ratings, 0.0F);
    std::ranges::replace(m_ratings, 0.0F, NAN);
    return static_cast<int>(zeros);
}

void RowReader::convertRatings(RatingScale from, RatingScale to)
{
    for (float& rating : m_ratings)
        if (std::isfinite(rating))
            rating = to.low + (rating - from.low) * (to.high - to.low) / (from.high - from.low);
}

void RowReader::learnDates(std::string_view format, std::optional<Time> exported)
{
    if (columnOf(Role::Date) >= 0)
        if (const std::vector<std::string_view> values = m_sheet.values(columnOf(Role::Date));
            !values.empty())
            m_dates.emplace(values, format, DateOrigin{exported, m_sheet.dayOf1970()});
}

std::string_view RowReader::cell(int row, Role role) const
{
    return columnOf(role) < 0 ? std::string_view() : m_sheet.cell(row, columnOf(role));
}

/// It does not depend on the order of the columns, nor on those that are blank.
std::uint64_t RowReader::fingerprintOf(int row) const
{
    std::uint64_t sum = 0;
    for (int column = 0; column < m_sheet.columns(); ++column)
        if (const std::string_view value = m_sheet.cell(row, column); !value.empty())
            sum += RandomKey().fork(value).bits(0);
    return sum;
}

/// Fills in all but the extras, and returns why the row cannot be used, or nothing.
std::string RowReader::read(int row, RatingScale scale, ReviewRow& review, Precision& precision) const
{
    review.reviewer = plainId(cell(row, Role::Reviewer));
    review.product = plainId(cell(row, Role::Product));
    review.seller = m_missingSellers.orBlank(plainId(cell(row, Role::Seller)));
    review.rating = m_ratings[row];
    const auto stated = m_dates ? m_dates->readDate(cell(row, Role::Date)) : std::nullopt;
    review.time = stated ? std::optional(stated->time) : std::nullopt;
    precision = stated ? stated->precision : Precision::Day;
    review.text = cell(row, Role::Text);
    review.reviewId = plainId(cell(row, Role::ReviewId));
    if (meansMissing(review.reviewId) || isSpoiltId(review.reviewId))
        review.reviewId = {};
    review.fingerprint = m_dates || !review.reviewId.empty() ? 0 : fingerprintOf(row);
    if (review.reviewer.empty() || review.product.empty())
        return std::string(review.reviewer.empty() ? noReviewer : "it has no product");
    const auto isName = [&](Role role) { return cell(row, role) == m_sheet.header()[columnOf(role)]; };
    if (!m_sheet.header().empty() && isName(Role::Reviewer) && isName(Role::Product))
        return "it repeats the header";

    if (std::isinf(review.rating))
        return std::format("the rating {} is not a number", inQuotes(cell(row, Role::Rating)));
    if (!std::isnan(review.rating) && !isOnScale(review.rating, scale))
        return std::format("the rating {} is off the scale from {} to {}", review.rating, scale.low,
                           scale.high);
    if (const std::string_view date = cell(row, Role::Date); m_dates && !review.time)
        return meansMissing(date) ? "it has no date"
                                  : std::format("{} is not a date between 1970 and 2100", inQuotes(date));
    return {};
}

/// "N/A" and its like are blank, lest they pass for something shared.
std::string_view RowReader::keptValue(int row, int column) const
{
    const std::string_view value = column < 0 ? "" : m_sheet.cell(row, column);
    if (meansMissing(value))
        return {};
    const std::string truth = column == columnOf(Role::Verified) ? canonicalLabel(value) : "";
    return truth == "1" ? "yes" : truth == "0" ? "no" : value;
}

std::vector<RejectedRow> RowReader::addTo(ReviewLogBuilder& builder, std::span<const KeptColumn> extras,
                                          RatingScale scale, Anonymity anonymity, const Progress& progress)
{
    constexpr int rowsAtOnce = 8 * rowsPerBlock;
    std::vector<int> extraColumns(extras.size(), -1);
    for (const ColumnMapping::Kept& kept : m_mapping.kept)
        extraColumns.at(kept.placeAmong(extras)) = kept.column;
    const auto precisions = std::ranges::find(extras, precisionColumn, &KeptColumn::name) - extras.begin();
    if (precisions < std::ssize(extras))
        extraColumns[precisions] = m_precisionColumn;
    const int most = std::min(rowsAtOnce, m_sheet.rows());
    std::vector<ReviewRow> reviews(most);
    std::vector<std::string_view> keptColumns(area(most, countOf(extraColumns)));
    std::vector<char> needsCare(most);
    std::vector<RejectedRow> rejected = m_sheet.misshapen();
    for (int first = 0; first < m_sheet.rows(); first += rowsAtOnce) {
        progress.checkpoint("Reading the reviews", static_cast<double>(first) / m_sheet.rows());
        const int count = std::min(rowsAtOnce, m_sheet.rows() - first);
        parallelFor(count, rowsPerBlock, [&](int begin, int end) {
            for (int place = begin; place < end; ++place) {
                const std::span own =
                    std::span(keptColumns).subspan(area(place, countOf(extraColumns)), extraColumns.size());
                std::ranges::transform(extraColumns, own.begin(),
                                       [&](int column) { return keptValue(first + place, column); });
                ReviewRow& review = reviews[place] = {.keptColumns = own};
                Precision precision{};
                const bool isSound = read(first + place, scale, review, precision).empty();
                if (precision != Precision::Day && precisions < std::ssize(own))
                    own[precisions] = keyOf(precision);
                needsCare[place] = static_cast<char>(
                    !isSound || anonymity.hides(review.reviewer) ||
                    std::ranges::any_of(dispensableIds,
                                        [&](Role role) { return isSpoiltId(cell(first + place, role)); }) ||
                    std::ranges::any_of(idsOf(review), hasUndecodedBytes));
            }
        });
        // What must go by the order of the rows.
        std::deque<std::string> madeUpIds;
        int kept = 0;
        for (int place = 0; place < count; ++place) {
            ReviewRow& review = reviews[kept++] = reviews[place];
            if (needsCare[place] == 0)
                continue;
            for (const Role role : dispensableIds)
                if (isSpoiltId(cell(first + place, role)))
                    m_spoiltIds[role].emplace(cell(first + place, role));
            for (const std::string_view id : idsOf(review))
                if (!review.reviewer.empty() && !review.product.empty())
                    requireDecoded(id, m_sheet.name(), m_sheet.line(first + place));
            Precision precision{};
            if (std::string reason = read(first + place, scale, review, precision); reason.empty()) {
                review.reviewer = madeUpIds.emplace_back(anonymity.reviewerOf(review));
            } else {
                rejected.push_back(m_sheet.rejection(first + place, std::move(reason)));
                --kept;
            }
        }
        builder.addAll(std::span(reviews).first(kept));
    }
    std::ranges::stable_sort(rejected, {}, &RejectedRow::line);
    return rejected;
}

} // namespace lockstep
