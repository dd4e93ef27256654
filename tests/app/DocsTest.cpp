#include "Commands.h"
#include "app/cli/Reference.h"
#include "app/cli/Syntax.h"
#include "app/window/help/Manual.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QProcess>

namespace docs_test {

using namespace lockstep;

namespace {

QString pageText(const QString& page)
{
    return textOf(qPrintable(QDir(SOURCE_FOLDER).filePath(page)));
}

QStringList matchesOf(const char* pattern, const QString& text)
{
    QStringList found;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found.append(match.captured(1));
    return found;
}

QStringList commandsIn(const QString& page)
{
    QString script = matchesOf("^```sh\n((?:.*\n)*?)```", pageText(page)).join("");
    return matchesOf("^(.+?)(?: +#.*)?$", script.remove("\\\n"));
}

/// What bash offers after these words, the last of which is unfinished.
QStringList completionsOf(const QStringList& words)
{
    QProcess bash;
    bash.start("bash",
               QStringList{
                   "-c",
                   QString::fromStdString(referenceAs("bash")) +
                       R"(COMP_WORDS=("$@"); _lockstep "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}")",
                   "bash", "lockstep"} +
                   words);
    bash.waitForFinished();
    return QString(bash.readAllStandardOutput()).trimmed().split(' ');
}

} // namespace

/// The manual, against the program.
class DocsTest : public QObject {
    Q_OBJECT

    Scratch m_inputs;

private slots:
    /// Makes the files that the pages take to be the reader's own.
    void initTestCase()
    {
        std::filesystem::current_path(m_inputs.path());
        qputenv("XDG_DATA_HOME", m_inputs.path("data").c_str());
        QCOMPARE(run("generate --reviews 4000 -o reviews.csv --labels known-sellers.csv").status, 0);
        m_inputs.write("next-week.csv",
                       "reviewer,product,seller,rating,date\nR-17,P-204,S-12,5,2025-05-03\n");
    }

    void commandsRun_data()
    {
        QTest::addColumn<QString>("page");
        QTest::newRow("README.md") << "README.md";
        for (const QString& name : QDir(SOURCE_FOLDER "/docs").entryList({"*.md"}))
            QTest::newRow(qPrintable(name)) << "docs/" + name;
    }

    /// Those that build, install or measure take too long, and must only exist.
    void commandsRun()
    {
        QFETCH(const QString, page);
        const Scratch folder;
        for (const char* name : {"reviews.csv", "known-sellers.csv", "next-week.csv"})
            std::filesystem::copy_file(m_inputs.path(name), folder.path(name));
        std::filesystem::current_path(folder.path());
        for (const QString& line : commandsIn(page)) {
            QStringList words = QProcess::splitCommand(line);
            if (const QString program = words.takeFirst();
                program == "lockstep" || program == "scripts/run") {
                const Result result = run(words.join(' '));
                const bool reachedTheWindow = words.size() == 1 && result.messages.contains("no display");
                QVERIFY2(result.status == 0 || reachedTheWindow, qPrintable(line + '\n' + result.messages));
            } else if (program == "mkdir") {
                QVERIFY(QDir().mkdir(words.value(0)));
            } else if (program != "tar" && program != "conda") {
                QVERIFY2(QFileInfo(QDir(SOURCE_FOLDER), program).isExecutable(), qPrintable(line));
            }
        }
        std::filesystem::current_path(m_inputs.path());
    }

    void linksLeadSomewhere_data() { commandsRun_data(); }

    void linksLeadSomewhere()
    {
        QFETCH(const QString, page);
        QVERIFY(page == "README.md" || pageText("README.md").contains("](" + page + ')'));
        for (const QString& link : matchesOf(R"(\]\(([^) ]+)\))", pageText(page))) {
            const QUrl target = QUrl(page).resolved(link);
            QVERIFY2(QFileInfo::exists(":/manual/" + target.path()), qPrintable(link));
            QStringList anchors = matchesOf("^#+ (.+)$", target.hasFragment() ? pageText(target.path()) : "");
            std::ranges::transform(anchors, anchors.begin(), anchorOf);
            QVERIFY2(!target.hasFragment() || anchors.contains(target.fragment()), qPrintable(link));
        }
    }

    void theReferenceIsTheProgramsOwn()
    {
        QVERIFY2(run("reference markdown").out == pageText("docs/reference.md"),
                 "Run `scripts/run reference markdown > docs/reference.md`.");
        QCOMPARE_GT(commandsIn("docs/reference.md").size(), std::ssize(commandLineSyntax().commands));
    }

    void everyHelpHasAnExample()
    {
        for (const CommandSyntax& command : commandLineSyntax().commands) {
            const QString name = QString::fromStdString(command.name);
            VERIFY_CONTAINS(run(name + " --help").out, "EXAMPLES:\n  lockstep " + name);
        }
    }

    void bashCompletesCommandsOptionsChoicesAndFiles()
    {
        QCOMPARE(completionsOf({"an"}), QStringList{"analyze"});
        QCOMPARE(completionsOf({"train", "p", "--mo"}), QStringList{"--model"});
        QCOMPARE(completionsOf({"train", "p", "--model", "oc-g"}), (QStringList{"oc-gcn", "oc-gat"}));
        QCOMPARE(completionsOf({"figure", "p", "hea"}), QStringList{"heatmap"});
        QCOMPARE(completionsOf({"analyze", "--labels", "kno"}), QStringList{"known-sellers.csv"});
    }
};

const Suite<DocsTest> suite;

} // namespace docs_test

#include "DocsTest.moc"
