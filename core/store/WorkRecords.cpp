#include "core/store/Records.h"

#include "core/base/Text.h"

#include <unistd.h>

#include <format>
#include <fstream>

namespace lockstep {
namespace {

std::string firstLineOf(const std::string& path)
{
    std::string line;
    std::getline(std::ifstream(path), line);
    return line;
}

/// Follows from this boot and the start of the process, since its number gets used again. It is a hash, since
/// a project gets mailed around.
std::string identityOf(int process)
{
    constexpr std::size_t startTime = 20; // in proc_pid_stat(5), counted from the program's name
    const std::string status = firstLineOf(std::format("/proc/{}/stat", process));
    const std::vector<std::string> fields = split(status.substr(status.rfind(')') + 1), ' ');
    return std::to_string(std::hash<std::string>()(firstLineOf("/proc/sys/kernel/random/boot_id") +
                                                   (fields.size() > startTime ? fields[startTime] : "")));
}

} // namespace

void markWork(SQLite::Database& database, const std::string& work, std::uint64_t seed)
{
    unmarkWork(database);
    const auto stored = static_cast<std::int64_t>(seed);
    Insert(database, "INSERT OR REPLACE INTO work VALUES (?, ?, ?, ?, ?)")(work, stored, timeNow(), getpid(),
                                                                           identityOf(getpid()));
}

void unmarkWork(SQLite::Database& database)
{
    Insert(database, "DELETE FROM work WHERE process = ? AND identity = ?")(getpid(), identityOf(getpid()));
}

std::vector<Interruption> readInterruptions(SQLite::Database& database)
{
    std::vector<Interruption> interruptions;
    forEachRow(database, "SELECT what, seed, started, process, identity FROM work ORDER BY started",
               [&](ResultRow row) {
                   Interruption work{row.text(), static_cast<std::uint64_t>(row.large()), row.time()};
                   if (const int process = row.whole(); row.text() != identityOf(process))
                       interruptions.push_back(std::move(work));
               });
    return interruptions;
}

} // namespace lockstep
