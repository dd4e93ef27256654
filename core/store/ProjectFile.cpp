#include "core/store/ProjectFile.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/store/Connection.h"
#include "core/store/Records.h"

#include <format>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

void requireSameLog(SQLite::Database& database, const fs::path& path, const Dataset& dataset)
{
    if (!holdsLogOf(database, dataset))
        throw Error(path.string() + " now holds other data, so nothing was saved. Open it again.");
}

Error changedMeanwhile(const fs::path& path)
{
    return Error(path.string() +
                 " was changed by another program meanwhile, so nothing was saved. Open it again.");
}

/// With the runs that hang on it.
void replaceLog(SQLite::Database& database, const fs::path& path, const Project& before, const Project& after)
{
    std::vector<int> stored;
    forEachRow(database, "SELECT id FROM runs ORDER BY id",
               [&](ResultRow row) { stored.push_back(row.whole()); });
    if (!std::ranges::equal(stored, before.runs, {}, {}, &Run::id))
        throw changedMeanwhile(path);
    deleteFindings(database);
    Dataset dataset = *after.dataset;
    // Decisions that were made while the files were read came before the reviews, too.
    if (dataset.source.appended.size() > before.dataset->source.appended.size())
        dataset.source.appended.back().decisionsBefore =
            database.execAndGet("SELECT count(*) FROM decisions").getInt();
    if (after.log().hasSellers && !before.log().hasSellers)
        database.exec("INSERT INTO sellers_named SELECT count(*) FROM decisions");
    writeDataset(database, dataset);
    for (const auto& run : std::span(after.runs).first(before.runs.size()))
        replaceResults(database, *run);
}

std::vector<int> writeResults(SQLite::Database& database, const Project& before, const Project& after)
{
    std::vector<int> added;
    std::map<int, int> storedIds;
    for (const auto& run : std::span(after.runs).subspan(before.runs.size()))
        added.push_back(storedIds[run->id] = appendRun(database, *run));
    if (after.findings && after.findings != before.findings) {
        Findings findings = *after.findings;
        for (int& id : findings.runs)
            id = storedIds.try_emplace(id, id).first->second;
        replaceFindings(database, findings);
    }
    return added;
}

} // namespace

Project readProject(SQLite::Database& database)
{
    Project project;
    project.interruptions = readInterruptions(database);
    project.dataset = std::make_shared<const Dataset>(readDataset(database));
    project.runs = readRuns(database, *project.dataset);
    if (project.dataset->log)
        project.findings = readFindings(database, project.log());
    readNewDecisions(database, project.journal);
    return project;
}

bool ProjectFile::looksLikeProject() const
{
    std::error_code ignored;
    return m_path.extension() == ".lockstep" ||
           (fs::is_regular_file(m_path, ignored) && hasProjectHeader(m_path) == true);
}

bool ProjectFile::holds(const Dataset& dataset) const
{
    try {
        bool isSame = false;
        transact(m_path, Access::Read,
                 [&](SQLite::Database& database) { isSame = beganAs(database, dataset); });
        return isSame;
    } catch (const Error&) {
        return false;
    }
}

bool ProjectFile::isReadOnly() const
{
    return !isWritable(m_path);
}

void ProjectFile::requireWritable() const
{
    requireReadableFile(m_path);
    if (isReadOnly())
        refuseReadOnly(m_path);
}

void ProjectFile::create(const Project& project) const
{
    PendingFile file(m_path);
    initialise(file.path(), m_path, [&](SQLite::Database& database) {
        writeDataset(database, *project.dataset);
        database.exec("INSERT INTO first_import_settings SELECT * FROM import_settings");
        for (const auto& run : project.runs)
            appendRun(database, *run, run->id);
        if (project.findings)
            replaceFindings(database, *project.findings);
        for (int index = 0; index < project.journal.size(); ++index)
            appendDecision(database, index, project.journal[index]);
    });
    // SQLite would play the journal of an interrupted predecessor back into the new file. Reading plays it
    // back into the old one, which must stay whole until it is replaced.
    if (const fs::path journal = fs::weakly_canonical(m_path).string() + "-journal"; fs::exists(journal)) {
        holds(*project.dataset);
        fs::remove(journal);
    }
    file.commit();
}

Project ProjectFile::load() const
{
    Project project;
    transact(m_path, Access::Read, [&](SQLite::Database& database) {
        const std::string check = database.execAndGet("PRAGMA quick_check(1)").getString();
        expect(check == "ok", check.substr(check.rfind('\n') + 1));
        project = readProject(database);
    });
    return project;
}

std::vector<int> ProjectFile::saveChanges(const Project& before, const Project& after) const
{
    std::vector<int> added;
    transact(m_path, Access::Write, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, *before.dataset);
        if (after.dataset != before.dataset && !holdsLabelsOf(database, *before.dataset))
            throw changedMeanwhile(m_path);
        if (after.dataset->log != before.dataset->log)
            replaceLog(database, m_path, before, after);
        else if (after.dataset != before.dataset)
            replaceLabels(database, *after.dataset);
        added = writeResults(database, before, after);
        unmarkWork(database);
    });
    return added;
}

void ProjectFile::rename(const Project& project, int run, const std::string& name) const
{
    transact(m_path, Access::Write, [&](SQLite::Database& database) {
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
    transact(m_path, Access::Write, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, *project.dataset);
        for (const int id : runs)
            deleteRun(database, id);
    });
}

Journal ProjectFile::record(const Project& project, Decision decision) const
{
    Journal journal = project.journal;
    decision.follows = journal.size() > 0 ? journal[journal.size() - 1].id : "";
    transact(m_path, Access::Write, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, *project.dataset);
        if (database.execAndGet("SELECT count(*) FROM decisions").getInt() < journal.size())
            throw Error(m_path.string() + " was replaced, so nothing was saved. Open it again.");
        readNewDecisions(database, journal);
        decision.id = appendDecision(database, journal.size(), decision);
    });
    journal.add(std::move(decision));
    return journal;
}

ViewState ProjectFile::loadViewState() const
{
    ViewState state;
    transact(m_path, Access::Read, [&](SQLite::Database& database) {
        forEachRow(database, "SELECT key, value FROM view_state",
                   [&](ResultRow row) { state.insert({row.text(), row.text()}); });
    });
    return state;
}

void ProjectFile::saveViewState(const ViewState& state) const
{
    transact(m_path, Access::Write, [&](SQLite::Database& database) {
        database.exec("DELETE FROM view_state");
        for (const auto& [key, value] : state)
            Insert(database, "INSERT INTO view_state VALUES (?, ?)")(key, value);
    });
}

WorkMark::WorkMark(const ProjectFile& file) : m_path(file.path()) {}

WorkMark::~WorkMark()
{
    try {
        if (m_isSet)
            transact(m_path, Access::Write, unmarkWork);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the work then counts as interrupted
    }
}

void WorkMark::start(const std::string& work, std::uint64_t seed)
{
    transact(m_path, Access::Write, [&](SQLite::Database& database) { markWork(database, work, seed); });
    m_isSet = true;
}

} // namespace lockstep
