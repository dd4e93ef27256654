#include "core/store/Migrations.h"

#include "core/base/Error.h"
#include "core/base/Files.h"

#include <SQLiteCpp/Transaction.h>

#include <format>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

int versionOf(SQLite::Database& database)
{
    return database.execAndGet("PRAGMA user_version").getInt();
}

/// No file is replaced, since an earlier backup may be the better one.
void backUp(const fs::path& path, int version)
{
    fs::path destination = fs::path(path).replace_extension(std::format(".v{}.lockstep", version));
    for (int copy = 2; fs::exists(destination); ++copy)
        destination = fs::path(path).replace_extension(std::format(".v{}-{}.lockstep", version, copy));
    PendingFile file(destination);
    fs::permissions(file.path(), fs::status(path).permissions());
    SQLite::Database(fs::absolute(path).string()).backup(file.path().c_str(), SQLite::Database::Save);
    file.commit();
}

} // namespace

std::span<const Work> migrations()
{
    static const std::vector<Work> steps;
    return steps;
}

void bringUpToDate(SQLite::Database& database, const fs::path& path, std::span<const Work> steps,
                   const std::function<bool(const fs::path&)>& mayWrite)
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
    database.exec("PRAGMA foreign_keys = OFF"); // so that a step can rebuild a table
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    // Another process may have been first.
    for (int version = versionOf(database); version < current; ++version) {
        if (version == found && isInPlace)
            backUp(path, version);
        steps[version - 1](database);
        database.exec(std::format("PRAGMA user_version = {}", version + 1));
    }
    expect(!SQLite::Statement(database, "PRAGMA foreign_key_check").executeStep(),
           "its tables contradict each other");
    transaction.commit();
    database.exec(std::format("PRAGMA foreign_keys = ON; PRAGMA query_only = {}", !isInPlace));
}

} // namespace lockstep
