#include "core/store/ProjectFile.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/store/Connection.h"
#include "core/store/Records.h"

#include <format>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

void requireSameProject(SQLite::Database& database, const fs::path& path, const Project& known)
{
    if (!descendsFrom(database, *known.dataset) || !holdsDecisionsOf(database, known.journal))
        throw wasReplaced(path);
}

void requireSameLog(SQLite::Database& database, const fs::path& path, const Project& known)
{
    requireSameProject(database, path, known);
    if (!holdsLogOf(database, *known.dataset))
        throw Error("Reviews or sellers were added to " + path.string() +
                    " meanwhile, so nothing was saved. Look at the project again.");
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
    const int decisions = database.execAndGet("SELECT count(*) FROM decisions").getInt();
    if (dataset.source.appended.size() > before.dataset->source.appended.size())
        dataset.source.appended.back().decisionsBefore = decisions;
    for (Move& move : std::span(dataset.source.moves).subspan(before.dataset->source.moves.size()))
        move.decisionsBefore = decisions;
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
    unmarkFinished(database, std::span(after.runs).subspan(before.runs.size()),
                   after.dataset->graph || after.findings != before.findings);
    return added;
}

void addMarks(SQLite::Database& database, const Project& project)
{
    for (const std::string& mark : project.inputMarks)
        Insert(database, "INSERT OR IGNORE INTO input_marks VALUES (?)")(mark);
    Insert insert(database, "INSERT OR IGNORE INTO first_flagged VALUES (?, ?)");
    for (const auto& [seller, time] : project.firstFlagged)
        insert(seller, time);
}

std::set<std::string> textsOf(SQLite::Database& database, const char* query)
{
    std::set<std::string> texts;
    forEachRow(database, query, [&](ResultRow row) { texts.insert(row.text()); });
    return texts;
}

void readMarks(SQLite::Database& database, Project& project)
{
    project.inputMarks = textsOf(database, "SELECT mark FROM input_marks");
    forEachRow(database, "SELECT seller, time FROM first_flagged", [&](ResultRow row) {
        const std::string seller = row.text();
        project.firstFlagged[seller] = row.time();
    });
}

void writeProject(const PendingFile& file, const fs::path& name, const Project& project)
{
    initialise(file.path(), name, [&](SQLite::Database& database) {
        writeDataset(database, *project.dataset);
        database.exec("INSERT INTO first_import_settings SELECT * FROM import_settings");
        for (const auto& run : project.runs)
            appendRun(database, *run, run->id);
        if (project.findings)
            replaceFindings(database, *project.findings);
        for (int index = 0; index < project.journal.size(); ++index)
            appendDecision(database, index, project.journal[index]);
        addMarks(database, project);
    });
}

/// SQLite would play the journal of an interrupted predecessor back into a new file of its name.
void removeStrayJournal(const fs::path& path)
{
    fs::remove(fs::weakly_canonical(path).string() + "-journal");
}

/// Gives the file a second name or, on a file system without links, a new one.
fs::path keptAsBackup(const fs::path& path)
{
    const fs::path file = fs::canonical(path);
    const fs::path backup = freeNameLike(fs::path(path).replace_extension(".backup.lockstep"));
    std::error_code error;
    fs::create_hard_link(file, backup, error);
    if (error)
        fs::rename(file, backup);
    return backup;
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
    readMarks(database, project);
    return project;
}

bool ProjectFile::isProject() const
{
    std::error_code ignored;
    return fs::is_regular_file(m_path, ignored) && hasProjectHeader(m_path) == true;
}

