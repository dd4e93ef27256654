#include "core/base/Error.h"
#include "core/casework/Takedowns.h"
#include "core/casework/Workbench.h"
#include "core/project/Reindex.h"
#include "core/session/CaseFile.h"
#include "core/store/Records.h"
#include "tests/fuzz/Targets.h"

#include <sqlite3.h>

#include <format>

namespace lockstep::fuzz {
namespace {

class Input {
public:
    explicit Input(std::string_view bytes) : m_bytes(bytes) {}

    bool isDone() const { return m_bytes.empty(); }
    std::string take(std::size_t count)
    {
        const std::string_view taken = m_bytes.substr(0, count);
        m_bytes.remove_prefix(taken.size());
        return std::string(taken);
    }
    template <typename Number>
    Number number()
    {
        Number value{};
        take(sizeof(value)).copy(reinterpret_cast<char*>(&value), sizeof(value));
        return value;
    }
    template <typename T>
    const T& oneOf(const std::vector<T>& choices)
    {
        return choices[number<std::uint8_t>() % choices.size()];
    }

private:
    std::string_view m_bytes;
};

/// The sample project in memory, without the guards that a forger would pass over.
struct Sample {
    SQLite::Database database{":memory:", SQLite::OPEN_READWRITE};
    std::vector<std::string> arrays = Arrays(loaded(), "").names();
    std::vector<std::pair<std::string, std::string>> columns;

    Sample()
    {
        forEachRow(database,
                   "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = "
                   "'table' AND t.name <> 'ids'",
                   [this](ResultRow row) {
                       const std::string table = row.text();
                       columns.emplace_back(table, row.text());
                   });
        sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
        database.exec("PRAGMA ignore_check_constraints = ON");
    }

    SQLite::Database& loaded()
    {
        database.backup(LOCKSTEP_PROJECTS "/format-1.lockstep", SQLite::Database::Load);
        return database;
    }

    /// It keeps the checksum right and, where it can, the shape.
    void editArray(Input& input, bool resizes)
    {
        const std::string& name = input.oneOf(arrays);
        std::string bytes;
        forEachRow(
            database, "SELECT bytes FROM array_chunks WHERE array = ?",
            [&](ResultRow row) { bytes = row.text(); }, name);
        const std::size_t before = std::max<std::size_t>(bytes.size(), 1);
        const std::size_t place = input.number<std::uint16_t>() % before;
        const std::string patch = input.take(input.number<std::uint8_t>() % 17);
        bytes.replace(place, resizes ? std::string::npos : patch.size(), patch);
        SQLite::Statement update(database, "UPDATE array_chunks SET crc = ?, bytes = ? WHERE array = ?");
        update.bind(1, checksumOf(std::as_bytes(std::span(bytes))));
        update.bind(2, bytes.data(), countOf(bytes));
        update.bind(3, name);
        update.exec();
        Insert(database, "UPDATE arrays SET rows = rows * ? / ? WHERE name = ?")(
            countOf(bytes), static_cast<int>(before), name);
    }

    void editCell(Input& input, int kind)
    {
        const auto& [table, column] = input.oneOf(columns);
        const std::string rows = std::format("WHERE {1} IS (SELECT {1} FROM {0} LIMIT 1 OFFSET {2})", table,
                                             column, input.number<std::uint8_t>() % 8);
        if (kind == 0) {
            database.exec(std::format("DELETE FROM {} {}", table, rows));
            return;
        }
        Insert update(database, std::format("UPDATE {} SET {} = ? {}", table, column, rows).c_str());
        if (kind == 1)
            update(int{input.number<std::int8_t>()});
        else if (kind == 2)
            update(input.number<std::int64_t>());
        else if (kind == 3)
            update(input.number<double>());
        else
            update(input.take(input.number<std::uint8_t>() % 12));
    }
};

void lookThrough(const Project& project)
{
    project.dataset->batches();
    for (const auto& run : project.runs)
        reindexed(*run, project.log(), project.log());
    const Workbench bench(project);
    const FindingsIndex& findings = bench.requireFindingsIndex();
    takedownsOf(findings);
    for (int ring = 0; ring < countOf(findings.values().rings); ++ring)
        gatherCaseFile(bench, RingIndex{ring});
    for (const Kind kind : allKinds)
        for (const int index : {findings.order(kind).front(), 0})
            gatherCaseFile(bench, Entity{kind, index});
}

} // namespace

void project(std::string_view bytes)
{
    static Sample sample;
    SQLite::Database& database = sample.database;
    database.exec("BEGIN");
    try {
        for (Input input(bytes); !input.isDone();) {
            if (const int kind = input.number<std::uint8_t>() % 9; kind < 5)
                sample.editCell(input, kind);
            else
                sample.editArray(input, kind == 5);
        }
        lookThrough(readProject(database));
    } catch (const SQLite::Exception&) { // NOLINT(bugprone-empty-catch)
    } catch (const Damaged&) {           // NOLINT(bugprone-empty-catch)
    } catch (const InputError&) {        // NOLINT(bugprone-empty-catch)
    }
    database.exec("ROLLBACK");
}

} // namespace lockstep::fuzz
