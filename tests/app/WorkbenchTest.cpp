// An analyst's work, done in the real window with the mouse and the keys.

#include "app/window/Actions.h"
#include "app/window/Preferences.h"
#include "app/window/dialogs/HistoryDialog.h"
#include "app/window/dialogs/RankChangesDialog.h"
#include "app/window/dialogs/ReportDialog.h"
#include "core/analysis/tables/Tables.h"
#include "core/base/Text.h"
#include "core/sample/Marketplace.h"
#include "core/session/Decisions.h"
#include "core/store/ProjectFile.h"
#include "tests/app/Driver.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"
#include "views/figures/BipartiteFigure.h"
#include "views/figures/TimelineFigure.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QSpinBox>
#include <QTableView>
#include <QTreeWidget>

namespace workbench_test {

using namespace lockstep;

namespace {

const FindingsIndex& findingsIndexOf(Driver& driver)
{
    return *driver.document().findingsIndex();
}

Entity entityIn(Driver& driver)
{
    return std::get<Entity>(driver.document().subject());
}

/// The main ring of whatever is selected.
const Ring& ringIn(Driver& driver)
{
    return ringOf(findingsIndexOf(driver), driver.document().subject())
        .value_or(RingIndex{})
        .in(findingsIndexOf(driver).values());
}

int rowsOf(Driver& driver, const char* table)
{
    return driver.find<QTableView>(table)->model()->rowCount();
}

std::vector<QPoint> around(QRect box)
{
    box.adjust(-3, -3, 3, 3);
    return {box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft(), box.topLeft()};
}

/// Drags over the first accounts of the core.
bool markAccounts(Driver& driver, int count)
{
    std::vector<int> keys;
    for (const Bipartite::Node& node :
         std::span(driver.figure<BipartiteFigure>("core")->graph().bottom.nodes).first(count))
        keys.push_back(node.key);
    const QRect box = driver.boundsOf("core", keys);
    return driver.drag("core", {box.topLeft(), box.bottomRight()});
}

bool paste(Driver& driver, const std::vector<std::string>& ids)
{
    QApplication::clipboard()->setText(QString::fromStdString(join(ids, "\r\n")));
    return driver.press(Qt::Key_V, Qt::ControlModifier);
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

    std::filesystem::path copyOfProject(const char* name)
    {
        std::filesystem::copy_file(m_scratch.path("analysed.lockstep"), m_scratch.path(name));
        return m_scratch.path(name);
    }

    void lassoAndComeBack(Driver& driver)
    {
        const Subject start = driver.document().subject();
        const std::vector<int> ring =
            nodesOf(RingIndex{0}, findingsIndexOf(driver).log(), &findingsIndexOf(driver));
        QVERIFY(driver.click("Lasso"));
        const auto accounts = std::span(ring).last(findingsIndexOf(driver).values().rings[0].members.size());
        QVERIFY(driver.drag("map", around(driver.boundsOf("map", accounts))));
        const auto* lassoed = std::get_if<ShortlistPointer>(&driver.document().subject());
        QVERIFY(lassoed && std::ranges::binary_search((*lassoed)->nodes, ring.back()));
        QCOMPARE(rowsOf(driver, "queue"),
                 countOf((*lassoed)->entities(findingsIndexOf(driver).log(), Kind::Reviewer)));
        QVERIFY(driver.click("List all again"));
        QVERIFY(driver.press(Qt::Key_Left, Qt::AltModifier));
        QVERIFY(driver.document().subject() == start);
    }

    void brushTheBusiestDays(Driver& driver)
    {
        const auto& bars = driver.figure<TimelineFigure>("timeline")->timeline().bars;
        const auto busiest = std::ranges::max_element(bars, {}, &Timeline::Bar::marked);
        const int day = busiest->firstDay;
        const QRect box = driver.boundsOf("timeline", std::vector{static_cast<int>(busiest - bars.begin())});
        const int reviews = rowsOf(driver, "reviews");
        const std::size_t edges = driver.figure<BipartiteFigure>("core")->graph().edges.size();
        QVERIFY(driver.drag("timeline", {box.center() - QPoint(8, 0), box.center() + QPoint(8, 0)}));
        const Period brushed = driver.document().selection().period().value_or(Period{});
        QVERIFY(brushed.firstDay <= day && day <= brushed.lastDay);
        QCOMPARE_LT(rowsOf(driver, "reviews"), reviews);
        QCOMPARE_LT(driver.figure<BipartiteFigure>("core")->graph().edges.size(), edges);
        QVERIFY(driver.press(Qt::Key_Escape));
        QCOMPARE(rowsOf(driver, "reviews"), reviews);
    }

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        QCoreApplication::setOrganizationName("lockstep");
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch.path().c_str());
        setAnalystName("day shift");
        writeTable(reviewsTable(*generateMarketplace({.reviews = 4000}).dataset.log),
                   m_scratch.path("log.csv"));
    }

