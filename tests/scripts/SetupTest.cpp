#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QCryptographicHash>
#include <QProcess>
#include <QStandardPaths>
#include <QUrl>

namespace setup_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

const std::string program = "#!/bin/sh\necho stand-in\n";

std::string sha256Of(const std::string& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().toStdString();
}

/// A machine with no package manager on its PATH, and a folder that stands in for micromamba's release page.
class BareMachine {
public:
    BareMachine()
    {
        for (const char* tool :
             {"chmod", "curl", "dirname", "flock", "mkdir", "mv", "rm", "sha256sum", "touch", "uname"})
            fs::create_symlink(QStandardPaths::findExecutable(tool).toStdString(), m_tools.path(tool));
    }

    void publish(const std::string& ending, const std::string& contents) const
    {
        m_release.write("micromamba-linux-64" + ending, contents);
    }

    /// Runs a function of setup.sh as its callers do, and returns its exit status.
    int run(const QString& function)
    {
        QProcessEnvironment environment;
        environment.insert("PATH", m_tools.path().c_str());
        environment.insert("LOCKSTEP_CACHE", m_cache.path().c_str());
        environment.insert("LOCKSTEP_MICROMAMBA_RELEASE",
                           QUrl::fromLocalFile(m_release.path().c_str())
                               .toString(QUrl::FullyEncoded | QUrl::StripTrailingSlash));
        m_shell.setProcessEnvironment(environment);
        m_shell.start(QStandardPaths::findExecutable("bash"),
                      {"-euo", "pipefail", "-c",
                       "source \"$0\"; result=$(" + function + ") || exit; echo \"$result\"", SETUP_SCRIPT});
        return m_shell.waitForFinished(-1) ? m_shell.exitCode() : -1;
    }

    std::string output() { return m_shell.readAllStandardOutput().trimmed().toStdString(); }
    QString messages() { return m_shell.readAllStandardError(); }
    fs::path installed() const { return m_cache.path("bin/micromamba"); }

private:
    Scratch m_tools;
    Scratch m_release;
    Scratch m_cache;
    QProcess m_shell;
};

} // namespace

class SetupTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("curl").isEmpty())
            QSKIP("curl is not installed");
        if (QSysInfo::currentCpuArchitecture() != "x86_64")
            QSKIP("micromamba is fetched for x86-64 only");
    }

    void installsMicromambaOnceWhenItsChecksumMatches()
    {
        BareMachine machine;
        machine.publish("", program);
        machine.publish(".sha256", sha256Of(program) + "\n");
        QCOMPARE(machine.run("package_manager"), 0);
        QVERIFY(fs::equivalent(machine.output(), machine.installed()));
        QCOMPARE(readFile(machine.installed()), program);
        QVERIFY(QFileInfo(machine.installed()).isExecutable());

        machine.publish("", "another");
        QCOMPARE(machine.run("package_manager"), 0);
        QCOMPARE(readFile(machine.installed()), program);
    }

    void theProgramIsLeftThePathToTheDriver()
    {
        BareMachine machine;
        QCOMPARE(
            machine.run("environment() { echo /tools; }; export LD_LIBRARY_PATH=/driver LOCKSTEP_CUDA=OFF; "
                        "use_toolchain; echo \"$LD_LIBRARY_PATH\""),
            0);
        QCOMPARE(machine.output(), "/driver");
    }

    void refusesWithAdviceAndLeavesNothing_data()
    {
        QTest::addColumn<bool>("hasProgram");
        QTest::addColumn<QString>("checksum");
        QTest::addColumn<QString>("cause");
        QTest::newRow("wrong checksum")
            << true << sha256Of("another").c_str() << "does not match its checksum";
        QTest::newRow("blank checksum") << true << "\n" << "does not match its checksum";
        QTest::newRow("no checksum") << true << "" << "could not download";
        QTest::newRow("no program") << false << sha256Of(program).c_str() << "could not download";
    }

    void refusesWithAdviceAndLeavesNothing()
    {
        QFETCH(bool, hasProgram);
        QFETCH(QString, checksum);
        QFETCH(QString, cause);
        BareMachine machine;
        if (hasProgram)
            machine.publish("", program);
        if (!checksum.isEmpty())
            machine.publish(".sha256", checksum.toStdString());

        QCOMPARE(machine.run("environment environment"), 1);
        const QString messages = machine.messages();
        VERIFY_CONTAINS(messages, cause);
        VERIFY_CONTAINS(messages, "Install micromamba");
        QVERIFY(fs::is_empty(machine.installed().parent_path()));
    }
};

const Suite<SetupTest> suite;

} // namespace setup_test

#include "SetupTest.moc"
