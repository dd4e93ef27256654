#include "core/base/Files.h"

#include "core/base/Error.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <fcntl.h>
#include <fstream>
#include <sys/file.h>

#include <unistd.h>

namespace files_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

void replace(const fs::path& path, std::string_view contents)
{
    PendingFile file(path);
    std::ofstream(file.path()) << contents;
    file.commit();
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void aFileChangesOnlyOnCommit()
    {
        const Scratch scratch;
        const fs::path path = scratch.write("a.txt", "old");
        {
            const PendingFile abandoned(path);
            std::ofstream(abandoned.path()) << "half";
        }
        QCOMPARE(readFile(path), "old");
        QCOMPARE(scratch.fileNames(), QStringList{"a.txt"});

        replace(path, "new");
        QCOMPARE(readFile(path), "new");
        QCOMPARE(scratch.fileNames(), QStringList{"a.txt"});
    }

    void writesThroughALink()
    {
        const Scratch scratch;
        fs::create_symlink(scratch.write("target", "old"), scratch.path("link"));
        replace(scratch.path("link"), "new");
        QVERIFY(fs::is_symlink(scratch.path("link")));
        QCOMPARE(readFile(scratch.path("target")), "new");
    }

    void aPrivateFileStaysPrivate()
    {
        const Scratch scratch;
        const fs::path path = scratch.write("a.txt", "old");
        const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
        fs::permissions(path, ownerOnly);
        replace(path, "new");
        QCOMPARE(fs::status(path).permissions(), ownerOnly);
    }

    void aWriteProtectedFileStaysEvenForTheSuperuser()
    {
        const Scratch scratch;
        const fs::path path = scratch.write("a.txt", "old");
        fs::permissions(path, fs::perms::owner_read);
        VERIFY_CONTAINS(inputErrorOf([&] { replace(path, "new"); }), "is read-only");
        QCOMPARE(readFile(path), "old");
    }

    void ofTwoThatMakeOneFileTheSecondIsTold()
    {
        const Scratch scratch;
        PendingFile first(scratch.path("a.txt"));
        PendingFile second(scratch.path("a.txt"));
        first.write([](std::ostream& out) { out << "first"; });
        QVERIFY(first.commitIfAbsent());
        QVERIFY(!second.commitIfAbsent());
        QCOMPARE(readFile(scratch.path("a.txt")), "first");
    }

    /// On NFS and SMB, a lock of either kind would keep SQLite out.
    void aPendingFileItselfIsNotLocked()
    {
        const Scratch scratch;
        const PendingFile file(scratch.path("a.txt"));
        QVERIFY(!Claim::isTaken(file.path()));
        const int other = open(file.path().c_str(), O_RDWR);
        QCOMPARE(flock(other, LOCK_EX | LOCK_NB), 0);
        close(other);
    }

    void aClaimIsOnesAloneAndLeavesNothing()
    {
        const Scratch scratch;
        const fs::path path = Claim::pathIn(scratch.path(), "../any/text");
        {
            const Claim first(path);
            QVERIFY(first.isHeld() && !Claim(path).isHeld() && Claim::isTaken(path));
        }
        QVERIFY(!Claim::isTaken(path));
        QCOMPARE(scratch.fileNames(), QStringList());
    }

    void aFullDiskIsNamed()
    {
        const Scratch scratch;
        const PendingFile file(scratch.path("a.txt"));
        fs::remove(file.path());
        fs::create_symlink("/dev/full", file.path());
        QString message;
        try {
            file.write([](std::ostream& out) { out << std::string(100'000, 'x'); });
        } catch (const Error& error) {
            message = error.what();
        }
        VERIFY_CONTAINS(message, "a.txt could not be written: the disk is full.");
    }

    void saysWhyItCannotWrite()
    {
        const Scratch scratch;
        VERIFY_CONTAINS(inputErrorOf([&] { replace(scratch.path(), ""); }), "Give a file's name");
        VERIFY_CONTAINS(inputErrorOf([&] { replace(scratch.path("no/a.txt"), ""); }), "No such file");
        QCOMPARE(scratch.fileNames(), QStringList());
    }

    void saysWhyItCannotRead()
    {
        const Scratch scratch;
        const auto errorOn = [](const fs::path& path) {
            return inputErrorOf([&] { requireReadableFile(path); });
        };
        QCOMPARE(errorOn(scratch.write("a.txt", "")), "");
        VERIFY_CONTAINS(errorOn(scratch.path("b.txt")), "No such file");
        VERIFY_CONTAINS(errorOn(scratch.path()), "is a folder");
    }
};

const Suite<FilesTest> suite;

} // namespace files_test

#include "FilesTest.moc"
