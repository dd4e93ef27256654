#include "core/io/LogReader.h"

#include "core/base/Text.h"
#include "core/data/ReviewLogBuilder.h"
#include "core/io/CellValues.h"
#include "core/io/DateReader.h"
#include "core/io/LabelReader.h"
#include "core/io/Ratings.h"

#include <format>

namespace lockstep {
namespace {

const std::string stage = "Reading the log";

/// Turns the rows of a table into reviews.
class RowReader {
public:
    RowReader(const TextTable& table, const ColumnRoles& roles, const std::string& dateFormat)
        : m_table(table)
    {
        m_columns.fill(-1);
        for (const auto& [role, column] : roles)
            m_columns[static_cast<int>(role)] = column;
        if (const auto dates = values(Role::Date); !dates.empty())
            m_dates.emplace(dates, dateFormat);
        std::vector<float> ratings;
        for (const std::string_view value : values(Role::Rating))
            if (const auto rating = parseRating(value))
                ratings.push_back(*rating);
        m_scale = inferScale(ratings);
    }

    RatingScale scale() const { return m_scale; }

    /// Returns why the row cannot be used, or nothing.
    std::string read(int row, ReviewRow& review) const
    {
        review = {.reviewer = cell(row, Role::Reviewer),
                  .product = cell(row, Role::Product),
                  .seller = cell(row, Role::Seller),
                  .text = cell(row, Role::Text),
                  .reviewId = cell(row, Role::ReviewId)};
        if (review.reviewer.empty() || review.product.empty())
            return review.reviewer.empty() ? "it has no reviewer" : "it has no product";
        if (repeatsHeader(row))
            return "it repeats the header";
        for (const std::string_view id : {review.reviewer, review.product, review.seller, review.reviewId})
            requireDecoded(id, m_table.file().name, m_table.line(row));

        if (const std::string_view text = cell(row, Role::Rating); !meansMissing(text)) {
            const std::optional<float> rating = parseRating(text);
            if (!rating)
                return std::format("the rating {} is not a number", inQuotes(text));
            if (!isOnScale(*rating, m_scale))
                return std::format("the rating {} is off the scale from {} to {}", text, m_scale.low,
                                   m_scale.high);
            review.rating = *rating;
        }
        if (m_dates) {
            const std::string_view text = cell(row, Role::Date);
            review.time = m_dates->read(text);
            if (!review.time)
                return meansMissing(text)
                           ? "it has no date"
                           : std::format("{} is not a date between 1970 and 2100", inQuotes(text));
        }
        return {};
    }

private:
    int columnOf(Role role) const { return m_columns[static_cast<int>(role)]; }

    std::string_view cell(int row, Role role) const
    {
        return columnOf(role) < 0 ? std::string_view() : m_table.cell(row, columnOf(role));
    }

    std::vector<std::string_view> values(Role role) const
    {
        return columnOf(role) < 0 ? std::vector<std::string_view>() : m_table.values(columnOf(role));
    }

    bool repeatsHeader(int row) const
    {
        const auto repeats = [&](Role role) { return cell(row, role) == m_table.header()[columnOf(role)]; };
        return !m_table.header().empty() && repeats(Role::Reviewer) && repeats(Role::Product);
    }

    const TextTable& m_table;
    std::array<int, allRoles.size()> m_columns{};
    std::optional<DateReader> m_dates;
    RatingScale m_scale;
};

/// Reads the columns that are only evidence: whether a purchase is verified, and those that the user keeps.
class ExtraReader {
public:
    ExtraReader(const TextTable& table, const ColumnRoles& roles, std::span<const std::string> keep)
        : m_table(table)
    {
        if (roles.contains(Role::Verified)) {
            m_verified = roles.at(Role::Verified);
            m_columns.push_back(m_verified);
            m_names.emplace_back(ExtraColumn::verified);
        }
        for (const int column : findKeptColumns(table, keep, roles)) {
            const std::string name = table.header().empty() ? "" : table.header()[column];
            const bool isFree = !name.empty() && std::ranges::count(m_names, name) == 0;
            m_columns.push_back(column);
            m_names.push_back(isFree ? name : std::format("column {}", column + 1));
        }
        m_cells.resize(m_columns.size());
    }

    const std::vector<std::string>& names() const { return m_names; }

    /// Valid until the next call. "N/A" and its like are blank, lest they pass for something shared.
    std::span<const std::string_view> read(int row)
    {
        for (int extra = 0; extra < countOf(m_columns); ++extra) {
            const std::string_view cell = m_table.cell(row, m_columns[extra]);
            m_cells[extra] = meansMissing(cell) ? "" : m_columns[extra] == m_verified ? yesOrNo(cell) : cell;
        }
        return m_cells;
    }

private:
    static std::string_view yesOrNo(std::string_view cell)
    {
        static const std::map<std::string, bool> words{
            {"true", true},   {"t", true},  {"yes", true}, {"y", true},  {"1", true},  {"1.0", true},
            {"false", false}, {"f", false}, {"no", false}, {"n", false}, {"0", false}, {"0.0", false}};
        const auto word = words.find(lowerCase(cell));
        return word == words.end() ? cell : word->second ? "yes" : "no";
    }

