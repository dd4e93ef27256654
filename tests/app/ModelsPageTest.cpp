#include "app/figures/EmbeddingFigures.h"
#include "app/window/models/RunDialog.h"
#include "app/window/models/RunsModel.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/store/ProjectFile.h"
#include "core/training/Training.h"
#include "tests/app/Driver.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"
#include "views/figures/CurvesFigure.h"
#include "views/figures/HeatmapFigure.h"
#include "views/figures/ScatterFigure.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QSlider>
#include <QSpinBox>
#include <QTreeWidget>

namespace models_page_test {

using namespace lockstep;

namespace {

using Fields = std::vector<std::pair<QString, QString>>;

/// Fills in the open form, and returns its button.
QPushButton* fillIn(Driver& driver, const Fields& fields)
{
    for (const auto& [name, value] : fields) {
        QCoreApplication::processEvents(); // a model's fields appear once they are laid out
        if (auto* list = driver.named<QComboBox>(name))
            list->setCurrentIndex(list->findData(value));
        else if (auto* number = driver.named<QDoubleSpinBox>(name))
            number->setValue(value.toDouble());
        else
            driver.named<QLineEdit>(name)->setText(value);
    }
    const auto buttons =
        qobject_cast<RunDialog*>(QApplication::activeModalWidget())->findChildren<QPushButton*>();
    return *std::ranges::find_if(buttons, &QPushButton::isDefault);
}

void trigger(Driver& driver, const QString& text)
{
    for (QAction* action : driver.window.findChildren<QAction*>())
        if (action->text().remove('&') == text)
            action->trigger();
}

/// It does not wait for the runs.
void start(Driver& driver, const Fields& fields)
{
    trigger(driver, "New Run…");
    fillIn(driver, fields)->click();
}

const Fields endless{{"Model", "oc-gcn"}, {"epochs", "9000000"}, {"patience", "0"}};

} // namespace

class ModelsPageTest : public QObject {
    Q_OBJECT

