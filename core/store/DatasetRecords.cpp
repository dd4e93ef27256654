#include "core/store/Records.h"

#include <format>

namespace lockstep {
namespace {

const std::array<std::string, 3> partNames{"training", "validation", "held-out"};

/// Calls `visit(name, column)` on each column of the reviews.
template <typename Log, typename Visit>
void forEachColumn(Log& log, Visit visit)
{
    visit("reviewer", log.reviewer);
    visit("product", log.product);
    visit("seller", log.seller);
    visit("rating", log.rating);
    visit("time", log.time);
    visit("text", log.text);
    visit("review_id", log.reviewId);
    visit("batch", log.batch);
}

/// In the order of the table's key, so that each row is written at its end.
template <typename Log>
auto idLists(Log& log)
{
    return std::array{std::pair("products", &log.productIds), std::pair("reviewers", &log.reviewerIds),
                      std::pair("sellers", &log.sellerIds)};
}

/// Many to a statement, since setting one going takes several times as long as a row does.
void writeIds(SQLite::Database& database, const char* role, std::span<const std::string> ids)
{
    constexpr int most = 200;
    std::optional<SQLite::Statement> insert;
    for (int first = 0; first < countOf(ids); first += most) {
        const int count = std::min(most, countOf(ids) - first);
        if (!insert || count < most) {
            std::string values;
            for (int row = 0; row < count; ++row)
                values += std::format("{}(?1, ?2 + {}, ?{})", row > 0 ? ", " : "", row, row + 3);
            insert.emplace(database, "INSERT OR FAIL INTO ids VALUES " + values);
        }
        SQLite::bind(*insert, role, first);
        for (int row = 0; row < count; ++row)
            insert->bindNoCopy(row + 3, ids[first + row]);
        insert->exec();
        insert->reset();
    }
}

void writeExtras(Arrays& arrays, std::span<const KeptColumn> keptColumns)
{
    std::vector<std::string> names;
    std::vector<std::uint8_t> areModes;
    std::vector<std::uint8_t> roles;
    std::vector<std::uint8_t> traces;
    for (const KeptColumn& extra : keptColumns) {
        if (extra.isAttached)
            continue; // it follows from its side table
        traces.push_back(static_cast<std::uint8_t>(extra.trace));
        roles.push_back(static_cast<std::uint8_t>(extra.role));
        areModes.push_back(extra.isMode ? 1 : 0);
        arrays.write(std::format("extras/{}/values", names.size()), extra.values);
        arrays.write(std::format("extras/{}/codes", names.size()), extra.codes);
        names.push_back(extra.name);
    }
    arrays.write("extras/names", names);
    arrays.write("extras/are_modes", areModes);
    arrays.write("extras/roles", roles);
    arrays.write("extras/traces", traces);
}

void readExtras(Arrays& arrays, ReviewLog& log)
{
    std::vector<std::string> names;
    std::vector<std::uint8_t> areModes;
    arrays.read("extras/names", names);
    arrays.read("extras/are_modes", areModes);
    std::vector<std::uint8_t> roles;
    arrays.read("extras/roles", roles);
    std::vector<std::uint8_t> traces;
    arrays.read("extras/traces", traces);
    expect(traces.size() == names.size() &&
               std::ranges::all_of(traces, [](int trace) { return trace <= static_cast<int>(Trace::Other); }),
           "the kept columns do not fit their names");
    const auto isKnown = [](int role) { return role <= static_cast<int>(KeptColumn::Role::Vine); };
    expect(areModes.size() == names.size() && roles.size() == names.size() &&
               std::ranges::all_of(roles, isKnown) && std::ranges::count(areModes, 1) <= mostExtraModes,
           "the kept columns do not fit their names");
    for (const std::string& name : names) {
        KeptColumn extra{.name = name,
                         .isMode = areModes[log.keptColumns.size()] == 1,
                         .role = static_cast<KeptColumn::Role>(roles[log.keptColumns.size()]),
                         .trace = static_cast<Trace>(traces[log.keptColumns.size()])};
        arrays.read(std::format("extras/{}/values", log.keptColumns.size()), extra.values);
        arrays.read(std::format("extras/{}/codes", log.keptColumns.size()), extra.codes);
        expect(countOf(extra.codes) == log.size() && allBelow(extra.codes, countOf(extra.values)),
               "a kept column does not fit the reviews");
        log.keptColumns.push_back(std::move(extra));
    }
}

void writeRejected(SQLite::Database& database, const std::string& source, std::span<const RejectedRow> rows)
{
    Insert insert(database, "INSERT INTO rejected VALUES (?, ?, ?, ?, ?)");
    for (const RejectedRow& row : rows)
        insert(source, row.file, row.line, row.reason, row.text);
}

std::vector<RejectedRow> readRejected(SQLite::Database& database, const std::string& source)
{
    std::vector<RejectedRow> rows;
    forEachRow(
        database, "SELECT file, line, reason, text FROM rejected WHERE source = ? ORDER BY rowid",
        [&](ResultRow row) { rows.push_back({row.text(), row.whole(), row.text(), row.text()}); }, source);
    return rows;
}

std::map<std::string, std::string> readSettings(SQLite::Database& database,
                                                const char* query = "SELECT key, value FROM import_settings")
{
    std::map<std::string, std::string> settings;
    forEachRow(database, query, [&](ResultRow row) { settings.insert({row.text(), row.text()}); });
    return settings;
}

std::vector<Batch> readBatches(SQLite::Database& database)
{
    std::vector<Batch> batches;
    std::int64_t rows = 0;
    forEachRow(database,
               "SELECT name, sha256, time, rows_kept, rows_merged, rows_edited, rows_rejected, "
               "decisions_before FROM batches ORDER BY number",
               [&](ResultRow row) {
                   // A new catalogue can merge more reviews than the batch beside it adds.
                   const Batch& batch =
                       batches.emplace_back(Batch{row.text(), row.text(), row.time(), row.whole(),
                                                  row.count(), row.count(), row.count(), row.count()});
                   rows += std::abs(std::int64_t{batch.rowsKept}) + batch.rowsMerged + batch.rowsRejected;
                   expect(rows <= 1'000'000'000, "a batch has too many rows");
               });
    return batches;
}

void writeCatalog(Arrays arrays, const Catalog& catalog)
{
    std::vector<std::string> pairs;
    for (const auto& [product, seller] : catalog)
        pairs.insert(pairs.end(), {product, seller});
    arrays.write("pairs", pairs);
}

std::shared_ptr<const Catalog> readCatalog(Arrays arrays)
{
    std::vector<std::string> pairs;
    arrays.read("pairs", pairs);
    const auto catalog = std::make_shared<Catalog>();
    for (std::size_t place = 0; place + 1 < pairs.size(); place += 2)
        catalog->emplace(pairs[place], pairs[place + 1]);
    return catalog->empty() ? nullptr : catalog;
}

void readReviews(SQLite::Database& database, ReviewLog& log)
{
    for (const auto& list : idLists(log)) {
        forEachRow(
            database, "SELECT id FROM ids WHERE role = ? ORDER BY position",
            [&](ResultRow row) { list.second->push_back(row.text()); }, list.first);
        expect(rises(*list.second), "the ids are out of order");
    }
    Arrays arrays(database, "reviews/");
    forEachColumn(log, [&](const char* name, auto& column) {
        arrays.read(name, column);
        expect(column.empty() || countOf(column) == log.size(), "the reviews' columns differ in length");
    });
    expect(!log.reviewer.empty() && !log.product.empty() && !log.seller.empty(), "the reviews are missing");
    expect(allBelow(log.reviewer, countOf(log.reviewerIds)) &&
               allBelow(log.product, countOf(log.productIds)) && allBelow(log.seller, countOf(log.sellerIds)),
           "a review refers to an id that is missing");
    expect(!log.hasDates() ||
               (std::ranges::is_sorted(log.time) && log.time.front() >= 0 && log.time.back() < endOfTime),
           "the reviews' dates are out of order");
    expect(log.scale.low < log.scale.high, "the rating scale is empty");
    expect(std::ranges::none_of(log.rating, [](float rating) { return std::isinf(rating); }),
           "a rating is infinite");
    for (const auto& [column, ids] : {std::pair{&log.reviewer, &log.reviewerIds},
                                      {&log.product, &log.productIds},
                                      {&log.seller, &log.sellerIds}}) {
        std::vector<bool> isUsed(ids->size());
        for (const int index : *column)
            isUsed[index] = true;
        expect(std::ranges::count(isUsed, false) == 0, "an id has no reviews");
    }
    expect(log.hasSellers || (log.seller == log.product), "the products do not stand in for the sellers");
    readExtras(arrays, log);
    log = withSideTables(std::move(log), readSideTables(database));
}

std::vector<Label> readLabels(SQLite::Database& database, const ReviewLog& log, Kind kind)
{
    std::vector<Label> labels;
    forEachRow(
        database, "SELECT id, abusive, part FROM labels WHERE role = ? ORDER BY id",
        [&](ResultRow row) {
            const std::optional<Entity> entity = log.find(kind, row.text());
            if (!entity)
                throw Damaged("a label refers to an id that is missing");
            const bool isAbusive = row.flag();
            const auto* part = std::ranges::find(partNames, row.text());
            expect(part != partNames.end(), "a label is in no part of the split");
            labels.push_back({entity->index, isAbusive, static_cast<Part>(part - partNames.begin())});
        },
        keyOf(kind));
    forEachRow(
        database, "SELECT id, abuse FROM label_abuses WHERE role = ? ORDER BY id, abuse",
        [&](ResultRow row) {
            const int entity = log.find(kind, row.text()).value_or(Entity{kind, -1}).index;
            const auto label = std::ranges::lower_bound(labels, entity, {}, &Label::entity);
            expect(label != labels.end() && label->entity == entity, "a kind of abuse has no label");
            label->abuses.push_back(row.text());
        },
        keyOf(kind));
    return labels;
}

std::map<int, Part> readFixedParts(SQLite::Database& database, int nodes)
{
    std::map<int, Part> parts;
    std::vector<int> fixed;
    Arrays(database, "fixed_split/").read("parts", fixed);
    for (int at = 0; at + 1 < countOf(fixed); at += 2) {
        expect(allBelow({&fixed[at], 1}, nodes) && allBelow({&fixed[at + 1], 1}, countOf(partNames)),
               "the fixed split does not fit the nodes");
        parts[fixed[at]] = static_cast<Part>(fixed[at + 1]);
    }
    return parts;
}

} // namespace

void writeDataset(SQLite::Database& database, const Dataset& dataset)
{
    for (const char* table : {"dataset", "graph", "batches", "moves", "baseline", "import_settings",
                              "import_warnings", "rejected", "ids"})
        database.exec(std::format("DELETE FROM {}", table));
    for (const char* prefix : {"reviews/", "graph/", "catalog/", "baseline/"})
        Arrays(database, prefix).removeAll();
    const ReviewLog none;
    const ReviewLog& log = dataset.log ? *dataset.log : none;
    if (dataset.graph)
        writeGraph(database, *dataset.graph);
    if (dataset.previous)
        writePreviousFindings(database, *dataset.previous);
    if (dataset.catalog)
        writeCatalog({database, "catalog/"}, *dataset.catalog);
    writeRejected(database, "catalog", dataset.skippedInCatalog);
    const Source& source = dataset.source;
    Insert(database, "INSERT INTO dataset VALUES (?, ?, ?, ?, ?, ?, ?, ?)")(
        source.name, source.sha256, source.madeUp, log.hasSellers, log.scale.low, log.scale.high,
        source.rowsMerged, source.revision);
    for (const Batch& batch : source.appended)
        Insert(database, "INSERT INTO batches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")(
            batch.name, batch.sha256, batch.time, batch.rowsKept, batch.rowsMerged, batch.rowsEdited,
            batch.rowsRejected, batch.decisionsBefore);
    Insert insertMove(database, "INSERT INTO moves VALUES (?, ?, ?, ?)");
    for (const Move& move : source.moves)
        insertMove(move.product, move.from, move.to, move.decisionsBefore);
    for (const auto& [key, value] : source.settings)
        Insert(database, "INSERT INTO import_settings VALUES (?, ?)")(key, value);
    for (const std::string& warning : source.warnings)
        Insert(database, "INSERT INTO import_warnings VALUES (?)")(warning);
    writeRejected(database, "log", source.rejected);

    database.exec("PRAGMA ignore_check_constraints = ON"); // or each id's role is looked up in a list
    for (const auto& [role, ids] : idLists(log))
        writeIds(database, role, *ids);
    database.exec("PRAGMA ignore_check_constraints = OFF");
    Arrays arrays(database, "reviews/");
    forEachColumn(log, [&](const char* name, const auto& column) { arrays.write(name, column); });
    writeExtras(arrays, log.keptColumns);
    writeSideTables(database, log.sides);
    replaceLabels(database, dataset);
}

void replaceLabels(SQLite::Database& database, const Dataset& dataset)
{
    database.exec("DELETE FROM labels; DELETE FROM rejected WHERE source IN ('sellers', 'reviewers')");
    Arrays fixed(database, "fixed_split/");
    fixed.removeAll();
    std::vector<int> nodesAndParts;
    for (const auto& [node, part] : dataset.fixedParts)
        nodesAndParts.insert(nodesAndParts.end(), {node, static_cast<int>(part)});
    fixed.write("parts", nodesAndParts);
    Insert insert(database, "INSERT INTO labels VALUES (?, ?, ?, ?)");
    Insert insertAbuse(database, "INSERT INTO label_abuses VALUES (?, ?, ?)");
    for (const Kind kind : allKinds) {
        for (const Label& label : dataset.labels[kind]) {
            const std::string& id = dataset.log->ids(kind)[label.entity];
            insert(keyOf(kind), id, label.abusive, partNames[static_cast<int>(label.part)]);
            for (const std::string& abuse : label.abuses)
                insertAbuse(keyOf(kind), id, abuse);
        }
        writeRejected(database, keyOf(kind), dataset.skippedLabelsOf[kind]);
    }
}

Dataset readDataset(SQLite::Database& database)
{
    const auto log = std::make_shared<ReviewLog>();
    Dataset dataset{log};
    Source& source = dataset.source;
    forEachRow(database,
               "SELECT name, sha256, made_up, has_sellers, rating_low, rating_high, rows_merged, revision "
               "FROM dataset",
               [&](ResultRow row) {
                   source = {row.text(), row.text(), row.flag()};
                   log->hasSellers = row.flag();
                   log->scale = {static_cast<float>(row.real()), static_cast<float>(row.real())};
                   source.rowsMerged = row.count();
                   source.revision = row.count();
               });
    expect(database.execAndGet("SELECT count(*) FROM dataset").getInt() == 1, "the log's source is missing");
    source.settings = readSettings(database);
    forEachRow(database, "SELECT text FROM import_warnings ORDER BY rowid",
               [&](ResultRow row) { source.warnings.push_back(row.text()); });
    source.rejected = readRejected(database, "log");
    source.appended = readBatches(database);
    forEachRow(
        database, "SELECT product, old_seller, new_seller, decisions_before FROM moves ORDER BY rowid",
        [&](ResultRow row) { source.moves.push_back({row.text(), row.text(), row.text(), row.count()}); });
    dataset.previous = readPreviousFindings(database);
    dataset.catalog = readCatalog({database, "catalog/"});
    dataset.skippedInCatalog = readRejected(database, "catalog");

    dataset.graph = readImportedGraph(database);
    if (dataset.graph)
        dataset.log = nullptr;
    else
        readReviews(database, *log);
    expect(allBelow(log->batch, countOf(source.appended) + 1), "a review came in a batch that is missing");
    dataset.fixedParts = readFixedParts(database, dataset.nodeCount());
    for (const Kind kind : allKinds) {
        dataset.labels[kind] = readLabels(database, *log, kind);
        dataset.skippedLabelsOf[kind] = readRejected(database, keyOf(kind));
    }
    return dataset;
}

bool holdsLogOf(SQLite::Database& database, const Dataset& dataset)
{
    return database.execAndGet("SELECT sha256 FROM dataset").getString() == dataset.source.sha256 &&
           database.execAndGet("SELECT revision FROM dataset").getInt() == dataset.source.revision &&
           readSettings(database) == dataset.source.settings;
}

bool descendsFrom(SQLite::Database& database, const Dataset& dataset)
{
    const std::vector<Batch>& known = dataset.source.appended;
    const std::vector<Batch> stored = readBatches(database);
    const bool isLater =
        database.execAndGet("SELECT revision FROM dataset").getInt() > dataset.source.revision &&
        database.execAndGet("SELECT sha256 FROM dataset").getString() == dataset.source.sha256;
    return (isLater || holdsLogOf(database, dataset)) &&
           std::ranges::mismatch(known, stored, {}, &Batch::sha256, &Batch::sha256).in1 == known.end();
}

bool beganAs(SQLite::Database& database, const Dataset& dataset)
{
    return database.execAndGet("SELECT sha256 FROM dataset").getString() == dataset.source.sha256 &&
           readSettings(database, "SELECT key, value FROM first_import_settings") == dataset.source.settings;
}

bool holdsLabelsOf(SQLite::Database& database, const Dataset& dataset)
{
    const auto isSame = [&](Kind kind) {
        return readLabels(database, *dataset.log, kind) == dataset.labels[kind];
    };
    return (!dataset.log || std::ranges::all_of(allKinds, isSame)) &&
           readFixedParts(database, dataset.nodeCount()) == dataset.fixedParts;
}

} // namespace lockstep
