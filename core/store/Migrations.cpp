#include "core/store/Migrations.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/store/Format2.h"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include <format>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

int versionOf(SQLite::Database& database)
{
    return database.execAndGet("PRAGMA user_version").getInt();
}

/// Of the file as it was before any open transaction.
void backUp(const fs::path& path, const fs::path& destination)
{
    PendingFile file(destination);
    fs::permissions(file.path(), fs::status(path).permissions() | fs::perms::owner_write);
    SQLite::Database(fs::absolute(path).string()).backup(file.path().c_str(), SQLite::Database::Save);
    file.commit();
}

void enableTriggers(SQLite::Database& database, bool areEnabled)
{
    database.check(
        sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, areEnabled ? 1 : 0, nullptr));
}

} // namespace

std::span<const Work> migrations()
{
    static const std::vector<Work> steps{toFormat2};
    return steps;
}

void bringUpToDate(SQLite::Database& database, const fs::path& path, std::span<const Work> steps,
                   const Work& verify, const std::function<bool(const fs::path&)>& mayWrite)
{
    const int current = countOf(steps) + 1;
    const int found = versionOf(database);
    if (found == current)
        return;
    if (found > current)
        throw InputError(path.string() + " was saved by a newer Lockstep. Update Lockstep to open it.");
    expect(found >= 1, "it has no format version");

    const bool isInPlace = mayWrite(path);
    if (!isInPlace) {
        database = SQLite::Database(":memory:", SQLite::OPEN_READWRITE);
        database.exec("PRAGMA trusted_schema = OFF");
        database.backup(fs::absolute(path).c_str(), SQLite::Database::Load);
    }
    // A step may rebuild a table, and must not run a trigger that nobody has checked yet. Its changes stay in
    // memory, so that the backup can still read the file.
    database.exec("PRAGMA foreign_keys = OFF; PRAGMA cache_spill = OFF");
    enableTriggers(database, false);
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    const int first = versionOf(database); // another process may have migrated it meanwhile
    for (int version = first; version < current; ++version) {
        steps[version - 1](database);
        database.exec(std::format("PRAGMA user_version = {}", version + 1));
    }
    expect(!SQLite::Statement(database, "PRAGMA foreign_key_check").executeStep(),
           "its tables contradict each other");
    if (verify)
        verify(database);
    if (first < current && isInPlace)
        // No file is replaced, since an earlier backup may be the better one.
        backUp(path, freeNameLike(fs::path(path).replace_extension(std::format(".v{}.lockstep", first))));
    transaction.commit();
    enableTriggers(database, true);
    database.exec(
        std::format("PRAGMA foreign_keys = ON; PRAGMA cache_spill = ON; PRAGMA query_only = {}", !isInPlace));
}

} // namespace lockstep