    const TextTable& m_table;
    int m_verified = -1;
    std::vector<int> m_columns;
    std::vector<std::string> m_names;
    std::vector<std::string_view> m_cells;
};

/// A bracket alone is no proof: ids such as {3F2504E0-…} start with one too.
bool looksLikeJson(std::string_view text)
{
    const std::string_view opening = text.substr(0, text.find_first_not_of("{[ \t\r\n"));
    return opening.find_first_of("{[") != std::string_view::npos &&
           text.substr(opening.size()).starts_with('"');
}

void requireRows(const TextTable& table)
{
    const std::string& name = table.file().name;
    if (looksLikeJson(table.file().text))
        throw InputError(name + " looks like JSON. Save it as CSV, with a row per review.");
    if (table.columns() < 2)
        throw InputError(name + " has only one column. A log needs a reviewer and a product on each line, "
                                "parted by a comma, tab, semicolon or space.");
    if (table.rows() == 0 && table.misshapen().empty())
        throw InputError(name + " has a header but no reviews. Export it again, with its rows.");
    if (table.rows() == 0)
        throw InputError(std::format("No row of {} matches its header. At line {}, {}.", name,
                                     table.misshapen().front().line, table.misshapen().front().reason));
}

Source describeSource(const TextTable& table, const ColumnRoles& roles, const ImportOptions& options)
{
    Source source{.name = table.file().name, .sha256 = table.file().sha256, .rejected = table.misshapen()};
    for (const auto& [role, column] : roles) {
        const bool named = !table.header().empty() && !table.header()[column].empty();
        source.settings["column " + keyOf(role)] =
            named ? table.header()[column] : std::to_string(column + 1);
    }
    source.settings["delimiter"] = std::string(1, table.delimiter());
    source.settings["encoding"] = options.encoding;
    source.settings["date format"] = options.dateFormat;
    std::erase_if(source.settings, [](const auto& setting) { return setting.second.empty(); });
    return source;
}

void addWarnings(const ReviewLog& log, Source& source)
{
    if (const auto damaged = std::ranges::count_if(log.text, hasUndecodedBytes); damaged > 0)
        source.warnings.push_back(
            std::format("The text of {} has bytes that could not be decoded; they show as \uFFFD.",
                        counted(damaged, "review")));
    if (!log.hasDates())
        source.warnings.emplace_back(
            "No dates were found, so shared taste can look like a ring and the evidence is weaker. If the "
            "log has them, use File › Open with Columns, or --column date=NAME.");
    if (!log.hasRatings())
        source.warnings.emplace_back("No ratings were found, so every review counts as praise. If the log "
                                     "has them, use File › Open with Columns, or --column rating=NAME.");
    else if (!log.scale.isFiveStars())
        source.warnings.push_back(
            std::format("The ratings were read on a scale from {} to {}, so those above {} count as praise.",
                        log.scale.low, log.scale.high, (log.scale.low + log.scale.high) / 2));
}

} // namespace

Dataset readLog(const std::filesystem::path& path, const ImportOptions& options, const Progress& progress)
{
    progress.checkpoint(stage, 0);
    const TextTable table(readTextFile(path, options.encoding),
                          [&](const auto& cells) { return isLogHeader(cells, options.columns); });
    requireRows(table);
    const ColumnRoles roles = findColumns(table, options.columns, options.askForColumns);
    const RowReader reader(table, roles, options.dateFormat);

    Source source = describeSource(table, roles, options);
    ExtraReader extras(table, roles, options.keep);
    if (!extras.names().empty())
        source.settings["kept columns"] = join(extras.names(), ", ");
    ReviewLogBuilder builder(extras.names());
    int accepted = 0;
    for (int row = 0; row < table.rows(); ++row) {
        if (row % 65'536 == 0)
            progress.checkpoint(stage, 0.4 + 0.4 * row / table.rows());
        ReviewRow review;
        if (std::string reason = reader.read(row, review); !reason.empty()) {
            source.rejected.push_back(table.rejection(row, std::move(reason)));
            continue;
        }
        review.extras = extras.read(row);
        builder.add(review);
        ++accepted;
    }

    std::ranges::sort(source.rejected, {}, &RejectedRow::line);
    if (countOf(source.rejected) > accepted)
        throw InputError(std::format("{} of the {} in {} cannot be read. At line {}, {}. Mend the file, or "
                                     "name the right columns with --column (ROLE=0 leaves one out).",
                                     withCommas(countOf(source.rejected)),
                                     counted(accepted + countOf(source.rejected), "row"), source.name,
                                     source.rejected.front().line, source.rejected.front().reason));

    const auto log = std::make_shared<const ReviewLog>(std::move(builder).finish(reader.scale()));
    source.rowsMerged = accepted - log->size();
    addWarnings(*log, source);
    Dataset dataset{log, std::move(source)};
    if (!options.labels.empty())
        attachLabels(dataset, options);
    return dataset;
}

} // namespace lockstep