bool ProjectFile::looksLikeProject() const
{
    return m_path.extension() == ".lockstep" || isProject();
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

bool ProjectFile::create(const Project& project) const
{
    PendingFile file(m_path);
    writeProject(file, m_path, project);
    if (!fs::exists(m_path))
        removeStrayJournal(m_path);
    return file.commitIfAbsent();
}

std::optional<fs::path> ProjectFile::replace(const Project& project) const
{
    PendingFile file(m_path);
    writeProject(file, m_path, project);
    std::optional<fs::path> backup;
    const auto takeThePlace = [&](bool mayHaveDecisions) {
        if (mayHaveDecisions)
            backup = keptAsBackup(m_path);
        removeStrayJournal(m_path);
        try {
            file.commit();
        } catch (const Error&) {
            if (backup && fs::exists(m_path))
                fs::remove(*backup);
            else if (backup)
                fs::rename(*backup, m_path);
            throw;
        }
    };
    if (!fs::exists(m_path) || hasProjectHeader(m_path) == false) {
        takeThePlace(false);
        return backup;
    }
    try {
        // The lock keeps out any decision that would come after the count. SQLite refuses it afterwards.
        inspect(m_path, Access::Write, [&](SQLite::Database& old) {
            takeThePlace(old.execAndGet("SELECT count(*) FROM decisions").getInt() > 0);
        });
    } catch (const InputError&) {
        takeThePlace(true); // what is damaged may yet be recovered
    }
    return backup;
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

Project ProjectFile::reload(const Project& known, const Progress& progress) const
{
    Project project = known;
    transactPatiently(m_path, Access::Read, progress, [&](SQLite::Database& database) {
        requireSameProject(database, m_path, known);
        if (!holdsLogOf(database, *known.dataset)) {
            project = readProject(database);
            return;
        }
        if (!holdsLabelsOf(database, *known.dataset)) {
            Dataset relabelled = readDataset(database);
            std::tie(relabelled.log, relabelled.graph) = std::tie(known.dataset->log, known.dataset->graph);
            project.dataset = std::make_shared<const Dataset>(std::move(relabelled));
        }
        project.runs = readRuns(database, *project.dataset, known.runs);
        const auto isKnown = [&](int run) { return project.findRun(run) == known.findRun(run); };
        if (!holdsFindings(database, known.findings.get()) ||
            (known.findings && !std::ranges::all_of(known.findings->runs, isKnown)))
            project.findings = readFindings(database, project.log());
        readNewDecisions(database, project.journal);
        project.interruptions = readInterruptions(database);
        readMarks(database, project);
    });
    return project;
}

Journal ProjectFile::reloadJournal(const Project& known) const
{
    Journal journal = known.journal;
    transact(m_path, Access::Read, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, known);
        readNewDecisions(database, journal);
    });
    return journal;
}

std::set<std::string> ProjectFile::inputMarks() const
{
    std::set<std::string> marks;
    inspect(m_path, Access::Read, [&](SQLite::Database& database) {
        marks = textsOf(database, "SELECT name || '/' || sha256 FROM dataset UNION "
                                  "SELECT name || '/' || sha256 FROM batches");
        if (database.tableExists("input_marks"))
            marks.merge(textsOf(database, "SELECT mark FROM input_marks"));
    });
    return marks;
}

std::vector<int> ProjectFile::saveChanges(const Project& before, const Project& after,
                                          const Progress& progress) const
{
    // Such as by learning from verdicts. That must not bring back findings which another analysis has
    // replaced.
    const bool revisesFindings = before.findings && after.findings && after.findings != before.findings &&
                                 after.findings->runs == before.findings->runs;
    std::vector<int> added;
    transactPatiently(m_path, Access::Write, progress, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, before);
        if ((after.dataset != before.dataset && !holdsLabelsOf(database, *before.dataset)) ||
            (revisesFindings && !holdsFindings(database, before.findings.get())))
            throw changedMeanwhile(m_path);
        if (after.dataset->log != before.dataset->log)
            replaceLog(database, m_path, before, after);
        else if (after.dataset != before.dataset)
            replaceLabels(database, *after.dataset);
        added = writeResults(database, before, after);
        addMarks(database, after);
    });
    return added;
}

void ProjectFile::rename(const Project& project, int run, const std::string& name) const
{
    transact(m_path, Access::Write, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, project);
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
        requireSameLog(database, m_path, project);
        for (const int id : runs)
            deleteRun(database, id);
    });
}

Journal ProjectFile::record(const Project& project, Decision decision,
                            const std::function<void(const Journal&)>& approve) const
{
    Journal journal = project.journal;
    transact(m_path, Access::Write, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, project);
        readNewDecisions(database, journal);
        if (approve)
            approve(journal);
        decision.id = appendDecision(database, journal.size(), decision);
    });
    journal.add(std::move(decision));
    return journal;
}

Journal ProjectFile::recordAll(const Project& project,
                               const std::function<std::vector<Decision>(const Journal&)>& choose,
                               const Progress& progress) const
{
    Journal journal;
    transactPatiently(m_path, Access::Write, progress, [&](SQLite::Database& database) {
        requireSameLog(database, m_path, project);
        journal = project.journal;
        readNewDecisions(database, journal);
        std::vector<Decision> decisions = choose(journal);
        for (int index = journal.size(); const Decision& decision : decisions)
            appendDecision(database, index++, decision);
        journal.addAll(std::move(decisions));
    });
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

void ProjectFile::saveViewState(const ViewState& before, const ViewState& after) const
{
    transact(m_path, Access::Write, [&](SQLite::Database& database) {
        for (const auto& [key, value] : before)
            if (!after.contains(key))
                Insert(database, "DELETE FROM view_state WHERE key = ? AND value = ?")(key, value);
        for (const auto& [key, value] : after)
            if (!before.contains(key) || before.at(key) != value)
                Insert(database, "INSERT OR REPLACE INTO view_state VALUES (?, ?)")(key, value);
    });
}

} // namespace lockstep
