#include "app/window/Actions.h"
#include "app/window/MainWindow.h"
#include "app/window/SearchBox.h"
#include "app/window/WelcomePage.h"
#include "app/window/dialogs/QuestionDialog.h"
#include "core/analysis/tables/Tables.h"
#include "core/sample/Marketplace.h"
#include "core/store/ProjectFile.h"
#include "tests/app/Driver.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"
#include "views/FigureView.h"
#include "views/figures/BipartiteFigure.h"
#include "views/figures/ComponentsFigure.h"
#include "views/figures/CurvesFigure.h"
#include "views/figures/ScatterFigure.h"

#include <QComboBox>
#include <QListView>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QRadioButton>
#include <QSettings>
#include <QSignalSpy>
#include <QTabBar>
#include <QTableView>

#include <format>
#include <set>

namespace window_test {

using namespace lockstep;

class WindowTest : public QObject {
    Q_OBJECT

    std::filesystem::path copyOfProject(const char* name)
    {
        std::filesystem::copy_file(m_scratch.path("log.lockstep"), m_scratch.path(name));
        return m_scratch.path(name);
    }

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        QCoreApplication::setOrganizationName("lockstep");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch.path().c_str());
        const Marketplace marketplace = generateMarketplace({.reviews = 3000});
        writeTable(reviewsTable(*marketplace.dataset.log), m_scratch.path("log.csv"));
        writeTable(sellerLabelsTable(marketplace.dataset), m_scratch.path("labels.csv"));
    }

    void aDroppedLogIsAnalysedWhileTheCurvesGrow()
    {
        Driver driver;
        QVERIFY(driver.find<WelcomePage>()->isVisible());
        std::set<std::size_t> lengths;
        connect(&driver.document(), &Document::runsChanged, &driver.window, [&] {
            driver.find<QTabBar>("workspaces")->setCurrentIndex(2); // here, so that no update is missed
            if (const auto* radius = driver.figure<CurvesFigure>("radius"))
                lengths.insert(radius->curves().lines[0].values.size());
        });
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(m_scratch.path("log.csv").c_str())});
        QDragEnterEvent enter(QPointF(9, 9), Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&driver.window, &enter);
        QApplication::sendEvent(&driver.window, &drop);
        QVERIFY(driver.settle());
        driver.named<QAbstractButton>("Import")->click();
        QVERIFY(driver.window.commands().stop().isEnabled());
        QVERIFY(driver.settle());

        QCOMPARE_GE(lengths.size(), 2U);
        driver.find<QTabBar>("workspaces")->setCurrentIndex(1);
        QVERIFY(driver.settle());
        VERIFY_CONTAINS(driver.visibleText(), "rank 1 of");
        QVERIFY(driver.figure<BipartiteFigure>("core") && driver.figure<ScatterFigure>("map"));
        VERIFY_CONTAINS(driver.figure<EmptyFigure>("auc")->reason(), "No labels yet");
        QVERIFY(ProjectFile(m_scratch.path("log.lockstep")).load().requireFindings().complete);
        QCOMPARE(driver.window.size(), QSize(1366, 720));
    }

    void selectingInOneViewSelectsInAll()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("select.lockstep")));
        const ReviewLog& log = driver.document().project().log();
        auto* queue = driver.find<QTableView>("queue");
        for (const char* clicked : {"core", "map"}) {
            const int node = driver.clickAnotherPart(clicked);
            QCOMPARE_GE(node, 0);
            QVERIFY(driver.settle());
            QVERIFY(driver.document().subject() == Subject(log.entityOf(node)));
            QCOMPARE(queue->currentIndex().data().toString().toStdString(), log.id(log.entityOf(node)));
            for (const char* view : {"core", "map"})
                QCOMPARE(driver.find<FigureView>(view)->presentation().selection.at(0), node);
        }

        driver.find<QTabBar>("lists")->setCurrentIndex(1);
        QVERIFY(driver.settle());
        const Ring& ring = driver.document().project().findings->rings.at(0);
        QCOMPARE(driver.figure<BipartiteFigure>("core")->graph().edges.size(), ring.reviews.size());
        QCOMPARE(driver.find<FigureView>("map")->presentation().selection.size(),
                 ring.members.size() + ring.distinct(log.seller).size());

        auto* reviews = driver.find<QTableView>("reviews");
        reviews->sortByColumn(2, Qt::AscendingOrder);
        reviews->setCurrentIndex(reviews->model()->index(0, 2));
        QTest::keyClick(reviews, Qt::Key_Return);
        QVERIFY(driver.document().subject() == Subject(Entity{Kind::Reviewer, ring.members[0].reviewer}));
    }

    void aComponentLeadsToItsCoreAndThatToACase()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("components.lockstep")));
        auto* workspaces = driver.find<QTabBar>("workspaces");
        workspaces->setCurrentIndex(2);
        auto* runs = driver.named<QListView>("Runs");
        runs->setCurrentIndex(runs->model()->index(3, 0));
        QVERIFY(QTest::qWaitFor([&] { return driver.find<FigureView>("components")->isVisible(); }));
        const auto& rows = driver.figure<ComponentsFigure>("components")->rows().rows;
        const auto ring =
            std::ranges::find_if(rows, [](const auto& row) { return row.summary.startsWith("Ring 1"); });
        QVERIFY(ring != rows.end());
        emit driver.find<FigureView>("components")->picked(ring->key);
        const auto* core = driver.figure<BipartiteFigure>("component core");
        QCOMPARE(core->caption().title, QString("Core of component %1").arg(ring->key));
        VERIFY_CONTAINS(core->caption().subtitle, "mostly ring 1");

        const int node = driver.clickAnotherPart("component core");
        QCOMPARE_GE(node, 0);
        QVERIFY(driver.document().subject() == Subject(driver.document().project().log().entityOf(node)));
        QCOMPARE(workspaces->currentIndex(), 1);
    }

    void explainedPatternsFollowTheRingsAndStaySelected()
    {
        Project project = ProjectFile(m_scratch.path("log.lockstep")).load();
        auto findings = std::make_shared<Findings>(*project.findings);
        findings->explained = {findings->rings.at(0)};
        findings->explained[0].explanation = clues::regulars;
        findings->explained[0].id = "G-000001";
        project.findings = findings;
        ProjectFile(m_scratch.path("explained.lockstep")).create(project);
        for (const bool isReopened : {false, true}) {
            Driver driver;
            QVERIFY(driver.open(m_scratch.path("explained.lockstep")));
            auto* queue = driver.find<QTableView>("queue");
            if (!isReopened) {
                driver.find<QTabBar>("lists")->setCurrentIndex(1);
                QVERIFY(driver.settle());
                QVERIFY(driver.press(Qt::Key_End));
            }
            QCOMPARE(queue->currentIndex().row(), countOf(findings->rings));
            QCOMPARE(queue->currentIndex().data(), "Pattern 1 · regulars");
            VERIFY_CONTAINS(driver.visibleText(), "not counted as a ring");
            VERIFY_CONTAINS(driver.figure<BipartiteFigure>("core")->caption().subtitle, "not a ring");
            driver.window.close();
        }
    }

    void aProjectReopensAsItWasWithoutComputing()
    {
        const auto path = copyOfProject("reopen.lockstep");
        Subject chosen;
        {
            Driver driver;
            QVERIFY(driver.open(path));
            const ReviewLog& log = driver.document().project().log();
            QTest::keyClicks(driver.find<SearchBox>(), QString::fromStdString(log.reviewerIds[17]).toLower());
            QTest::keyClick(driver.find<SearchBox>(), Qt::Key_Return);
            QVERIFY(driver.settle());
            chosen = driver.document().subject();
            QVERIFY(chosen == Subject(Entity{Kind::Reviewer, 17}));
            driver.find<QTabBar>("workspaces")->setCurrentIndex(2);
            driver.window.close();
        }
        Driver driver;
        const QSignalSpy stages(&driver.document().work(), &WorkerQueue::progressed);
        auto* recent = driver.find<QListView>("recent");
        QTest::mouseClick(recent->viewport(), Qt::LeftButton, {}, {20, 20});
        QVERIFY(driver.settle());
        QCOMPARE(driver.document().path(), path);
        QVERIFY(driver.document().subject() == chosen);
        QVERIFY(driver.find<FigureView>("radius")->isVisible());
        QCOMPARE(stages.size(), 1);
        VERIFY_CONTAINS(stages[0][0].toString(), "Opening");
    }

    void theSameLogLeadsToTheSameProject()
    {
        Driver driver;
        QVERIFY(driver.open(m_scratch.path("log.csv")));
        QCOMPARE(driver.document().path(), m_scratch.path("log.lockstep"));
        QCOMPARE(driver.document().project().runs.size(), 3U);

        driver.window.commands().openPath(m_scratch.path("log.csv"), {.columns = {{Role::Seller, "0"}}});
        QVERIFY(driver.settle());
        QCOMPARE(driver.document().path(), m_scratch.path("log-2.lockstep"));
        QVERIFY(!driver.document().project().log().hasSellers);
    }

    void tabReachesEveryPaneAndEachHasAName()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("keys.lockstep")));
        QStringList names;
        for (int press = 0; press < 45; ++press) {
            QTest::keyClick(driver.window.focusWidget(), Qt::Key_Tab);
            names.append(driver.window.focusWidget()->accessibleName());
        }
        for (const char* name : {"Workspace", "Search", "What to list", "Ranked list", "Reviews", "Map",
                                 "Colour by", "Timeline", "Status", "Note", "Abusive", "Correct the ring"})
            QVERIFY2(names.contains(name), qPrintable(name + (" is not among " + names.join(", "))));
        QVERIFY(!names.contains(""));
    }

    void noMenuGivesOneKeyToTwoItems()
    {
        Driver driver;
        QStringList clashes;
        for (const QMenu* menu : driver.window.findChildren<QMenu*>()) {
            std::set<QKeySequence> keys;
            for (const QAction* item : menu->actions())
                if (const auto key = QKeySequence::mnemonic(item->text());
                    !key.isEmpty() && !keys.insert(key).second)
                    clashes.append(item->text());
        }
        QCOMPARE(clashes.join(", "), "");
    }

    void stopKeepsTheFirstFindings()
    {
        // Long enough for the stop to come before the end.
        writeTable(reviewsTable(*generateMarketplace({.reviews = 40'000}).dataset.log),
                   m_scratch.path("stop.csv"));
        Driver driver;
        connect(&driver.document(), &Document::findingsChanged, &driver.window, [&] {
            if (driver.document().findingsIndex())
                driver.window.commands().stop().trigger();
        });
        QVERIFY(driver.open(m_scratch.path("stop.csv")));
        VERIFY_CONTAINS(driver.visibleText(), "the analysis was stopped");
        const Project saved = ProjectFile(m_scratch.path("stop.lockstep")).load();
        QVERIFY(!saved.requireFindings().complete && !saved.findings->rings.empty());
        QVERIFY(!driver.find<QMessageBox>());
    }

    void closingDuringWorkWaitsForTheSave()
    {
        std::filesystem::copy_file(m_scratch.path("log.csv"), m_scratch.path("quit.csv"));
        Driver driver;
        connect(&driver.document(), &Document::findingsChanged, &driver.window, [&] {
            if (driver.document().findingsIndex() && driver.document().work().isBusy())
                QVERIFY(!driver.window.close());
        });
        driver.window.commands().openPath(m_scratch.path("quit.csv"));
        QTRY_VERIFY_WITH_TIMEOUT(!driver.window.isVisible(), patience);
        QVERIFY(!ProjectFile(m_scratch.path("quit.lockstep")).load().requireFindings().rings.empty());
    }

    void resultsThatCannotBeSavedStayOnShow()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("replaced.lockstep")));
        QSignalSpy started(&driver.document(), &Document::findingsChanged);
        driver.window.commands().analyse().trigger();
        QVERIFY(started.wait(patience));
        ProjectFile(driver.document().path())
            .replace({std::make_shared<const Dataset>(generateMarketplace({.reviews = 100}).dataset)});
        QVERIFY(driver.settle());
        QVERIFY(driver.find<QMessageBox>());
        VERIFY_CONTAINS(driver.find<QMessageBox>()->text(), "Save a Copy");
        QCOMPARE(driver.document().project().findings->runs, (std::vector{4, 5, 6}));
    }

    void aRingIsRememberedByItsIdAndNotItsRank()
    {
        const Project project = ProjectFile(m_scratch.path("log.lockstep")).load();
        auto shifted = std::make_shared<Findings>(*project.findings);
        shifted->rings.insert(shifted->rings.begin(), Ring());
        const FindingsIndex before(project.dataset, project.findings);
        const FindingsIndex after(project.dataset, shifted);
        QVERIFY(subjectFromKey(keyOf(RingIndex{0}, before), after) == Subject(RingIndex{1}));
        QVERIFY(carriedOver(RingIndex{0}, before, after) == Subject(RingIndex{1}));
    }

    void labelsBringTheAucCurves()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("labels.lockstep")));
        driver.window.commands().importLabels({.labels = m_scratch.path("labels.csv")});
        QVERIFY(driver.settle());
        driver.find<QTabBar>("workspaces")->setCurrentIndex(2);
        QVERIFY(driver.figure<CurvesFigure>("auc"));
        QVERIFY(!ProjectFile(driver.document().path()).load().dataset->labels.sellers.empty());
    }

    void aBadFileGetsADialogAndChangesNothing()
    {
        Driver driver;
        const auto path = copyOfProject("kept.lockstep");
        QVERIFY(driver.open(path));
        const auto tooShort = m_scratch.write("<b>short.csv", "reviewer,product\na,x\n");
        const QStringList files = m_scratch.fileNames();
        QVERIFY(driver.open(tooShort));
        const auto* box = driver.find<QMessageBox>();
        QVERIFY(box);
        VERIFY_CONTAINS(box->text(), "<b>short.csv has only 1 review");
        QCOMPARE(box->textFormat(), Qt::PlainText);
        QCOMPARE(driver.document().path(), path);
        QCOMPARE(m_scratch.fileNames(), files);
    }

    void unclearColumnsAndDatesAreAskedFor()
    {
        std::string rows;
        for (int i = 0; i < 60; ++i)
            rows += std::format("item{},user{},0{}/0{}/2024\n", i % 7, i, 1 + i % 9, 1 + i % 5);
        Driver driver;
        QVERIFY(driver.open(m_scratch.write("bare.csv", rows)));
        QVERIFY(!driver.click("Import"));
        for (const auto& [column, role] :
             {std::pair{"Column 1", "Product"}, {"Column 2", "Reviewer"}, {"Column 3", "Date"}})
            driver.named<QComboBox>(column)->setCurrentText(role);
        QVERIFY(driver.click("Import"));

        auto* question = driver.find<QuestionDialog>();
        QVERIFY(question);
        question->findChild<QRadioButton*>()->click();
        question->accept();
        QVERIFY(driver.settle());
        QCOMPARE(driver.document().project().log().count(Kind::Reviewer), 60);
        QVERIFY(driver.click("See the findings"));
        QCOMPARE(driver.find<QTabBar>("lists")->tabText(0), "Products");
        VERIFY_CONTAINS(driver.visibleText(), "None of 7 products flagged");
    }

    void onASmallScreenTheMapGivesWay()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("small.lockstep")));
        QVERIFY(driver.find<FigureView>("map")->isVisible());
        driver.window.resize(1000, 640);
        QTRY_VERIFY(!driver.find<FigureView>("map")->isVisible());
        QTRY_COMPARE(driver.window.width(), 1000);
        QCOMPARE_GT(driver.find<FigureView>("core")->width(),
                    driver.named<QWidget>("More evidence")->width());
        QVERIFY(driver.find<QLineEdit>("note")->isVisible());
    }
};

const Suite<WindowTest> suite;

} // namespace window_test

#include "WindowTest.moc"
