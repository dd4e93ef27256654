#include "app/window/Actions.h"
#include "app/window/data/PreviewTable.h"
#include "app/window/dialogs/QuestionDialog.h"
#include "core/analysis/tables/Tables.h"
#include "core/sample/Marketplace.h"
#include "core/session/Import.h"
#include "core/store/ProjectFile.h"
#include "tests/app/Driver.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"
#include "views/figures/TimelineFigure.h"

#include <QComboBox>
#include <QPushButton>
#include <QRadioButton>
#include <QSettings>
#include <QTabBar>
#include <QTreeWidget>

#include <semaphore>

namespace data_page_test {

using namespace lockstep;

namespace {

bool preview(Driver& driver, const Paths& files)
{
    emit driver.window.commands().previewWanted(files, false);
    return driver.settle();
}

} // namespace

class DataPageTest : public QObject {
    Q_OBJECT

    /// With names that are not known, and a last row that is bad.
    std::filesystem::path writeLog(const std::string& name, std::uint64_t seed)
    {
        Table table = reviewsTable(*generateMarketplace({.reviews = 300, .seed = seed}).dataset.log);
        table.columns[0].name = "Kunde";
        table.columns[2].name = "Lager";
        writeTable(table, m_scratch.path(name));
        return m_scratch.write(name, readFile(m_scratch.path(name)) + "a,p,s,many,2024-05-03\n");
    }

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        QCoreApplication::setOrganizationName("lockstep");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch.path().c_str());
    }

    void aCorrectedPreviewLeadsToTheProfileAndServesNextWeek()
    {
        Driver driver;
        QVERIFY(preview(driver, {writeLog("may.csv", 1)}));
        VERIFY_CONTAINS(driver.visibleText(), "301 rows");
        QCOMPARE(driver.named<QComboBox>("Column 4")->currentText(), "Rating");
        driver.named<QComboBox>("Column 1")->setCurrentText("Rating");
        VERIFY_CONTAINS(driver.visibleText(), "Only one column can be the rating");
        driver.named<QComboBox>("Column 1")->setCurrentText("Reviewer");
        driver.named<QComboBox>("Column 3")->setCurrentText("Evidence and mode");
        QVERIFY(driver.click("Import"));
        QVERIFY(driver.document().project().requireFindings().complete);
        QVERIFY(driver.document().project().run(3).weights.contains("factor_kept:Lager"));
        QTRY_VERIFY(driver.figure<TimelineFigure>("volume"));
        QTRY_VERIFY(driver.visibleText().contains("300\nreviews")); // Qt shows new widgets one event later
        driver.named<QTabBar>("What to list about the data")->setCurrentIndex(1);
        QCOMPARE(driver.named<QTreeWidget>("Left out")->topLevelItem(0)->text(1), "302");

        QVERIFY(preview(driver, {writeLog("june.csv", 2)}));
        QCOMPARE(driver.named<QComboBox>("Column 1")->currentText(), "Reviewer");
        QCOMPARE(driver.named<QComboBox>("Column 3")->currentText(), "Evidence and mode");
        QVERIFY(driver.click("Add to this project"));
        QCOMPARE(driver.document().path(), m_scratch.path("may.lockstep"));
        QCOMPARE(driver.document().project().dataset->rowsRead(), 602);
        VERIFY_CONTAINS(driver.visibleText(), "Since reviews were added");

        const std::string product = driver.document().project().log().productIds[0];
        driver.window.commands().importFiles(
            {}, {.catalog = m_scratch.write("catalog.csv", product + ",north\n")}, true);
        QVERIFY(driver.settle());
        QVERIFY(ProjectFile(driver.document().path()).load().log().find(Kind::Seller, "north"));
    }

    void cancellingLeavesNoFileAndKeepsTheChoices()
    {
        Driver driver;
        QVERIFY(preview(driver, {writeLog("july.csv", 3)}));
        driver.named<QComboBox>("Column 1")->setCurrentText("Reviewer");
        // The import waits its turn behind this, so the click on Cancel comes before it ends.
        std::binary_semaphore clicked(0);
        driver.document().work().enqueue([&](const WorkerQueue::Job&) { clicked.acquire(); }, {});
        driver.named<QPushButton>("Import")->click();
        driver.named<QPushButton>("Cancel")->click();
        clicked.release();
        QVERIFY(driver.settle());
        QVERIFY(!exists(m_scratch.path("july.lockstep")));
        QVERIFY(driver.named<QPushButton>("Import")->isEnabled());
        QVERIFY(driver.click("Cancel"));
        VERIFY_CONTAINS(driver.visibleText(), "Drop a review log here");
    }

    void anAnswerIsNotGivenToAProjectThatWasClosed()
    {
        const std::string rows = "user,item,date\n";
        ProjectFile(m_scratch.path("open.lockstep"))
            .create({std::make_shared<const Dataset>(readInput(
                {m_scratch.write("first.csv", rows + "a,p,2024-05-03\nb,q,2024-05-04\n")}, {}, {}))});
        Driver driver;
        QVERIFY(preview(driver, {m_scratch.path("open.lockstep")}));
        driver.window.commands().importFiles({m_scratch.write("next.csv", rows + "c,p,05/06/2024\n")}, {},
                                             true);
        QTRY_VERIFY(driver.window.findChild<QuestionDialog*>());
        driver.document().close();
        driver.window.findChild<QuestionDialog*>()->findChild<QRadioButton*>()->click();
        driver.window.findChild<QuestionDialog*>()->accept();
        QVERIFY(driver.settle());
        QVERIFY(!driver.document().isOpen());
    }

    void aDroppedProjectJustOpens()
    {
        ProjectFile(m_scratch.path("renamed"))
            .create({std::make_shared<const Dataset>(generateMarketplace({.reviews = 100}).dataset)});
        Driver driver;
        QVERIFY(preview(driver, {m_scratch.path("renamed")}));
        QCOMPARE(driver.document().path(), m_scratch.path("renamed"));
    }

    void aRoleFarToTheRightIsKept()
    {
        const std::string gap(400, ',');
        Driver driver;
        QVERIFY(preview(
            driver, {m_scratch.write("wide.csv", "user,item" + gap + "date\na,p" + gap + "2024-05-03\n")}));
        QCOMPARE(driver.find<PreviewTable>()->withChoices({}).columns.at(Role::Date), "date");
    }
};

const Suite<DataPageTest> suite;

} // namespace data_page_test

#include "DataPageTest.moc"