    void fromAFlagToAReportAndBackTheNextDay()
    {
        const QString note = "Paid <b>$5</b> | 店 & магазин";
        Entity seller;
        int removed = 0;
        std::vector<Ring> rings;
        std::vector<float> scores;
        {
            Driver driver;
            QVERIFY(driver.open(m_scratch.path("log.csv")));
            std::filesystem::copy_file(driver.document().path(), m_scratch.path("analysed.lockstep"));
            QVERIFY(driver.press(Qt::Key_J) && driver.press(Qt::Key_K));
            seller = entityIn(driver);
            QCOMPARE(findingsIndexOf(driver).rank(seller), 1);
            lassoAndComeBack(driver);
            brushTheBusiestDays(driver);

            const Ring whole = ringIn(driver);
            const int node = driver.figure<BipartiteFigure>("core")->graph().bottom.nodes.back().key;
            removed = findingsIndexOf(driver).log().entityOf(node).index;
            QTest::mouseClick(driver.find<FigureView>("core"), Qt::LeftButton, Qt::ControlModifier,
                              driver.boundsOf("core", std::vector{node}).center());
            QVERIFY(driver.press(Qt::Key_Delete));
            QCOMPARE(ringIn(driver).id, whole.id);
            QCOMPARE(ringIn(driver).members.size(), whole.members.size() - 1);

            QVERIFY(driver.press(Qt::Key_N));
            driver.find<QLineEdit>("note")->insert(note);
            QVERIFY(driver.press(Qt::Key_Return) && driver.press(Qt::Key_A));
            QCOMPARE(findingsIndexOf(driver).status(seller), Status::Abusive);
            QVERIFY(driver.press(Qt::Key_Z, Qt::ControlModifier));
            QCOMPARE(findingsIndexOf(driver).status(seller), Status::Open);
            QVERIFY(driver.press(Qt::Key_Z, Qt::ControlModifier));
            QVERIFY(ringIn(driver) == whole);
            for (int again = 0; again < 2; ++again)
                QVERIFY(driver.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier));

            QVERIFY(driver.press(Qt::Key_P, Qt::ControlModifier,
                                 {[](QDialog& dialog) {
                                      dialog.findChildren<QComboBox*>().at(1)->setCurrentIndex(1);
                                      dialog.accept();
                                  },
                                  Driver::savingAs(m_scratch.path("case"))}));
            QVERIFY(driver.press(Qt::Key_R, Qt::ControlModifier));
            QVERIFY(driver.find<RankChangesDialog>());
            rings = findingsIndexOf(driver).values().rings;
            scores = findingsIndexOf(driver).values().rankings.sellers.score;
            QVERIFY(scores != driver.document().project().findings->rankings.sellers.score);
            driver.find<RankChangesDialog>()->close();
            QVERIFY(driver.choose("Quit") && !driver.window.isVisible());
        }
        const QString report = QString::fromStdString(readFile(m_scratch.path("case.html")));
        for (const QString& words :
             {note.toHtmlEscaped(), QString("Abusive. Decided by day shift"), QString("<svg")})
            QVERIFY2(report.contains(words), qPrintable(words));

