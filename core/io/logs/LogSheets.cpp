#include "core/io/logs/LogSheets.h"

#include "core/base/Memory.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/logs/Ratings.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/SheetReader.h"

#include <cmath>
#include <format>

namespace lockstep {
namespace {

void requireFewRejected(const Sheet& sheet, std::span<const RejectedRow> rejected,
                        const std::string& mostRejected)
{
    constexpr int alwaysAllowed = 10;
    const std::int64_t rows = sheet.rows() + countOf(sheet.misshapen());
    const std::int64_t count = std::ssize(rejected);
    // Guests' reviews often have no reviewer, and that is no sign of a misreading.
    const std::int64_t faulty =
        count - std::ranges::count(rejected, RowReader::noReviewer, &RejectedRow::reason);
    const std::optional<double> percent = parseNumber(mostRejected);
    if (count < rows && (percent ? 100.0 * static_cast<double>(count) <= *percent * static_cast<double>(rows)
                                 : 2 * count <= rows && (faulty <= alwaysAllowed || 10 * faulty <= rows)))
        return;
    const std::string cause = std::format(
        "{} of the {} in {} cannot be read. At line {}, {}. Mend the file, or name the right columns with "
        "--column (ROLE=0 leaves one out).",
        withCommas(count), counted(rows, "row"), sheet.name(), rejected.front().line,
        rejected.front().reason);
    if (count == rows)
        throw InputError(cause);
    throw AmbiguousInput(cause + " Or is the rest enough?", "--max-rejected",
                         {{std::to_string(100 * count / rows + 1), "import the rest, and list those rows"}});
}

/// Something that all of a log must have, or none of it.
class AllOrNone {
public:
    explicit AllOrNone(std::string role) : m_role(std::move(role)) {}

