// Every change to a project, with each of its writes in turn failing, or killing the process that makes it.

#include "Saved.h"
#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/project/Reindex.h"
#include "core/store/WorkMark.h"
#include "tests/support/Suite.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <format>
#include <future>

namespace durability_test {

using namespace lockstep;

namespace {

enum class Fault : std::uint8_t { FullOnce, FullFromThen, Kill, KillHalfWay };

/// Stands in for the calls by which SQLite changes files.
class FaultyDisk {
public:
    FaultyDisk(Fault fault, int place)
    {
        s_fault = fault;
        s_countdown = place;
        sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
        for (const char* name : {"pwrite", "pwrite64"})
            system->xSetSystemCall(system, name, reinterpret_cast<sqlite3_syscall_ptr>(write));
        system->xSetSystemCall(system, "unlink", reinterpret_cast<sqlite3_syscall_ptr>(remove));
    }
    ~FaultyDisk()
    {
        sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
        system->xSetSystemCall(system, nullptr, nullptr);
    }
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;

    static bool hasStruck() { return s_countdown < 0; }

private:
    static bool strikes()
    {
        --s_countdown;
        if (s_countdown >= 0 || (s_countdown < -1 && s_fault == Fault::FullOnce))
            return false;
        if (s_fault == Fault::Kill || s_fault == Fault::KillHalfWay)
            static_cast<void>(raise(SIGKILL));
        errno = ENOSPC;
        return true;
    }
    static ssize_t write(int file, const void* bytes, size_t count, off_t offset)
    {
        if (s_countdown == 0 && s_fault == Fault::KillHalfWay && pwrite(file, bytes, count / 2, offset) < 0)
            return -1;
        return strikes() ? -1 : pwrite(file, bytes, count, offset);
    }
    static int remove(const char* path) { return s_fault >= Fault::Kill && strikes() ? -1 : unlink(path); }

