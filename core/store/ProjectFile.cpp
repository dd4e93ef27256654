#include "core/store/ProjectFile.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/store/Records.h"
#include "core/store/Schema.h"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>
#include <unistd.h>

#include <format>
#include <fstream>

namespace lockstep {
namespace {

namespace fs = std::filesystem;
using Behaviour = SQLite::TransactionBehavior;

constexpr int patienceMilliseconds = 15'000;

InputError notAProject(const fs::path& path)
{
    return InputError(std::format(
        "{} is not a Lockstep project. To make one from a review log, run `lockstep analyze LOG -o PROJECT`.",
        path.string()));
}

InputError readOnly(const fs::path& path)
{
    return InputError(path.string() + " is read-only. Work on a copy that you may write to.");
}

InputError damaged(const fs::path& path, const char* cause)
{
    return InputError(std::format("{} is damaged: {}. Restore it from a copy, or analyse the log again.",
                                  path.string(), cause));
}

/// Runs `work(database)` in a transaction on `file`, and words any failure for the user, who knows it as
/// `name`.
template <typename Work>
void transact(const fs::path& file, const fs::path& name, Behaviour behaviour, Work work)
{
    try {
        // SQLite opens a write-protected file for reading, even when asked for writing too.
        SQLite::Database database(fs::absolute(file).string(), SQLite::OPEN_READWRITE, patienceMilliseconds);
        database.exec("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
        SQLite::Transaction transaction(database, behaviour);
        work(database);
        transaction.commit();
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
            throw readOnly(name);
        case SQLITE_BUSY:
            throw Error(name.string() + " is in use by another program. Try again when that has finished.");
        default:
            throw Error(std::format("{} could not be read or written: {}.", name.string(), error.what()));
        }
    }
}

template <typename Work>
void open(const fs::path& path, Behaviour behaviour, Work work)
{
    requireReadableFile(path);
    transact(path, path, behaviour, [&](SQLite::Database& database) {
        if (database.execAndGet("PRAGMA application_id").getInt() != schema::applicationId)
            throw notAProject(path);
        if (database.execAndGet("PRAGMA user_version").getInt() > schema::version)
            throw InputError(path.string() + " was saved by a newer Lockstep. Update Lockstep to open it.");
        // SQLite reads the missing end of a last page as zeros.
        expect(fs::file_size(path) % database.execAndGet("PRAGMA page_size").getInt() == 0,
               "its end is missing");
        work(database);
    });
}

void forbidRewritingHistory(SQLite::Database& database)
{
    for (const char* table : {"decisions", "decision_entries", "decision_reviews"})
        for (const char* change : {"update", "delete"})
            database.exec(std::format("CREATE TRIGGER {0}_no_{1} BEFORE {1} ON {0} BEGIN "
                                      "SELECT RAISE(ABORT, 'decisions are only added to'); END",
                                      table, change));
}

void requireSameLog(SQLite::Database& database, const fs::path& path, const Dataset& dataset)
{
    if (!holdsLogOf(database, dataset))
        throw Error(path.string() + " now holds another log, so nothing was saved. Open it again.");
}

std::vector<int> writeResults(SQLite::Database& database, const Project& before, const Project& after)
{
    std::vector<int> added;
    std::map<int, int> storedIds;
    for (const auto& run : std::span(after.runs).subspan(before.runs.size()))
        added.push_back(storedIds[run->id] = appendRun(database, *run));
    if (after.findings != before.findings) {
        Findings findings = *after.findings;
        for (int& id : findings.runs)
            id = storedIds.try_emplace(id, id).first->second;
        replaceFindings(database, findings);
    }
    return added;
}

} // namespace

bool ProjectFile::looksLikeProject() const
{
    std::string start(15, '\0');
    if (std::error_code ignored; fs::is_regular_file(m_path, ignored))
        std::ifstream(m_path, std::ios::binary).read(start.data(), std::ssize(start));
    return m_path.extension() == ".lockstep" || start == "SQLite format 3";
}

bool ProjectFile::holds(const Dataset& dataset) const
{
    try {
        bool isSame = false;
        open(m_path, Behaviour::DEFERRED,
             [&](SQLite::Database& database) { isSame = holdsLogOf(database, dataset); });
        return isSame;
    } catch (const Error&) {
        return false;
    }
}

void ProjectFile::requireWritable() const
{
    requireReadableFile(m_path);
    // The journal goes beside the file.
    if (access(m_path.c_str(), W_OK) != 0 || access(fs::canonical(m_path).parent_path().c_str(), W_OK) != 0)
        throw readOnly(m_path);
}

void ProjectFile::create(const Project& project) const
{
    PendingFile file(m_path);
    transact(file.path(), m_path, Behaviour::IMMEDIATE, [&](SQLite::Database& database) {
        database.exec(std::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                  schema::applicationId, schema::version));
        database.exec(schema::tables);
        forbidRewritingHistory(database);
        writeDataset(database, *project.dataset);
        writeResults(database, {}, project);
        for (int index = 0; index < project.journal.size(); ++index)
            appendDecision(database, index, project.journal[index]);
    });
    // SQLite would play the journal of an interrupted predecessor back into the new file.
    fs::remove(fs::weakly_canonical(m_path).string() + "-journal");
    file.commit();
}