    void note(const std::string& name, bool hasIt)
    {
        (hasIt ? m_with : m_without) = name;
        if (!m_with.empty() && !m_without.empty())
            throw InputError(std::format(
                "There are {0}s in {1}, but none in {2}. Name their column with --column {0}=NAME, "
                "or leave them out with --column {0}=0.",
                m_role, m_with, m_without));
    }

private:
    std::string m_role;
    std::string m_with;
    std::string m_without;
};

const std::string theProject = "the project";

} // namespace

std::vector<Sheet> readLogSheets(const std::filesystem::path& file, const ImportOptions& options,
                                 const ImportOptions& earlier, const Progress& progress,
                                 std::vector<std::string>& passedOver)
{
    std::vector<std::string> names;
    for (const ImportOptions* given : {&options, &earlier})
        for (const auto& choice : given->columns)
            names.push_back(choice.second);
    const bool repeatsQuery = options.query.empty() && options.table.empty() && isDatabase(file);
    return readSheets(file,
                      {[&](const auto& cells) { return isLogHeader(cells, names); }, options.encoding,
                       options.table, repeatsQuery ? earlier.query : options.query, progress},
                      passedOver);
}

LogSheets::LogSheets(const Paths& files, ImportOptions options, const Dataset& earlier,
                     const Progress& progress)
    : m_options(std::move(options))
{
    constexpr std::int64_t bytesPerReview = 200;
    const ImportOptions usual = optionsFrom(earlier.source.settings);
    append(m_options.anonymous, usual.anonymous);
    std::int64_t reviews = earlier.log ? earlier.log->size() : 0;
    for (const std::filesystem::path& file : files) {
        for (Sheet& sheet : readLogSheets(file, m_options, usual, progress, m_passedOver)) {
            reviews += sheet.rows();
            if (reviews > mostRows)
                throw InputError(std::format("A log is limited to {}. Export a shorter period.",
                                             counted(mostRows, "review")));
            requireMemoryFor(bytesPerReview * reviews, "A log of " + counted(reviews, "review"),
                             "Export a shorter period.");
            m_rows += sheet.rows() + countOf(sheet.misshapen());
            m_readers.emplace_back(std::move(sheet), m_options, usual);
        }
    }
    settleAnonymity(earlier);
    settleDates(earlier, usual.dateFormat);
    settleScale(earlier);
    gatherKeptColumns(earlier);
    // A later file may need an answer that this one did not.
    if (m_options.query.empty() && m_options.table.empty())
        std::tie(m_options.query, m_options.table) = std::tie(usual.query, usual.table);

    m_settings = settingsOf(m_readers.front().sheet(), m_readers.front().mapping(), m_options);
}

void LogSheets::settleAnonymity(const Dataset& earlier)
{
    append(m_options.anonymous, Anonymity::busyPlaceholders([&](const Anonymity::Visit& visit) {
               for (int review = 0; earlier.log && review < earlier.log->size(); ++review)
                   visit(earlier.log->reviewerIds[earlier.log->reviewer[review]]);
               for (const RowReader& reader : m_readers) {
                   const int column = reader.mapping().roles.at(Role::Reviewer);
                   for (int row = 0; row < reader.sheet().rows(); ++row)
                       visit(plainId(reader.sheet().cell(row, column)));
               }
           }));
    sortUnique(m_options.anonymous);
}

/// A file whose dates leave their order open follows another of the same columns, or else the earlier import.
void LogSheets::settleDates(const Dataset& earlier, const std::string& usualFormat)
{
    std::map<std::vector<std::string>, std::set<std::string>> formats; // by header
    std::vector<RowReader*> open;
    for (RowReader& reader : m_readers) {
        try {
            reader.learnDates(m_options.dateFormat);
            if (!reader.dateFormat().empty())
                formats[reader.sheet().header()].insert(reader.dateFormat());
        } catch (const AmbiguousInput&) {
            open.push_back(&reader);
        }
    }
    for (RowReader* reader : open) {
        const std::set<std::string>& settled = formats[reader->sheet().header()];
        reader->learnDates(settled.empty() ? usualFormat : settled.size() == 1 ? *settled.begin() : "");
    }
    m_options.dateFormat = usualFormat;
    AllOrNone dates("date");
    if (earlier.log)
        dates.note(theProject, earlier.log->hasDates());
    for (const RowReader& reader : m_readers) {
        dates.note(reader.sheet().name(), reader.hasDates());
        if (!reader.dateFormat().empty())
            m_options.dateFormat = reader.dateFormat();
    }
}

void LogSheets::settleScale(const Dataset& earlier)
{
    constexpr int enoughToTell = 50;
    AllOrNone rated("rating");
    std::vector<float> all;
    std::map<float, std::string> byHighest;
    if (earlier.log) {
        rated.note(theProject, earlier.log->hasRatings());
        byHighest[earlier.log->scale.high] = theProject;
    }
    for (const RowReader& reader : m_readers) {
        const std::vector<float> ratings = reader.ratings();
        if (!ratings.empty() || !reader.mapping().roles.contains(Role::Rating))
            rated.note(reader.sheet().name(), !ratings.empty());
        if (countOf(ratings) >= enoughToTell && (earlier.log || m_readers.size() > 1) &&
            std::ranges::max(ratings) > 1)
            byHighest[inferScale(ratings).high] = reader.sheet().name();
        append(all, ratings);
    }
    if (byHighest.size() > 1)
        throw InputError(
            std::format("The ratings go up to {} in {}, but up to {} in {}. Export them on one scale.",
                        byHighest.begin()->first, byHighest.begin()->second, byHighest.rbegin()->first,
                        byHighest.rbegin()->second));
    m_scale = earlier.log ? earlier.log->scale : inferScale(all);
}

void LogSheets::gatherKeptColumns(const Dataset& earlier)
{
    if (earlier.log)
        for (const KeptColumn& extra : earlier.log->keptColumns)
            m_keptColumns.push_back({.name = extra.name, .isMode = extra.isMode, .role = extra.role});
    for (const RowReader& reader : m_readers) {
        for (const ColumnMapping::Kept& kept : reader.mapping().kept) {
            const int place = kept.placeAmong(m_keptColumns);
            if (place == countOf(m_keptColumns))
                m_keptColumns.push_back({kept.name});
            m_keptColumns[place].isMode = kept.isMode;
            if (m_keptColumns[place].role == KeptColumn::Role::None)
                m_keptColumns[place].role = kept.role;
        }
    }
    if (std::ranges::count(m_keptColumns, true, &KeptColumn::isMode) > mostExtraModes)
        throw InputError(std::format(
            "The tensor has room for {} extra modes. Keep the other columns as evidence, with --keep.",
            mostExtraModes));
}

std::vector<RejectedRow> LogSheets::moveInto(ReviewLogBuilder& builder, const Progress& progress)
{
    std::vector<RejectedRow> all;
    for (; !m_readers.empty(); m_readers.pop_front()) {
        const RowReader& reader = m_readers.front();
        const std::vector<RejectedRow> rejected =
            reader.addTo(builder, m_keptColumns, m_scale, anonymity(), progress);
        requireFewRejected(reader.sheet(), rejected, m_options.mostRejected);
        append(all, rejected);
    }
    return all;
}

} // namespace lockstep