    static inline Fault s_fault = Fault::FullOnce; // NOLINT(readability-identifier-naming)
    static inline int s_countdown = 0;             // NOLINT(readability-identifier-naming)
};

/// Whether the child was killed before the work was done.
bool diesDuring(const std::function<void()>& work)
{
    const pid_t child = fork();
    if (child == 0) {
        work();
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

Project withAnalysis(Project project)
{
    project.runs.push_back(shared(fullRun(3)));
    project.findings = shared(fullFindings({3}));
    return project;
}

Project withMoreReviews(Project project)
{
    const ReviewLog& log = project.log();
    ReviewLogBuilder builder({"verified", "ip/port"}, 2);
    builder.add(log);
    builder.add({"new", "r", "a", 1, 300'000, "", "", std::array<std::string_view, 2>{}});
    Dataset dataset = withLog(*project.dataset, builder.finish(log.scale));
    dataset.source.appended.push_back(
        {.name = "more.csv", .rowsKept = 1, .decisionsBefore = project.journal.size()});
    ++dataset.source.revision;
    for (auto& run : project.runs)
        run = shared(reindexed(*run, log, *dataset.log));
    project.findings = nullptr;
    project.dataset = shared(std::move(dataset));
    return project;
}

Project withVerdict(Project project)
{
    project.journal.add(verdictBy("second desk"));
    return project;
}

struct Edit {
    Project after;
    std::function<void(const ProjectFile&, const Project& before, const Project& after)> save;
};

Edit editNamed(const QString& name)
{
    const auto saveChanges = [](const ProjectFile& file, const Project& before, const Project& after) {
        file.saveChanges(before, after);
    };
    if (name == "import")
        return {withMoreReviews(fullProject()),
                [](const ProjectFile& file, const Project&, const Project& after) { file.replace(after); }};
    if (name == "verdict")
        return {withVerdict(fullProject()),
                [](const ProjectFile& file, const Project& before, const Project&) {
                    file.record(before, verdictBy("second desk"));
                }};
    return {(name == "append" ? withMoreReviews : withAnalysis)(fullProject()), saveChanges};
}

} // namespace

class DurabilityTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeIsWholeOrNotThere_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("fault");
        for (const char* name : {"import", "append", "analysis", "verdict"})
            for (int fault = 0;
                 const char* kind : {"one write fails", "the disk fills", "killed", "killed within a write"})
                QTest::addRow("%s, %s", name, kind) << name << fault++;
    }

    void aChangeIsWholeOrNotThere()
    {
        QFETCH(const QString, name);
        QFETCH(const int, fault);
        const Saved saved;
        const Edit edit = editNamed(name);
        const auto save = [&](int place) {
            const FaultyDisk disk(static_cast<Fault>(fault), place);
            edit.save(saved.file, saved.project, edit.after);
        };
        int place = 0;
        for (bool hasFailed = true; hasFailed; ++place) {
            if (static_cast<Fault>(fault) >= Fault::Kill) {
                hasFailed = diesDuring([&] { save(place); });
            } else {
                try {
                    save(place);
                    hasFailed = false;
                    QVERIFY(!FaultyDisk::hasStruck());
                } catch (const Error& error) {
                    VERIFY_CONTAINS(error.what(), "the disk is full");
                }
            }
            QCOMPARE(differenceOf(saved.file.load(), hasFailed ? saved.project : edit.after), "");
        }
        QCOMPARE_GT(place, 10);
        const PendingFile nextWriter(saved.scratch.path("next")); // which clears up after the killed
        QCOMPARE(saved.scratch.fileNames().size(),
                 name == "import" ? 4 : 3); // with its own two, and a backup
    }

    void workIsInterruptedOnlyOnceItsProcessIsGone()
    {
        const Saved saved;
        {
            WorkMark living(saved.file.path());
            living.start("cp", 1);
            QVERIFY(diesDuring([&] {
                WorkMark mark(saved.file.path());
                mark.start("oc-gcn", 7);
                static_cast<void>(raise(SIGKILL));
            }));
            saved.edit(std::format("UPDATE work SET process = {} WHERE seed = 7", getppid())); // used again
            const std::vector<Interruption> lost = saved.file.load().interruptions;
            QCOMPARE(lost.size(), 1U);
            QCOMPARE(std::pair(lost[0].work, lost[0].seed),
                     (std::pair<std::string, std::uint64_t>("oc-gcn", 7)));
        }
        QVERIFY(diesDuring([&] {
            WorkMark again(saved.file.path());
            again.start("oc-gcn", 7);
            again.start(Interruption::analysis, 0);
            saved.file.saveChanges(saved.project, withAnalysis(saved.project));
            static_cast<void>(raise(SIGKILL));
        }));
        QCOMPARE(saved.open().execAndGet("SELECT count(*) FROM work").getInt(), 0);
    }

    void aWriterWaitsForAnother()
    {
        const Saved saved;
        SQLite::Database other = saved.open();
        other.exec("BEGIN IMMEDIATE");
        auto verdict = std::async(std::launch::async,
                                  [&] { return saved.file.record(saved.project, verdictBy("second desk")); });
        QCOMPARE(verdict.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
        QCOMPARE(differenceOf(saved.file.load(), saved.project), "");
        // Reading it here must not have released the lock that keeps other processes out.
        QVERIFY(diesDuring([&] {
            flock lock{.l_type = F_WRLCK};
            if (fcntl(open(saved.file.path().c_str(), O_RDWR), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK)
                static_cast<void>(raise(SIGKILL));
        }));
        other.exec("COMMIT");
        QCOMPARE(verdict.get().size(), saved.project.journal.size() + 1);
    }

    void anAppendKeepsWhatOthersDidMeanwhileOrIsRefused()
    {
        const Saved saved;
        saved.file.record(saved.project, verdictBy("second desk"));
        saved.file.saveChanges(saved.project, withMoreReviews(saved.project));
        QCOMPARE(differenceOf(saved.file.load(), withMoreReviews(withVerdict(saved.project))), "");
        QVERIFY_THROWS_EXCEPTION(Error, saved.file.saveChanges(saved.project, withAnalysis(saved.project)));

        const Saved trained(withAnalysis(fullProject()));
        QVERIFY_THROWS_EXCEPTION(Error,
                                 trained.file.saveChanges(saved.project, withMoreReviews(saved.project)));
        QCOMPARE(differenceOf(trained.file.load(), trained.project), "");

        const Saved relabelled;
        relabelled.edit("UPDATE labels SET abusive = 1 - abusive");
        QVERIFY_THROWS_EXCEPTION(Error,
                                 relabelled.file.saveChanges(saved.project, withMoreReviews(saved.project)));
    }

    void anAppendLeavesTheUsersOwnTables()
    {
        const Saved saved;
        saved.edit(
            "CREATE TABLE remarks (run REFERENCES runs ON DELETE CASCADE); INSERT INTO remarks VALUES (1)");
        saved.file.saveChanges(saved.project, withMoreReviews(saved.project));
        QCOMPARE(saved.open().execAndGet("SELECT count(*) FROM remarks").getInt(), 1);
    }
};

const Suite<DurabilityTest> suite;

} // namespace durability_test

#include "DurabilityTest.moc"
