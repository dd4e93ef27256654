#include "core/base/Files.h"

#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <fstream>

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
