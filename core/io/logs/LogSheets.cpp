#include "core/io/logs/LogSheets.h"

#include "core/base/Memory.h"
#include "core/base/Sorting.h"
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
/// The key of the setting that says that some file was on another scale.
const std::string convertedFrom = "ratings converted from";

} // namespace

std::vector<Sheet> readLogSheets(const std::filesystem::path& file, const ImportOptions& options,
                                 const ImportSettings& earlier, const Progress& progress,
                                 std::vector<std::string>& passedOver)
{
    std::vector<std::string> names;
    for (const auto& choice : options.columns)
        names.push_back(choice.second);
    for (const ImportSettings& layout : layoutsIn(earlier))
        for (const auto& choice : optionsFrom(layout).columns)
            names.push_back(choice.second);
    const bool repeatsQuery = options.query.empty() && options.table.empty() && isDatabase(file);
    return readSheets(file,
                      {[&](const auto& cells) { return isLogHeader(cells, names); }, options.encoding,
                       options.table, repeatsQuery ? optionsFrom(earlier).query : options.query, progress},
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
        for (Sheet& sheet : readLogSheets(file, m_options, earlier.source.settings, progress, m_passedOver)) {
            reviews += sheet.rows();
            if (reviews > mostRows)
                throw InputError(std::format("A log is limited to {}. Export a shorter period.",
                                             counted(mostRows, "review")));
            requireMemoryFor(bytesPerReview * reviews, "A log of " + counted(reviews, "review"),
                             "Export a shorter period.");
            m_rows += sheet.rows() + countOf(sheet.misshapen());
            m_readers.emplace_back(std::move(sheet), m_options, earlier.source.settings);
        }
    }
    append(m_options.anonymous, busyPlaceholders(earlier, Role::Reviewer));
    sortUnique(m_options.anonymous);
    m_missingSellers = {busyPlaceholders(earlier, Role::Seller)};
    for (RowReader& reader : m_readers)
        reader.setMissingSellers(m_missingSellers);
    settleDates(earlier);
    settleScale(earlier);
    gatherKeptColumns(earlier);
    // A later file may need an answer that this one did not.
    if (m_options.query.empty() && m_options.table.empty())
        std::tie(m_options.query, m_options.table) = std::tie(usual.query, usual.table);

    m_options.ignoresTraceNames = m_options.ignoresTraceNames || usual.ignoresTraceNames;
    std::vector<ImportSettings> layouts;
    for (const RowReader& reader : m_readers) {
        m_options.dateFormat = reader.dateFormat().empty() ? reader.usual().dateFormat : reader.dateFormat();
        layouts.push_back(settingsOf(reader.sheet(), reader.mapping(), m_options));
    }
    append(layouts, layoutsIn(earlier.source.settings));
    m_settings = withLayouts(layouts);
    if (!m_options.scale.empty() && scaleFromKey(m_options.scale) != m_scale)
        m_settings[convertedFrom] = m_options.scale;
    else if (earlier.source.settings.contains(convertedFrom))
        m_settings[convertedFrom] = earlier.source.settings.at(convertedFrom);
}

std::vector<std::string> LogSheets::busyPlaceholders(const Dataset& earlier, Role role) const
{
    const Kind kind = role == Role::Seller ? Kind::Seller : Kind::Reviewer;
    return Anonymity::busyPlaceholders([&](const Anonymity::Visit& visit) {
        if (earlier.log && (kind == Kind::Reviewer || earlier.log->hasSellers))
            for (const int index : earlier.log->column(kind))
                visit(earlier.log->ids(kind)[index]);
        for (const RowReader& reader : m_readers)
            if (const auto column = reader.mapping().roles.find(role); column != reader.mapping().roles.end())
                for (int row = 0; row < reader.sheet().rows(); ++row)
                    visit(plainId(reader.sheet().cell(row, column->second)));
    });
}

/// A file whose dates leave their order open follows another of the same columns, or else the earlier import.
void LogSheets::settleDates(const Dataset& earlier)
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
        reader->learnDates(settled.empty()       ? reader->usual().dateFormat
                           : settled.size() == 1 ? *settled.begin()
                                                 : "");
    }

    AllOrNone dates("date");
    if (earlier.log)
        dates.note(theProject, earlier.log->hasDates());
    for (const RowReader& reader : m_readers)
        dates.note(reader.sheet().name(), reader.hasDates());
}