        Driver driver;
        QVERIFY(driver.open(m_scratch.path("log.lockstep")));
        QVERIFY(entityIn(driver) == seller);
        VERIFY_CONTAINS(driver.visibleText(), "Verdict: abusive");
        VERIFY_CONTAINS(driver.visibleText(), note);
        QCOMPARE(findingsIndexOf(driver).journal().size(), 6);
        QVERIFY(findingsIndexOf(driver).values().rings == rings);
        QCOMPARE(findingsIndexOf(driver).values().rankings.sellers.score, scores);
        QVERIFY(!findingsIndexOf(driver).isFlagged({Kind::Reviewer, removed}));
        QVERIFY(driver.press(Qt::Key_H));
        QCOMPARE(driver.find<HistoryDialog>()->findChild<QTreeWidget*>()->topLevelItemCount(), 3);
        VERIFY_CONTAINS(driver.find<HistoryDialog>()->findChild<QPlainTextEdit*>()->toPlainText(),
                        "suspect reviews:");
    }

    void aVerdictOnTheToDoListMovesOnToTheNext()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("to-do.lockstep")));
        driver.named<QComboBox>("Status")->setCurrentText("To do");
        QVERIFY(driver.settle());
        const int waiting = rowsOf(driver, "queue");
        const std::vector<int> order = findingsIndexOf(driver).order(Kind::Seller);
        QVERIFY(driver.press(Qt::Key_A) && driver.press(Qt::Key_C) && driver.press(Qt::Key_M));
        QCOMPARE(rowsOf(driver, "queue"), waiting - 3);
        QCOMPARE(entityIn(driver).index, order[3]);
        for (int place = 0; const Status status : {Status::Abusive, Status::Cleared, Status::NeedsMore})
            QCOMPARE(findingsIndexOf(driver).status(Entity{Kind::Seller, order[place++]}), status);
    }

    void rowsAreJudgedInBulkAndUndoneAtOnce()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("bulk.lockstep")));
        for (int more = 0; more < 3; ++more)
            QVERIFY(driver.press(Qt::Key_Down, Qt::ShiftModifier));
        QVERIFY(driver.click("Cleared"));
        QCOMPARE(findingsIndexOf(driver).verdicts(Kind::Seller).size(), 4U);
        QVERIFY(driver.press(Qt::Key_Z, Qt::ControlModifier));
        QVERIFY(findingsIndexOf(driver).verdicts(Kind::Seller).empty());
    }

    void aPastedListIsTestedAsARing()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("pasted.lockstep")));
        const ReviewLog& log = findingsIndexOf(driver).log();
        std::vector<std::string> ids = gather(log.reviewerIds, ringIn(driver).distinct(log.reviewer));
        ids.resize(ids.size() / 2);
        ids.emplace_back("nobody");
        QVERIFY(paste(driver, ids));
        QCOMPARE(rowsOf(driver, "queue"), countOf(ids) - 1);
        VERIFY_CONTAINS(driver.visibleText(), "nobody");
        VERIFY_CONTAINS(driver.visibleText(), "ring 1");

        QVERIFY(driver.press(Qt::Key_A, {}, {[&](QDialog& question) {
                                 QVERIFY(findingsIndexOf(driver).verdicts(Kind::Reviewer).empty());
                                 dynamic_cast<QMessageBox&>(question).defaultButton()->click();
                             }}));
        QCOMPARE(findingsIndexOf(driver).verdicts(Kind::Reviewer).size(), ids.size() - 1);
    }

    void markedAccountsAreSplitOffOrAllowListed()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("split.lockstep")));
        const std::size_t rings = findingsIndexOf(driver).values().rings.size();
        QVERIFY(markAccounts(driver, 6));
        QCOMPARE(driver.document().selection().marked().size(), 6U);
        QVERIFY(driver.press(Qt::Key_S));
        QCOMPARE(findingsIndexOf(driver).values().rings.size(), rings + 1);

        QVERIFY(markAccounts(driver, 2));
        const Entity account{Kind::Reviewer, driver.document().selection().marked().at(0)};
        QVERIFY(driver.choose("Put on the Allow-list"));
        QVERIFY(driver.press(Qt::Key_F5));
        QVERIFY(findingsIndexOf(driver).isAllowed(account) && !findingsIndexOf(driver).isFlagged(account));
        QCOMPARE(findingsIndexOf(driver).values().rings.size(), rings + 1);
    }

    void aVerdictGivenDuringTrainingIsKept()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("busy.lockstep")));
        const Entity seller = entityIn(driver);
        QTest::keyClick(driver.window.focusWidget(), Qt::Key_F5);
        QVERIFY(driver.document().work().isBusy());
        QVERIFY(driver.press(Qt::Key_C));
        QCOMPARE(findingsIndexOf(driver).status(seller), Status::Cleared);
        const Workbench saved(ProjectFile(driver.document().path()).load());
        QCOMPARE(saved.project().runs.size(), 6U);
        QCOMPARE(saved.findingsIndex()->status(seller), Status::Cleared);
    }

    void aVerdictThatCannotBeSavedIsNotShownAndKeepsItsNote()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("gone.lockstep")));
        std::filesystem::remove(driver.document().path());
        driver.find<QLineEdit>("note")->insert("hours of work");
        QVERIFY(driver.press(Qt::Key_A));
        QVERIFY(driver.find<QMessageBox>());
        QCOMPARE(findingsIndexOf(driver).status(entityIn(driver)), Status::Open);
        QCOMPARE(driver.find<QLineEdit>("note")->text(), "hours of work");
    }

    void aLaterNoteLeavesTheVerdictAndADraftOutlivesTheWindow()
    {
        const auto path = copyOfProject("notes.lockstep");
        {
            Driver driver;
            QVERIFY(driver.open(path) && driver.press(Qt::Key_A) && driver.press(Qt::Key_N));
            QTest::keyClicks(driver.window.focusWidget(), "Appeal came");
            QVERIFY(driver.press(Qt::Key_Return) && driver.press(Qt::Key_N));
            QTest::keyClicks(driver.window.focusWidget(), "Half a thou");
            QCOMPARE(findingsIndexOf(driver).verdictOn(entityIn(driver))->decision,
                     &findingsIndexOf(driver).journal()[0]);
            driver.window.close();
        }
        Driver driver;
        QVERIFY(driver.open(path));
        VERIFY_CONTAINS(driver.visibleText(), QRegularExpression("Note by day shift, .* UTC: Appeal came"));
        QCOMPARE(driver.find<QLineEdit>("note")->text(), "Half a thou");
    }

    void aColleaguesVerdictIsShownAskedAboutAndNeverUndone()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("team.lockstep")));
        const Entity seller = entityIn(driver);
        const Session colleague = Session::open(driver.document().path());
        const auto judge = [&](Status status) {
            colleague.refresh();
            const Workbench seen = colleague.state().bench;
            colleague.decide(seen, verdictOn(seen, seller, status), "night shift");
        };
        judge(Status::NeedsMore);
        QTRY_VERIFY_WITH_TIMEOUT(driver.visibleText().contains("Verdict: needs more"), patience);
        QVERIFY(driver.press(Qt::Key_Z, Qt::ControlModifier));
        QCOMPARE(findingsIndexOf(driver).journal().size(), 1);

        judge(Status::Cleared);
        QTest::keyClick(driver.window.focusWidget(), Qt::Key_A); // before the window can hear of it
        QVERIFY(driver.settle());
        const auto* question = driver.find<QMessageBox>();
        QVERIFY(question != nullptr && question->text().contains("night shift decided on this meanwhile"));
        QCOMPARE(findingsIndexOf(driver).status(seller), Status::Cleared);
        for (QAbstractButton* button : question->buttons())
            if (question->buttonRole(button) == QMessageBox::AcceptRole)
                button->click();
        QVERIFY(driver.settle());
        QCOMPARE(findingsIndexOf(driver).status(seller), Status::Abusive);
    }

    void theHighlightedItemOfAListCanBeRead()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("lists.lockstep")));
        for (QComboBox* list : filtered(driver.window.findChildren<QComboBox*>(),
                                        [](const QComboBox* box) { return box->isVisible(); })) {
            list->showPopup();
            const QAbstractItemView* view = list->view();
            const QImage row = view->viewport()
                                   ->grab(view->visualRect(view->currentIndex()).adjusted(24, 2, -2, -2))
                                   .toImage();
            list->hidePopup();
            std::vector<int> shades(area(row.width(), row.height()));
            for (int pixel = 0; pixel < countOf(shades); ++pixel)
                shades[pixel] = qGray(row.pixel(pixel % row.width(), pixel / row.width()));
            QCOMPARE_GT(std::ranges::max(shades) - std::ranges::min(shades), 60);
        }
    }

    void findSimilarListsOthersOfItsKind()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("similar.lockstep")));
        const Entity seller = entityIn(driver);
        QVERIFY(driver.press(Qt::Key_F));
        const std::vector<int> listed = std::get<ShortlistPointer>(driver.document().subject())
                                            ->entities(findingsIndexOf(driver).log(), Kind::Seller);
        QVERIFY(listed.size() > 1 && std::ranges::count(listed, seller.index) == 1);
        QCOMPARE(rowsOf(driver, "queue"), countOf(listed));
    }

    void aScreenshotHasTheSizeThatIsAskedFor()
    {
        Driver driver;
        QVERIFY(driver.open(copyOfProject("picture.lockstep")));
        const QSize before = driver.window.centralWidget()->size();
        QVERIFY(driver.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier));
        auto* dialog = driver.find<PictureDialog>();
        dialog->findChildren<QSpinBox*>().at(0)->setValue(1800);
        dialog->findChildren<QSpinBox*>().at(1)->setValue(1000);
        dialog->copy();
        const QImage image = QApplication::clipboard()->image();
        QCOMPARE(image.size(), QSize(3600, 2000));
        QVERIFY(!image.copy(3000, 200, 600, 600).allGray()); // the map has moved out with the edge
        QCOMPARE(driver.window.centralWidget()->size(), before);
    }
};

const Suite<WorkbenchTest> suite;

} // namespace workbench_test

#include "WorkbenchTest.moc"
