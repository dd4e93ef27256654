#include "core/io/logs/LogReader.h"

#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/io/Inputs.h"
#include "core/io/logs/Candidates.h"
#include "core/io/logs/CatalogReader.h"
#include "core/io/logs/LabelReader.h"
#include "core/io/logs/LogSheets.h"
#include "core/io/logs/LogWarnings.h"
#include "core/io/logs/ReviewSheets.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/RelativeDates.h"
#include "core/io/sheets/TextFile.h"
#include "core/project/Reindex.h"

#include <format>

namespace lockstep {
namespace {

/// Builds the log, from the builder's rows and the dataset's catalogue with any that the options add to it.
Dataset finished(Dataset dataset, ReviewLogBuilder& builder, RatingScale scale,
                 std::span<const KeptColumn> keptColumns, const ImportOptions& options,
                 const Progress& progress, const SpoiltIds& spoilt = {})
{
    std::optional<CatalogFile> file;
    if (!options.catalog.empty()) {
        Catalog catalog = file.emplace(options).sellers;
        if (dataset.catalog)
            catalog.insert(dataset.catalog->begin(), dataset.catalog->end());
        dataset.catalog = std::make_shared<const Catalog>(std::move(catalog));
        dataset.skippedInCatalog = file->skipped;
        dataset.source.settings["catalogue"] =
            std::format("{} ({:.12})", file->name, sha256Of({options.catalog}, options));
    }
    const Catalog none;
    ReviewLog log = builder.finish(scale, dataset.catalog ? *dataset.catalog : none, progress);
    for (int extra = 0; extra < countOf(keptColumns); ++extra) {
        log.keptColumns[extra].isMode = keptColumns[extra].isMode;
        log.keptColumns[extra].role = keptColumns[extra].role;
        log.keptColumns[extra].trace = keptColumns[extra].trace;
    }
    if (file)
        file->requireFits(log);
    dataset.source.warnings = warningsAbout(log, spoilt);
    if (builder.overruledSellers() > 0)
        dataset.source.warnings.push_back(
            std::format("The catalogue names another seller for {}, and was followed.",
                        counted(builder.overruledSellers(), "review")));
    for (const auto& [name, ahead] : builder.shiftedExports())
        dataset.source.warnings.push_back(
            std::format("{} gives the reviews that were there already times that are {} h {}, as in another "
                        "time zone. Its times were moved to match.",
                        name, static_cast<double>(std::abs(ahead)) / 3600, ahead > 0 ? "later" : "earlier"));
    return withLog(std::move(dataset), std::move(log));
}

ReviewLogBuilder builderFor(std::span<const KeptColumn> keptColumns, const Dataset& earlier, int newBatch,
                            Anonymity anonymity, const MissingSellers& missing)
{
    std::vector<std::string> names(keptColumns.size());
    std::ranges::transform(keptColumns, names.begin(), &KeptColumn::name);
    ReviewLogBuilder builder(names, newBatch);
    if (!earlier.log)
        return builder;
    builder.startExport(earlier.source.name);
    builder.add(*earlier.log, [&](ReviewRow& row) {
        row.reviewer = anonymity.reviewerOf(row);
        row.seller = missing.orBlank(row.seller);
    });
    return builder;
}

/// With only a catalogue, or another choice of traces.
Dataset withoutFiles(const Dataset& earlier, const ImportOptions& options, const Progress& progress)
{
    Dataset dataset = earlier;
    std::vector<KeptColumn> columns = earlier.log->keptColumns;
    if (options.choosesTraces())
        chooseTraces(options, columns, dataset.source.settings);
    ReviewLogBuilder builder = builderFor(columns, earlier, 0, Anonymity({}), {});
    dataset = finished(std::move(dataset), builder, earlier.log->scale, columns, options, progress);
    dataset.source.rowsMerged += earlier.log->size() - dataset.log->size();
    return dataset;
}

/// `earlier` has no log at the first import.
Dataset withFiles(const Dataset& earlier, const Paths& files, const ImportOptions& options,
                  const Progress& progress)
{
    LogSheets sheets(files, options, earlier, progress);
    ReviewLogBuilder builder =
        builderFor(sheets.keptColumns(), earlier, earlier.log ? countOf(earlier.source.appended) + 1 : 0,
                   sheets.anonymity(), sheets.missingSellers());
    builder.expectRows(sheets.rows());
    const std::vector<RejectedRow> rejected = sheets.moveInto(builder, progress);
    Dataset dataset = earlier;
    std::erase_if(dataset.source.settings, [](const auto& setting) { return setting.first != "catalogue"; });
    dataset.source.settings.insert(sheets.settings().begin(), sheets.settings().end());
    std::string sha256;
    inParallel({[&] {
                    dataset = finished(std::move(dataset), builder, sheets.scale(), sheets.keptColumns(),
                                       options, progress, sheets.spoiltIds());
                },
                [&] { sha256 = sha256Of(files, options); }});

    Batch batch{nameOfFiles(files), sha256, timeNow(),
                dataset.log->size() - (earlier.log ? earlier.log->size() : 0)};
    batch.rowsRejected = countOf(rejected);
    batch.rowsMerged = sheets.rows() - batch.rowsKept - batch.rowsRejected;
    batch.rowsEdited = builder.editedReviews();
    Source& source = dataset.source;
    source.rowsMerged += batch.rowsMerged;
    append(source.rejected, rejected);
    if (earlier.log)
        source.appended.push_back(batch);
    else
        std::tie(source.name, source.sha256) = std::tie(batch.name, batch.sha256);
    append(source.warnings, sheets.warnings());
    return dataset;
}

Dataset labelled(Dataset dataset, const ImportOptions& options)
{
    if (!options.labels.empty())
        attachLabels(dataset, options);
    return dataset;
}

} // namespace

Dataset readLogs(const Paths& files, const ImportOptions& options, const Progress& progress)
{
    return labelled(withFiles({}, files, options, progress), options);
}

Dataset extendLog(const Dataset& earlier, const Paths& files, ImportOptions options, const Progress& progress)
{
    earlier.requireLog();
    ImportOptions usual = optionsFrom(earlier.source.settings);
    if (options.encoding.empty() && !files.empty())
        options.encoding = usual.encoding;
    // Any other earlier answer waits for its question, so that a file that is clear by itself is read as it
    // is.
    while (true) {
        try {
            Dataset dataset = files.empty() ? withoutFiles(earlier, options, progress)
                                            : withFiles(earlier, files, options, progress);
            ++dataset.source.revision;
            return labelled(std::move(dataset), options);
        } catch (const AmbiguousInput& question) {
            if (usual.answerTo(question).empty() || !options.answerTo(question).empty() ||
                question.option() == "--date-format")
                throw;
            options.answerTo(question) = usual.answerTo(question);
        }
    }
}

std::string nameOfFiles(const Paths& files)
{
    return fileNameOf(files.front()) +
           (files.size() > 1 ? " and " + counted(countOf(files) - 1, "more file") : "");
}

LogPreview previewLog(const std::filesystem::path& file, const ImportOptions& options,
                      const std::function<ImportSettings(const std::vector<std::string>&)>& usual,
                      const Progress& progress)
{
    constexpr int shownRows = 100;
    std::vector<std::string> passedOver;
    const std::vector<Sheet> sheets = readLogSheets({file}, options, {}, progress, passedOver);
    const Sheet& sheet = sheets.front();
    if (sheet.rows() == 0) // a single column is shown, so that the user can name its delimiter
        requireRows(sheet);
    const ColumnMapping mapping(sheet, options, optionsFor(sheet, usual(sheet.header())), true);
    LogPreview preview{sheet.name(),
                       sheet.header(),
                       {},
                       0,
                       mapping.roles,
                       mapping.kept,
                       doubtAbout(sheet, mapping.choices),
                       sheet.delimiter()};
    if (const auto date = mapping.roles.find(Role::Date); date != mapping.roles.end())
        preview.hasRelativeDates = sharePassing(sheet, date->second, [](std::string_view cell) {
                                       return !DateReader::looksLikeDate(cell) && readRelativeDate(cell);
                                   }) > 0;
    for (int row = 0; row < std::min(shownRows, sheet.rows()); ++row)
        preview.rows.push_back(sheet.cells(row));
    for (const Sheet& one : sheets)
        preview.rowCount += one.rows() + countOf(one.misshapen());
    return preview;
}

} // namespace lockstep
