#include "core/store/WorkMark.h"

#include "core/store/Connection.h"
#include "core/store/Records.h"

#include <unistd.h>

#include <random>

namespace lockstep {
namespace {

std::filesystem::path claimBeside(const std::filesystem::path& project, const std::string& key)
{
    return Claim::pathIn(std::filesystem::weakly_canonical(project).parent_path(), key);
}

void unmark(SQLite::Database& database, const std::string& identity)
{
    Insert(database, "DELETE FROM work WHERE identity = ?")(identity);
}

void unmark(SQLite::Database& database, const std::string& work, std::uint64_t seed)
{
    Insert(database, "DELETE FROM work WHERE what = ? AND seed = ?")(work, static_cast<std::int64_t>(seed));
}

} // namespace

WorkMark::~WorkMark()
{
    try {
        if (m_signOfLife)
            transact(m_project, Access::Write,
                     [this](SQLite::Database& database) { unmark(database, m_identity); });
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the work then counts as interrupted
    }
}

void WorkMark::start(const std::string& work, std::uint64_t seed, const Progress& progress)
{
    while (!m_signOfLife || !m_signOfLife->isHeld()) {
        m_identity = "work " + std::to_string(std::random_device()());
        m_signOfLife.emplace(claimBeside(m_project, m_identity));
    }
    transactPatiently(m_project, Access::Write, progress, [&](SQLite::Database& database) {
        unmark(database, m_identity);
        Insert(database, "INSERT OR REPLACE INTO work VALUES (?, ?, ?, ?, ?)")(
            work, static_cast<std::int64_t>(seed), timeNow(), getpid(), m_identity);
    });
}

bool WorkMark::claim(const std::string& key)
{
    const std::string name = std::filesystem::weakly_canonical(m_project).filename().string();
    return m_soleRight.emplace(claimBeside(m_project, name + "/" + key)).isHeld();
}

void forgetInterruptions(const std::filesystem::path& project)
{
    transact(project, Access::Write, [](SQLite::Database& database) {
        for (const Interruption& lost : readInterruptions(database))
            unmark(database, lost.work, lost.seed);
    });
}

void unmarkFinished(SQLite::Database& database, std::span<const std::shared_ptr<const Run>> runs,
                    bool endsAnalysis)
{
    for (const auto& run : runs)
        unmark(database, run->model, run->seed);
    if (endsAnalysis && !runs.empty())
        unmark(database, Interruption::analysis, 0);
}

std::vector<Interruption> readInterruptions(SQLite::Database& database)
{
    std::vector<Interruption> interruptions;
    forEachRow(database, "SELECT what, seed, started, identity FROM work ORDER BY started",
               [&](ResultRow row) {
                   Interruption work{row.text(), static_cast<std::uint64_t>(row.large()), row.time()};
                   if (!Claim::isTaken(claimBeside(database.getFilename(), row.text())))
                       interruptions.push_back(std::move(work));
               });
    return interruptions;
}

} // namespace lockstep
