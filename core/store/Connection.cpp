#include "core/store/Connection.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Stopwatch.h"
#include "core/base/Text.h"
#include "core/store/Format2.h"
#include "core/store/Migrations.h"
#include "core/store/Schema.h"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>
#include <unistd.h>

#include <format>
#include <map>
#include <thread>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

constexpr int patienceMilliseconds = 15'000;

InputError notAProject(const fs::path& path)
{
    return InputError(std::format(
        "{} is not a Lockstep project. To make one from a review log, run `lockstep analyze LOG -o PROJECT`.",
        path.string()));
}

InputError damaged(const fs::path& path, const char* cause)
{
    return InputError(std::format("{} is damaged: {}. Restore it from a copy, or analyse the log again.",
                                  path.string(), printable(shortened(cause, 200))));
}

/// Words any failure for the user.
void explaining(const fs::path& name, const std::function<void()>& work)
{
    try {
        work();
    } catch (const Damaged& error) {
        throw damaged(name, error.what());
    } catch (const SQLite::Exception& error) {
        switch (error.getErrorCode()) {
        case SQLITE_NOTADB:
            throw notAProject(name);
        case SQLITE_CORRUPT:
        case SQLITE_ERROR:
            throw damaged(name, error.what());
        case SQLITE_READONLY:
            if (error.getExtendedErrorCode() == SQLITE_READONLY_DBMOVED)
                throw wasReplaced(name);
            refuseReadOnly(name);
        case SQLITE_BUSY:
            throw Busy(name.string() + " is in use by another program. Try again when that has finished.");
        case SQLITE_FULL:
            throw Error(name.string() +
                        " was not changed, since the disk is full. Make room, and try again.");
        default:
            throw Error(std::format("{} could not be read or written, and was not changed: {}.",
                                    name.string(), error.what()));
        }
    }
}

/// With the settings that sqlite.org/security.html asks for on files from others.
SQLite::Database connect(const fs::path& file, int patience = patienceMilliseconds)
{
    // SQLite opens a write-protected file for reading, even when asked for writing too.
    SQLite::Database database(fs::absolute(file).string(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX,
                              patience);
    for (const auto& [setting, value] : {std::pair{SQLITE_DBCONFIG_DEFENSIVE, 1},
                                         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0},
                                         {SQLITE_DBCONFIG_ENABLE_VIEW, 0},
                                         {SQLITE_DBCONFIG_ENABLE_FKEY, 1}})
        database.check(sqlite3_db_config(database.getHandle(), setting, value, nullptr));
    database.exec("PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0");
    return database;
}

void createTables(SQLite::Database& database)
{
    database.exec(schema::tables);
    forbidChanges(database, {"decisions", "decision_entries", "decision_reviews"});
    addTablesOfFormat2(database);
}

/// The tables and triggers, by their kind and name. Comments and spacing are left out, since a migration
/// spells a table in its own way.
std::map<std::string, std::string> definitionsIn(SQLite::Database& database)
{
    std::map<std::string, std::string> definitions;
    forEachRow(database,
               "SELECT type || ' ' || name, sql FROM sqlite_schema WHERE type NOT IN ('index', 'view')",
               [&](ResultRow row) {
                   std::string& definition = definitions[row.text()];
                   for (const std::string& line : split(row.text(), '\n'))
                       definition += line.substr(0, line.find("--"));
                   std::erase_if(definition, [](char letter) { return letter == ' ' || letter == '"'; });
               });
    return definitions;
}

/// Users may add tables, views and indices of their own, but nothing that would run with Lockstep's
/// statements.
void requireOwnTables(SQLite::Database& database)
{
    static const std::map<std::string, std::string> own = [] {
        SQLite::Database blank(":memory:", SQLite::OPEN_READWRITE);
        createTables(blank);
        return definitionsIn(blank);
    }();
    std::map<std::string, std::string> found = definitionsIn(database);
    for (const auto& [name, definition] : own)
        expect(std::exchange(found[name], {}) == definition,
               std::format("its {} is missing or altered", name));
    for (const auto& [name, definition] : found)
        expect(definition.empty() || name.starts_with("table"), std::format("it has a foreign {}", name));
}

SQLite::TransactionBehavior lockFor(Access access, SQLite::TransactionBehavior forWriting)
{
    return access == Access::Read ? SQLite::TransactionBehavior::DEFERRED : forWriting;
}