    std::filesystem::path newProject()
    {
        std::filesystem::path path = m_scratch.path(std::string(QTest::currentTestFunction()) + ".lockstep");
        ProjectFile(path).create({std::make_shared<const Dataset>(plantedDataset())});
        return path;
    }

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        QCoreApplication::setOrganizationName("lockstep");
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch.path().c_str());
    }

    void aRunIsMarkedCurrentOnlyOnceAnotherHasBeenAdded()
    {
        const auto first = std::make_shared<const Run>(Run{.id = 1, .model = "lockstep"});
        const auto second = std::make_shared<const Run>(Run{.id = 2, .model = "iforest"});
        RunsModel model;
        const QAbstractItemModelTester tester(&model); // fails if a row changes while another is added
        model.setRuns({first}, {first.get()}, true);
        QCOMPARE(model.index(1).data(), "lockstep");
        model.setRuns({first, second}, {first.get()}, true);
        QCOMPARE(model.index(1).data(), "lockstep · current");
        model.setRuns({first}, {first.get()}, true);
        QCOMPARE(model.index(1).data(), "lockstep");
    }

    void theFormShowsItsCommandOrWhatIsWrong()
    {
        Driver driver;
        QVERIFY(driver.open(newProject()));
        QVERIFY(driver.choose("New Run…"));
        QPushButton* button =
            fillIn(driver, {{"Model", "oc-gat"}, {"Preset", "paper"}, {"heads", "2, 4"}, {"Seeds", "3"}});
        QCOMPARE(button->text(), "Start 6 runs");
        QCOMPARE(driver.named<QLineEdit>("dropout")->placeholderText(), "0.5");
        VERIFY_CONTAINS(driver.visibleText(),
                        "--model oc-gat --preset paper --grid heads=2,4 --seed 1 --seeds 3");
        fillIn(driver, {{"First seed", "4000000000"}});
        VERIFY_CONTAINS(driver.visibleText(), "--seed 4000000000 ");
        QVERIFY(!fillIn(driver, {{"beta", "7"}})->isEnabled());
        VERIFY_CONTAINS(driver.visibleText(), "⚠ ");
    }

    void oneCursorMovesEveryView()
    {
        Driver driver;
        QVERIFY(driver.open(newProject()));
        start(driver, {{"Model", "oc-sage"}, {"epochs", "20"}, {"patience", "0"}});
        QVERIFY(driver.settle());
        const auto title = [&](const char* view) {
            return driver.find<FigureView>(view)->figure()->caption().title;
        };
        QCOMPARE(title("embedding"), "Embedding: epoch 20, kept");

        QVERIFY(driver.click("Previous snapshot"));
        QCOMPARE(title("embedding"), "Embedding: epoch 15");
        QCOMPARE(title("sphere"), "Sphere: epoch 15");
        const int epoch = driver.clickAnotherPart("radius");
        QCOMPARE(driver.named<QSlider>("Epoch")->value(), epoch);
        for (const char* view : {"radius", "auc", "loss"})
            QCOMPARE(driver.find<FigureView>(view)->presentation().selection, std::vector{epoch});
        QTest::keyClick(driver.named<QSlider>("Epoch"), Qt::Key_Home);
        QCOMPARE(title("embedding"), "Embedding: raw features");

        QTest::keyClicks(driver.named<QLineEdit>("Follow"), "n7\r");
        const Scatter& scatter = driver.figure<ScatterFigure>("embedding")->scatter();
        QCOMPARE(scatter.ringed.size(), 20U);
        QCOMPARE(countOf(scatter.links),
                 std::ranges::count_if(plantedDataset().graph->edges,
                                       [](const auto& edge) { return edge.first == 7 || edge.second == 7; }));
        QCOMPARE(driver.find<FigureView>("sphere")->presentation().selection, std::vector{7});
        QTRY_VERIFY(driver.find<QLabel>("attribution")->text().contains("Nearer with a usual value of: x"));
    }

    void aNodeOutsideTheSampleCanBeFollowedAndAllItsNeighboursAreCounted()
    {
        CpuBackend backend;
        const auto dataset = std::make_shared<const Dataset>(plantedDataset(5000, 500));
        Trainer trainer({dataset}, backend, {});
        const Run& run = trainer.train(findModel(contrastModel),
                                       findModel(contrastModel).settings({}, {{"epochs", "2"}}), 1);
        const int node =
            filtered(indicesUpTo(5000), [&](int one) { return !placeIn(run.watched, one); }).at(0);
        const auto looks = std::make_shared<const NodeLooks>(dataset, nullptr);
        const Frame frame{2, run.snapshots.back().embedding, Matrix(countOf(run.watched), 2, 1)};
        const FigurePointer map = frameFigure(run, frame, looks, node);
        QCOMPARE(map->details(followedKeys(run, node, 2).at(0)).front(), QString("n%1").arg(node));
        QVERIFY(map->caption().legend.at(2).label.startsWith(
            QString("%1 neighbour").arg(neighboursOf(*dataset, node).size())));
        const FigurePointer sphere = sphereFigure(&run, 2, looks, node);
        const Scatter::Point& point = dynamic_cast<const ScatterFigure&>(*sphere).scatter().points.back();
        QCOMPARE_LT(std::abs(std::pow(std::hypot(point.x, point.y), 2) -
                             std::pow(run.snapshots.back().radii[0], 2) - run.graphScores[node]),
                    1e-3);
    }

    void runsArePausedStoppedQueuedAndContinued()
    {
        Driver driver;
        QVERIFY(driver.open(newProject()));
        const int first = driver.document().project().nextRunId();
        const auto epochs = [&] {
            const Run* run = driver.document().project().findRun(first);
            return run != nullptr ? run->history.epochs() : 0;
        };
        start(driver, endless);
        QTRY_COMPARE_GT(epochs(), 1);
        start(driver, {{"Model", "iforest"}});
        QCOMPARE(driver.named<QTreeWidget>("Waiting")->topLevelItemCount(), 1);

        driver.named<QPushButton>("Pause")->click();
        QTest::qWait(300);
        const int held = epochs();
        QTest::qWait(400);
        QCOMPARE(epochs(), held);
        driver.named<QPushButton>("Stop")->click();
        QTRY_COMPARE_WITH_TIMEOUT(driver.document().project().nextRunId(), first + 2, patience);
        QVERIFY(driver.settle());
        const Project saved = ProjectFile(driver.document().path()).load();
        QCOMPARE(saved.run(first).summary.ending, Ending::Stopped);
        QCOMPARE(saved.run(first + 1).model, "iforest");

        auto* runs = driver.named<QListView>("Runs");
        runs->setCurrentIndex(runs->model()->index(first, 0));
        QVERIFY(driver.choose("Continue…"));
        const int longer = epochs() + 5;
        fillIn(driver, {{"epochs", QString::number(longer)}})->click();
        QVERIFY(driver.settle());
        QCOMPARE(driver.document().project().runs.back()->continues, first);
        QCOMPARE(countOf(driver.figure<CurvesFigure>("radius")->curves().lines[0].values), longer);
    }

    void aSweepShowsItsHeatmapAndACellLeadsToItsRuns()
    {
        Driver driver;
        QVERIFY(driver.open(newProject()));
        start(driver,
              {{"Model", "oc-gcn"}, {"epochs", "5"}, {"depth", "1,2"}, {"width", "4,8"}, {"Seeds", "2"}});
        QVERIFY(driver.settle());
        QVERIFY(driver.find<FigureView>("heatmap")->isVisible());
        QCOMPARE(driver.figure<HeatmapFigure>("heatmap")->heatmap().cells.size(), 4U);
        QCOMPARE(driver.named<QTreeWidget>("Comparison")->topLevelItemCount(), 4);
        QCOMPARE(driver.named<QTreeWidget>("Comparison")->headerItem()->text(1), "depth");

        QCOMPARE_GE(driver.clickAnotherPart("heatmap"), 0);
        QCOMPARE(driver.named<QListView>("Runs")->selectionModel()->selectedRows().size(), 2);
        QCOMPARE(driver.figure<CurvesFigure>("auc")->curves().bands.size(), 1U);
    }

    void runsAreRenamedAndDeletedInTheFile()
    {
        Driver driver;
        QVERIFY(driver.open(newProject()));
        start(driver, {{"Model", "pca"}});
        QVERIFY(driver.settle());
        const int id = driver.document().project().runs.back()->id;
        QVERIFY(driver.choose("Copy Its Command"));
        VERIFY_CONTAINS(QApplication::clipboard()->text(), ".lockstep --model pca --seed 1");

        driver.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window));
        driver.named<QListView>("Runs")->setFocus();
        QVERIFY(driver.press(Qt::Key_F2, {}, {[](QDialog& dialog) {
                                 dynamic_cast<QInputDialog&>(dialog).setTextValue("<b>mine");
                                 dialog.accept();
                             }}));
        QCOMPARE(ProjectFile(driver.document().path()).load().run(id).name, "<b>mine");
        QVERIFY(driver.press(Qt::Key_Delete, {}, {[](QDialog& dialog) {
                                 dynamic_cast<QMessageBox&>(dialog).button(QMessageBox::Yes)->click();
                             }}));
        QVERIFY(ProjectFile(driver.document().path()).load().findRun(id) == nullptr);
        QVERIFY(driver.document().project().findRun(id) == nullptr);
    }
};

const Suite<ModelsPageTest> suite;

} // namespace models_page_test

#include "ModelsPageTest.moc"
