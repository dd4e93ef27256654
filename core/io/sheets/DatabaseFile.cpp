#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/TextFile.h"

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>

#include <format>

namespace lockstep {
namespace {

constexpr int patienceMilliseconds = 15'000;

std::string selectAllOf(const std::string& table)
{
    return std::format("SELECT * FROM \"{}\"", join(split(table, '"'), "\"\""));
}

std::vector<std::string> namesOf(const SQLite::Statement& statement)
{
    std::vector<std::string> names(statement.getColumnCount());
    for (int column = 0; column < countOf(names); ++column)
        names[column] = decodedText(statement.getColumnName(column));
    return names;
}

std::string cellText(const SQLite::Column& cell)
{
    if (cell.isFloat())
        return plainNumber(std::format("{}", cell.getDouble()), exactInDoubles);
    return cell.isBlob() ? textOrHex(cell.getString()) : decodedText(cell.getString());
}

void allowOnlyReading(SQLite::Database& database)
{
    sqlite3_set_authorizer(
        database.getHandle(),
        [](void*, int action, const char* subject, const char*, const char*, const char*) {
            // A full-text index asks for the data's version whenever it is read.
            if (action == SQLITE_PRAGMA)
                return std::string_view(subject) == "data_version" ? SQLITE_OK : SQLITE_DENY;
            const bool reads = action == SQLITE_SELECT || action == SQLITE_READ ||
                               action == SQLITE_FUNCTION || action == SQLITE_RECURSIVE;
            return reads ? SQLITE_OK : SQLITE_DENY;
        },
        nullptr);
}

/// Distrusts the file, and lets the user stop its statements.
void confine(SQLite::Database& database, const SheetRequest& request)
{
    sqlite3* handle = database.getHandle();
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, mostRowBytes);
    sqlite3_progress_handler(
        handle, 100'000,
        [](void* stop) { return static_cast<std::stop_token*>(stop)->stop_requested() ? 1 : 0; },
        const_cast<std::stop_token*>(
            &request.progress.stop)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

/// The tables and views, each with whether it is a view. Full-text indexes copy another table, so they come
/// only where one is asked for or there is no other; the tables in which they keep their words never do.
std::vector<std::pair<std::string, bool>> tablesIn(SQLite::Database& database, bool withVirtual)
{
    std::vector<std::pair<std::string, bool>> tables;
    SQLite::Statement list(database, "PRAGMA main.table_list");
    while (list.executeStep()) {
        const std::string name = list.getColumn("name").getString();
        const std::string type = list.getColumn("type").getString();
        if (!name.starts_with("sqlite_") && type != "shadow" && (withVirtual || type != "virtual"))
            tables.emplace_back(name, type == "view");
    }
    std::ranges::sort(tables);
    return tables;
}

std::vector<NamedTable> described(SQLite::Database& database,
                                  std::span<const std::pair<std::string, bool>> names,
                                  const SheetRequest& request)
{
    std::vector<NamedTable> tables;
    for (const auto& [name, isView] : names) {
        NamedTable& table = tables.emplace_back(NamedTable{name});
        try {
            SQLite::Statement rows(database, selectAllOf(table.name));
            table.hasKnownHeader = request.isHeader(namesOf(rows));
            table.hasRows = isView || rows.executeStep(); // a view may take long
        } catch (const SQLite::Exception& error) {
            if (error.getErrorCode() != SQLITE_ERROR && error.getErrorCode() != SQLITE_AUTH)
                throw; // otherwise it needs an extension, and the rest can still be read
        }
    }
    return tables;
}

/// From here on, the database can only be read.
std::string queryFor(const std::string& name, SQLite::Database& database, const SheetRequest& request)
{
    const auto ordinary = tablesIn(database, false);
    const auto all = tablesIn(database, true);
    allowOnlyReading(database);
    if (!request.query.empty())
        return request.query;
    std::vector<NamedTable> tables = described(database, ordinary, request);
    if (!request.table.empty() || std::ranges::none_of(tables, &NamedTable::hasKnownHeader))
        tables = described(database, all, request);
    return selectAllOf(tables[chooseTable(name, tables, request)].name);
}

Sheet read(const std::string& name, const std::function<SQLite::Database()>& open,
           const SheetRequest& request)
{
    try {
        SQLite::Database database = open();
        confine(database, request);
        SQLite::Statement rows(database, queryFor(name, database, request));
        Sheet sheet(name);
        sheet.setHeader(namesOf(rows));
        while (sheet.columns() > 0 && rows.executeStep()) {
            request.pace(sheet.rows(), 0.5);
            for (int column = 0; column < sheet.columns(); ++column)
                sheet.set(column, cellText(rows.getColumn(column)));
            sheet.endRow(sheet.rows() + 1);
        }
        return sheet;
    } catch (const SQLite::Exception& error) {
        const std::string cause = printable(decodedText(error.what()));
        switch (error.getErrorCode()) {
        case SQLITE_INTERRUPT:
            throw Stopped();
        case SQLITE_AUTH:
            throw InputError("The query would do more than read. Give --query a SELECT statement.");
        case SQLITE_BUSY:
            throw Error(name + " is in use by another program. Try again when that has finished.");
        case SQLITE_ERROR:
            throw InputError(std::format("The {} cannot be run on {}: {}.",
                                         request.query.empty() ? "view" : "query", name, cause));
        default:
            throw InputError(std::format("{} cannot be read: {}. Copy or save it again.", name, cause));
        }
    }
}

} // namespace

Sheet readDatabase(const std::string& name, const std::filesystem::path& path, const SheetRequest& request)
{
    return read(
        name,
        [&] {
            return SQLite::Database(absolute(path).string(), SQLite::OPEN_READONLY, patienceMilliseconds);
        },
        request);
}

Sheet readDatabaseBytes(const std::string& name, std::string bytes, const SheetRequest& request)
{
    // These two bytes of the header would otherwise ask for a write-ahead log, which memory cannot have.
    if (constexpr int versions = 18; bytes.size() > versions + 2)
        bytes.replace(versions, 2, "\1\1");
    const auto open = [&] {
        SQLite::Database database(":memory:");
        database.check(sqlite3_deserialize(database.getHandle(), "main",
                                           reinterpret_cast<unsigned char*>(bytes.data()), std::ssize(bytes),
                                           std::ssize(bytes), SQLITE_DESERIALIZE_READONLY));
        return database;
    };
    return read(name, open, request);
}

} // namespace lockstep