void transactWith(const fs::path& path, SQLite::TransactionBehavior lock, int patience, const Work& work)
{
    requireReadableFile(path);
    // Opening another program's database in earnest might recover or checkpoint it.
    if (hasProjectHeader(path) == false)
        throw notAProject(path);
    explaining(path, [&] {
        SQLite::Database database = connect(path, patience);
        if (database.execAndGet("PRAGMA application_id").getInt() != schema::applicationId)
            throw notAProject(path);
        const auto verify = [&](SQLite::Database& opened) {
            requireOwnTables(opened);
            // SQLite reads the missing end of a last page as zeros.
            expect(fs::file_size(path) % opened.execAndGet("PRAGMA page_size").getInt() == 0,
                   "its end is missing");
        };
        bringUpToDate(database, path, migrations(), verify);
        SQLite::Transaction transaction(database, lock);
        verify(database);
        work(database);
        transaction.commit();
    });
}

} // namespace

void transact(const fs::path& path, Access access, const Work& work)
{
    transactWith(path, lockFor(access, SQLite::TransactionBehavior::IMMEDIATE), patienceMilliseconds, work);
}

void transactPatiently(const fs::path& path, Access access, const Progress& progress, const Work& work)
{
    // A writer that waits keeps new readers out, so it waits in short turns. The exclusive lock is taken
    // before the work, which therefore never has to be done twice.
    constexpr int turnMilliseconds = 500;
    for (const Stopwatch waited;;
         std::this_thread::sleep_for(std::chrono::milliseconds(turnMilliseconds / 2))) {
        try {
            transactWith(path, lockFor(access, SQLite::TransactionBehavior::EXCLUSIVE), turnMilliseconds,
                         work);
            return;
        } catch (const Busy&) {
            if (progress.stop.stop_requested() && 1000 * waited.seconds() > patienceMilliseconds)
                throw;
            progress.report("Waiting for another program to let go of " + printable(path.filename().string()),
                            0);
        }
    }
}

void inspect(const fs::path& path, Access access, const Work& work)
{
    explaining(path, [&] {
        constexpr int briefly = 2000;
        SQLite::Database database = connect(path, access == Access::Read ? briefly : patienceMilliseconds);
        const SQLite::Transaction transaction(database,
                                              lockFor(access, SQLite::TransactionBehavior::IMMEDIATE));
        work(database);
    });
}

void initialise(const fs::path& file, const fs::path& name, const Work& work)
{
    explaining(name, [&] {
        SQLite::Database database = connect(file);
        database.exec("PRAGMA page_size = 16384");     // most of a project is long arrays
        database.exec("PRAGMA journal_mode = MEMORY"); // a file that fails is thrown away
        SQLite::Transaction transaction(database);
        database.exec(std::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                  schema::applicationId, migrations().size() + 1));
        createTables(database);
        work(database);
        transaction.commit();
    });
}

std::string bytesOfDatabase(const Work& work)
{
    SQLite::Database database(":memory:", SQLite::OPEN_READWRITE);
    createTables(database);
    work(database);
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
        sqlite3_serialize(database.getHandle(), "main", &size, 0), sqlite3_free);
    if (!bytes)
        throw InputError("The data takes more than 2 GB, which is too much to send. Train on one computer.");
    return {reinterpret_cast<const char*>(bytes.get()), static_cast<std::size_t>(size)};
}

void openBytes(std::string_view bytes, const Work& work)
{
    explaining("What was sent", [&] {
        SQLite::Database database(":memory:", SQLite::OPEN_READWRITE);
        // SQLite only reads them.
        auto* first = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
        database.check(sqlite3_deserialize(database.getHandle(), "main", first, std::ssize(bytes),
                                           std::ssize(bytes), SQLITE_DESERIALIZE_READONLY));
        requireOwnTables(database);
        work(database);
    });
}

std::optional<bool> hasProjectHeader(const fs::path& path)
{
    // Through SQLite, since closing the file in any other way would release this process's locks on it.
    std::string address = "file://";
    for (const char letter : fs::absolute(path).string())
        address += letter == '/' ? "/" : std::format("%{:02x}", static_cast<unsigned char>(letter));
    try {
        return SQLite::Database(address + "?immutable=1", SQLite::OPEN_READONLY | SQLite::OPEN_URI)
                   .execAndGet("PRAGMA application_id")
                   .getInt() == schema::applicationId;
    } catch (const SQLite::Exception& error) {
        return error.getErrorCode() == SQLITE_NOTADB ? std::optional(false) : std::nullopt;
    }
}

bool isWritable(const fs::path& path)
{
    return access(path.c_str(), W_OK) == 0 && access(fs::canonical(path).parent_path().c_str(), W_OK) == 0;
}

Error wasReplaced(const fs::path& path)
{
    return Error(path.string() + " was replaced by another project, so nothing was saved. Open it again.");
}

void refuseReadOnly(const fs::path& path)
{
    throw InputError(path.string() + " is read-only. Work on a copy that you may write to.");
}

} // namespace lockstep