void LogSheets::settleScale(const Dataset& earlier)
{
    AllOrNone rated("rating");
    if (earlier.log)
        rated.note(theProject, earlier.log->hasRatings());
    std::vector<RatedFile> files;
    std::vector<float> all;
    for (const RowReader& reader : m_readers) {
        std::vector<float> ratings = reader.ratings();
        const auto column = reader.mapping().roles.find(Role::Rating);
        if (!ratings.empty() || column == reader.mapping().roles.end())
            rated.note(reader.sheet().name(), !ratings.empty());
        if (ratings.empty())
            continue;
        append(all, ratings);
        const auto usual = reader.usual().columns.find(Role::Rating);
        const bool isRenamed = usual == reader.usual().columns.end() ||
                               columnNamed(reader.sheet(), usual->second) != column->second;
        int row = 0;
        while (!parseRating(reader.sheet().cell(row, column->second)))
            ++row;
        files.push_back({reader.sheet().name(), std::move(ratings),
                         earlier.log && (isRenamed || earlier.source.settings.contains(convertedFrom)),
                         statedHighIn(reader.sheet().cell(row, column->second))});
    }
    if (!m_options.scale.empty()) {
        const RatingScale stated = scaleFromKey(m_options.scale);
        m_scale = earlier.log ? earlier.log->scale : stated;
        for (RowReader& reader : m_readers)
            if (stated != m_scale)
                reader.convertRatings(stated, m_scale);
        return;
    }
    m_scale = earlier.log ? earlier.log->scale : inferScale(all);
    if (!earlier.log && !files.empty() && files.front().statedHigh > m_scale.high)
        m_scale.high = files.front().statedHigh.value_or(0);
    if (files.empty() || (!earlier.log && files.size() == 1))
        return;

    if (earlier.log)
        append(all, filtered(earlier.log->rating, [](float rating) { return !std::isnan(rating); }));
    sortNumbers(all);
    if (earlier.log) {
        for (const RatedFile& file : files)
            requireSameScale(file, theProject, all, m_scale, true);
        return;
    }
    // Without a project, each file is held against the longest, and against the one that reaches highest.
    const auto longest =
        std::ranges::max_element(files, {}, [](const RatedFile& file) { return file.ratings.size(); });
    const auto highest = std::ranges::max_element(files, {}, [](const RatedFile& file) {
        return std::min(std::ranges::max(file.ratings), inferScale(file.ratings).high);
    });
    for (const auto model : {longest, highest}) {
        RatingScale scale = inferScale(model->ratings);
        scale.high = model->statedHigh.value_or(scale.high);
        for (const RatedFile& file : files)
            if (&file != &*model)
                requireSameScale(file, model->name, all, scale, false);
    }
}

void LogSheets::gatherKeptColumns(const Dataset& earlier)
{
    if (earlier.log)
        for (const KeptColumn& extra : earlier.log->keptColumns)
            m_keptColumns.push_back({.name = extra.name,
                                     .isMode = extra.isMode,
                                     .role = extra.role,
                                     .trace = m_options.ignoresTraceNames ? Trace::None : extra.trace});
    for (const RowReader& reader : m_readers) {
        for (const ColumnMapping::Kept& kept : reader.mapping().kept) {
            const int place = kept.placeAmong(m_keptColumns);
            if (place == countOf(m_keptColumns))
                m_keptColumns.push_back({kept.name});
            m_keptColumns[place].isMode = kept.isMode;
            if (kept.trace != Trace::None)
                m_keptColumns[place].trace = kept.trace;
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
        RowReader& reader = m_readers.front();
        builder.startExport(reader.sheet().name());
        const std::vector<RejectedRow> rejected =
            reader.addTo(builder, m_keptColumns, m_scale, anonymity(), progress);
        requireFewRejected(reader.sheet(), rejected, m_options.mostRejected);
        append(all, rejected);
        for (const auto& [role, ids] : reader.spoiltIds())
            m_spoiltIds[role].insert(ids.begin(), ids.end());
    }
    return all;
}

} // namespace lockstep
