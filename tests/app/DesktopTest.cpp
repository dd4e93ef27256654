#include "app/window/Preferences.h"
#include "app/window/help/Manual.h"
#include "core/analysis/tables/Tables.h"
#include "core/base/Parallel.h"
#include "core/sample/Marketplace.h"
#include "gpu/Cuda.h"
#include "tests/app/Driver.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QPushButton>
#include <QSettings>
#include <QStatusBar>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTranslator>
#include <QTreeWidget>

namespace desktop_test {

using namespace lockstep;

namespace {

/// Translates all of the window's words, by marking them.
class Marker : public QTranslator {
public:
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* text, const char* /*comment*/,
                      int /*count*/) const override
    {
        return QByteArrayView(context).startsWith("lockstep::") ? "¡" + QString(text) : QString();
    }
};

QString textOf(const QTreeWidget& list)
{
    QString text;
    for (int row = 0; row < list.topLevelItemCount(); ++row)
        text += list.topLevelItem(row)->text(0).trimmed() + ": " + list.topLevelItem(row)->text(1) + '\n';
    return text;
}

} // namespace

/// Preferences, recent files, help and translation.
class DesktopTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        QCoreApplication::setOrganizationName("lockstep");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch.path().c_str());
        writeTable(reviewsTable(*generateMarketplace({.reviews = 300}).dataset.log),
                   m_scratch.path("a&b.csv"));
    }

    void preferencesTakeEffectAndLast()
    {
        {
            Driver driver;
            QVERIFY(driver.choose("Preferences…"));
            driver.named<QComboBox>("Theme")->setCurrentText("Dark");
            QVERIFY(Theme::current().isDark);
            driver.named<QComboBox>("Train on")->setCurrentText("The CPU");
            QCOMPARE(driver.document().options().device, "cpu");
            driver.named<QComboBox>("Threads")->setCurrentText("1");
            QCOMPARE(threadCount(), 1);
            VERIFY_CONTAINS(driver.visibleText(), "CPU, 1 thread\n");
            driver.named<QLineEdit>("Your name")->selectAll();
            QTest::keyClicks(driver.named<QLineEdit>("Your name"), "night shift");
        }
        QCOMPARE(analystName(), "night shift");
        QCOMPARE(preferredDevice(), "cpu");
        QCOMPARE(preferredThreads(), 1);
        setThreadCount(0);
        setPreferredTheme("light");
        const Driver next;
        QVERIFY(!Theme::current().isDark);
    }

    void aMissingGpuIsNotSaved()
    {
        if (probeCuda().isUsable())
            QSKIP("there is a GPU");
        Driver driver;
        QVERIFY(driver.choose("Preferences…"));
        driver.named<QComboBox>("Train on")->setCurrentText("The GPU only");
        VERIFY_CONTAINS(driver.visibleText(), "CUDA cannot be used");
        QCOMPARE(driver.named<QComboBox>("Train on")->currentData(), "auto");
        QCOMPARE_NE(preferredDevice(), "cuda");
    }

    void aProjectsMessageGoesWithIt()
    {
        Driver driver;
        QVERIFY(driver.open(m_scratch.path("a&b.csv")));
        driver.window.statusBar()->showMessage("News of this project");
        QVERIFY(driver.choose("Close Project"));
        QCOMPARE(driver.window.statusBar()->currentMessage(), "");
    }

    void aRecentProjectOpensFromTheMenu()
    {
        Driver driver;
        QVERIFY(driver.open(m_scratch.path("a&b.csv")));
        QVERIFY(driver.choose("Close Project"));
        const QList<QMenu*> menus = driver.window.findChildren<QMenu*>();
        QMenu* recent = *std::ranges::find(menus, "Open Rece&nt", &QMenu::title);
        emit recent->aboutToShow();
        VERIFY_CONTAINS(recent->actions().front()->iconText(), "a&b.lockstep");
        recent->actions().front()->trigger();
        QVERIFY(driver.settle());
        QCOMPARE(driver.document().path(), m_scratch.path("a&b.lockstep"));
        QVERIFY(driver.choose("Clear This List"));
        QVERIFY(recentProjects().empty());
    }

    void theManualOpensAndItsLinksAreFollowed()
    {
        Driver driver;
        QVERIFY(driver.choose("Manual"));
        const auto* page = driver.named<QTextBrowser>("Page");
        VERIFY_CONTAINS(page->toPlainText(), "no network connection");
        driver.find<Manual>()->follow(QUrl("docs/methods.md"));
        driver.find<Manual>()->follow(QUrl("logs.md#next-weeks-file"));
        QCOMPARE(driver.named<QListWidget>("Pages")->currentItem()->text(), "Importing a log");
        QCOMPARE(page->textCursor().block().text(), "Next week's file");
        QVERIFY(page->viewport()->rect().contains(page->cursorRect().center()));
    }

    void theShortcutsAreListed()
    {
        Driver driver;
        QVERIFY(driver.choose("Keyboard Shortcuts"));
        const QString keys = textOf(*driver.named<QTreeWidget>("Keyboard shortcuts"));
        for (const char* line : {"Analyse: F5\n", "Preferences: Ctrl+,\n", "Learn from Verdicts: Ctrl+R\n"})
            VERIFY_CONTAINS(keys, line);
    }

    void diagnosticsAreCopied()
    {
        Driver driver;
        QVERIFY(driver.choose("About Lockstep"));
        const auto buttons = QApplication::activeModalWidget()->findChildren<QPushButton*>();
        (*std::ranges::find(buttons, "&Copy Diagnostics", &QPushButton::text))->click();
        for (const char* part : {qVersion(), "CPU, ", "GPU: "})
            VERIFY_CONTAINS(QApplication::clipboard()->text(), part);
    }

    void aProjectsViewOutlivesAChangeOfLanguage()
    {
        Marker marker;
        {
            Driver driver;
            QVERIFY(driver.open(m_scratch.path("a&b.csv")));
            driver.find<QTabBar>("workspaces")->setCurrentIndex(1);
            driver.named<QComboBox>("Order")->setCurrentText("Busiest");
            driver.find<QTabBar>("workspaces")->setCurrentIndex(2);
            driver.document().close();
        }
        QCoreApplication::installTranslator(&marker);
        Driver driver;
        QVERIFY(driver.open(m_scratch.path("a&b.lockstep")));
        auto* tabs = driver.find<QTabBar>("workspaces");
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "¡Models");
        tabs->setCurrentIndex(1);
        QCOMPARE(driver.named<QComboBox>("¡Order")->currentText(), "¡Busiest");
        for (const QAction* menu : driver.window.menuBar()->actions())
            for (const QAction* action : menu->menu()->actions())
                QVERIFY2(action->isSeparator() || action->text().startsWith("¡"), qPrintable(action->text()));
    }
};

const Suite<DesktopTest> suite;

} // namespace desktop_test

#include "DesktopTest.moc"