Project ProjectFile::load() const
{
    Project project;
    open(m_path, Behaviour::DEFERRED, [&](SQLite::Database& database) {
        project.dataset = std::make_shared<const Dataset>(readDataset(database));
        project.runs = readRuns(database, *project.dataset);
        if (project.dataset->log)
            project.findings = readFindings(database, project.log());
        readNewDecisions(database, project.journal);
    });
    return project;
}

std::vector<int> ProjectFile::saveChanges(const Project& before, const Project& after) const
{
    std::vector<int> added;
    open(m_path, Behaviour::IMMEDIATE, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, *before.dataset);
        if (after.dataset != before.dataset)
            replaceLabels(database, *after.dataset);
        added = writeResults(database, before, after);
    });
    return added;
}

void ProjectFile::rename(const Project& project, int run, const std::string& name) const
{
    open(m_path, Behaviour::IMMEDIATE, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, *project.dataset);
        renameRun(database, run, name);
    });
}

void ProjectFile::remove(const Project& project, std::span<const int> runs) const
{
    for (const int id : runs) {
        if (project.findings && std::ranges::count(project.findings->runs, id) > 0)
            throw InputError(std::format("Run {} stands behind the current findings, so it stays.", id));
        for (const auto& other : project.runs)
            if (other->continues == id && std::ranges::count(runs, other->id) == 0)
                throw InputError(std::format("Run {} went on from run {}, and could not be repeated without "
                                             "it. Delete both, or neither.",
                                             other->id, id));
    }
    open(m_path, Behaviour::IMMEDIATE, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, *project.dataset);
        for (const int id : runs)
            deleteRun(database, id);
    });
}

Journal ProjectFile::record(const Project& project, Decision decision) const
{
    Journal journal = project.journal;
    open(m_path, Behaviour::IMMEDIATE, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, *project.dataset);
        if (database.execAndGet("SELECT count(*) FROM decisions").getInt() < journal.size())
            throw Error(m_path.string() + " was replaced, so nothing was saved. Open it again.");
        readNewDecisions(database, journal);
        appendDecision(database, journal.size(), decision);
    });
    journal.add(std::move(decision));
    return journal;
}

ViewState ProjectFile::loadViewState() const
{
    ViewState state;
    open(m_path, Behaviour::DEFERRED, [&](SQLite::Database& database) {
        forEachRow(database, "SELECT key, value FROM view_state",
                   [&](Row row) { state.insert({row.text(), row.text()}); });
    });
    return state;
}

void ProjectFile::saveViewState(const ViewState& state) const
{
    open(m_path, Behaviour::IMMEDIATE, [&](SQLite::Database& database) {
        database.exec("DELETE FROM view_state");
        for (const auto& [key, value] : state)
            Insert(database, "INSERT INTO view_state VALUES (?, ?)")(key, value);
    });
}

} // namespace lockstep
