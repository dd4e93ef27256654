#include "core/io/logs/LogSheets.h"

#include "core/base/Memory.h"
#include "core/base/Sorting.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/logs/Ratings.h"
#include "core/io/sheets/CellValues.h"

#include "core/base/Parallel.h"
#include "core/io/logs/CatalogReader.h"
#include "core/io/logs/CommonNames.h"
#include "core/io/logs/ReviewSheets.h"

#include <cmath>
#include <format>

namespace lockstep {
namespace {

void requireFewRejected(const Sheet& sheet, std::span<const RejectedRow> all, const std::string& mostRejected)
{
    constexpr int alwaysAllowed = 10;
    const std::vector<RejectedRow> rejected =
        filtered(all, [](const RejectedRow& row) { return row.reason != isReply; });
    const std::int64_t count = std::ssize(rejected);
    const std::int64_t rows = sheet.rows() + countOf(sheet.misshapen()) - (std::ssize(all) - count);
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

LogSheets::LogSheets(const Paths& files, ImportOptions options, const Dataset& earlier,
                     const Progress& progress)
    : m_options(std::move(options))
{
    constexpr std::int64_t bytesPerReview = 200;
    const ImportOptions usual = optionsFrom(earlier.source.settings);
    append(m_options.anonymous, usual.anonymous);
    std::int64_t reviews = earlier.log ? earlier.log->size() : 0;
    std::vector<std::string> passedOver;
    for (Sheet& sheet : readLogSheets(files, m_options, earlier.source.settings, progress, passedOver)) {
        reviews += sheet.rows();
        if (reviews > mostRows)
            throw InputError(
                std::format("A log is limited to {}. Export a shorter period.", counted(mostRows, "review")));
        requireMemoryFor(bytesPerReview * reviews, "A log of " + counted(reviews, "review"),
                         "Export a shorter period.");
        m_rows += sheet.rows() + countOf(sheet.misshapen());
        m_readers.emplace_back(std::move(sheet), m_options, earlier.source.settings);
    }
    if (!passedOver.empty())
        m_warnings.push_back(printable(passedOver.front()) +
                             (passedOver.size() == 1
                                  ? " was left out, since its columns are"
                                  : " and " + counted(countOf(passedOver) - 1, "more file") +
                                        " were left out, since their columns are") +
                             " not those of reviews.");
    inParallel({[&] { append(m_options.anonymous, busyPlaceholders(earlier, Role::Reviewer)); },
                [&] { m_missingSellers = {busyPlaceholders(earlier, Role::Seller)}; }});
    for (RowReader& reader : m_readers)
        reader.setMissingSellers(m_missingSellers);
    hideCommonNames(earlier);
    sortUnique(m_options.anonymous);
    settleDates(earlier);
    blankUnrated(earlier);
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

void LogSheets::forEachId(const Dataset& earlier, Role role, const Anonymity::Visit& visit) const
{
    const Kind kind = role == Role::Seller ? Kind::Seller : Kind::Reviewer;
    if (earlier.log && (kind == Kind::Reviewer || earlier.log->hasSellers))
        for (const int index : earlier.log->column(kind))
            visit(earlier.log->ids(kind)[index]);
    for (const RowReader& reader : m_readers)
        if (reader.mapping().roles.contains(role))
            for (int row = 0; row < reader.sheet().rows(); ++row)
                visit(plainId(reader.cell(row, role)));
}

std::vector<std::string> LogSheets::busyPlaceholders(const Dataset& earlier, Role role) const
{
    return Anonymity::busyPlaceholders(
        [&](const Anonymity::Visit& visit) { forEachId(earlier, role, visit); });
}

void LogSheets::hideCommonNames(const Dataset& earlier)
{
    std::optional<Catalog> catalog; // read only if some name is in question
    const auto forEachSeller = [&](const std::function<void(std::string_view, std::string_view)>& visit) {
        if (!catalog) {
            catalog = m_options.catalog.empty() ? Catalog() : CatalogFile(m_options).sellers;
            if (earlier.catalog)
                catalog->insert(earlier.catalog->begin(), earlier.catalog->end());
        }
        for (int review = 0; earlier.log && earlier.log->hasSellers && review < earlier.log->size(); ++review)
            visit(earlier.log->reviewerIds[earlier.log->reviewer[review]],
                  earlier.log->sellerIds[earlier.log->seller[review]]);
        for (const RowReader& reader : m_readers) {
            for (int row = 0; row < reader.sheet().rows(); ++row) {
                const auto listed = catalog->find(std::string(plainId(reader.cell(row, Role::Product))));
                visit(plainId(reader.cell(row, Role::Reviewer)),
                      listed != catalog->end()
                          ? std::string_view(listed->second)
                          : m_missingSellers.orBlank(plainId(reader.cell(row, Role::Seller))));
            }
        }
    };
    const auto forEachAuthor = [&](const Anonymity::Visit& visit) {
        forEachId(earlier, Role::Reviewer, visit);
    };
    for (const CommonName& common : commonNames(forEachAuthor, forEachSeller, anonymity())) {
        m_options.anonymous.push_back(common.name);
        m_warnings.push_back(warningAbout(common));
    }
}

/// A scale that is known decides whether 0 is a rating. Otherwise each file's ratings do.
void LogSheets::blankUnrated(const Dataset& earlier)
{
    std::optional<RatingScale> known;
    if (!m_options.scale.empty() || (earlier.log && earlier.log->hasRatings()))
        known = m_options.scale.empty() ? earlier.log->scale : scaleFromKey(m_options.scale);
    int unrated = 0;
    for (RowReader& reader : m_readers) {
        const std::vector<float> ratings = reader.ratings();
        const bool mayBeThumbs =
            m_options.scale.empty() && std::ranges::all_of(ratings, [](float rating) { return rating <= 1; });
        if (known ? known->low > 0 && !mayBeThumbs : zerosMeanUnrated(ratings))
            unrated += reader.blankZeros();
    }
    if (unrated > 0)
        m_warnings.push_back(std::format("The rating 0, on {}, is taken to mean “not rated”. If it is the "
                                         "worst mark, state a scale that starts there, as in --scale 0..5.",
                                         counted(unrated, "review")));
}

/// A file whose dates leave their order open follows another of the same columns, or else the earlier import.
void LogSheets::settleDates(const Dataset& earlier)
{
    std::map<std::vector<std::string>, std::set<std::string>> formats; // by header
    std::vector<RowReader*> open;
    std::optional<Time> exported;
    if (!m_options.asOf.empty()) {
        const std::optional<int> day = dayFromIso(m_options.asOf);
        if (!day || *day < 0 || *day >= dayOf(endOfTime))
            throw InputError(
                std::format("--as-of takes a date such as 2025-05-03, not {}.", inQuotes(m_options.asOf)));
        exported = *day * secondsPerDay + secondsPerDay / 2; // the hour is not known
    }
    for (RowReader& reader : m_readers) {
        try {
            reader.learnDates(m_options.dateFormat, exported);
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
                                                 : "",
                           exported);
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
                         reader.hasThumbs() ? 1 : statedHighIn(reader.sheet().cell(row, column->second))});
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
    if (!earlier.log && !files.empty() && files.front().statedHigh > 1 &&
        files.front().statedHigh != m_scale.high)
        m_scale = {std::min(std::ranges::min(all), 1.0F), files.front().statedHigh.value_or(0)};
    if (!earlier.log && !files.empty() &&
        std::ranges::count(files, 1.0F, &RatedFile::statedHigh) == countOf(files))
        m_scale = {std::min(std::ranges::min(all), 0.0F), 1}; // even if all thumbs are up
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
    if (std::ranges::any_of(m_readers, &RowReader::hasRoughDates) &&
        std::ranges::count(m_keptColumns, precisionColumn, &KeptColumn::name) == 0)
        m_keptColumns.push_back({std::string(precisionColumn)});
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
