// Works the real window on a copy of an analysed project, and times each step until all is painted. Then it
// analyses again: to measure the longest that the event loop is kept from a timer, and to stop in each stage.

#include "app/window/Actions.h"
#include "app/window/SearchBox.h"
#include "core/base/Random.h"
#include "core/base/Stopwatch.h"
#include "core/base/Text.h"
#include "core/store/ProjectFile.h"
#include "tests/app/Driver.h"
#include "tests/bench/Bench.h"
#include "tests/support/Support.h"
#include "views/figures/ScatterFigure.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QScrollBar>
#include <QSettings>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <QTimer>

#include <format>
#include <iostream>
#include <set>

using namespace lockstep;

namespace {

void finish(Driver& driver)
{
    while (!driver.isIdle())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents(); // the layouts
    QApplication::processEvents(); // the painting that they ask for
}

void print(const std::string& name, std::vector<double> seconds)
{
    std::ranges::sort(seconds);
    std::cout << std::format("| {} | {} | {:.0f} | {:.0f} |\n", name, seconds.size(),
                             1000 * seconds[seconds.size() / 2], 1000 * seconds.back());
}

void time(Driver& driver, const std::string& name, int times, const std::function<void(int)>& step)
{
    std::vector<double> seconds;
    for (int number = 0; number < times; ++number) {
        const Stopwatch watch;
        step(number);
        finish(driver);
        seconds.push_back(watch.seconds());
    }
    print(name, seconds);
}

/// Each phrase is the start of a review's text, and each pivot is on a value of one.
void timeSearches(Driver& driver)
{
    const ReviewLog& log = driver.document().project().log();
    const std::vector<int> worded =
        filtered(indicesUpTo(countOf(log.text)), [&](int review) { return log.text[review].size() > 40; });
    if (worded.empty())
        return;
    const auto reviewAt = [&](int number) { return worded[RandomKey(1).below(number, countOf(worded))]; };
    auto* box = driver.find<SearchBox>();
    time(driver, "A search for a phrase", 20, [&](int number) {
        emit box->textEdited(QString::fromStdString(log.text[reviewAt(number)]).left(4 + 2 * number));
    });
    emit box->textEdited({});
    time(driver, "A pivot on a text, with its case", 20,
         [&](int number) { emit driver.document().pivotWanted({Pivot::text, log.text[reviewAt(number)]}); });
    for (const KeptColumn& column : log.keptColumns)
        if (column.trace != Trace::None)
            time(driver, "A pivot on " + column.name + ", with its case", 20, [&](int number) {
                emit driver.document().pivotWanted({column.name, column.valueOf(reviewAt(number))});
            });
}

void timeSteps(Driver& driver)
{
    const auto pressing = [&](Qt::Key key) {
        return [&driver, key](int) { QTest::keyClick(driver.window.focusWidget(), key); };
    };
    const std::shared_ptr<const FindingsIndex> findings = driver.document().findingsIndex();
    const auto sizeOf = [&](int seller) { return findings->reviewsOf({Kind::Seller, seller}).size(); };
    std::vector<int> largest = findings->order(Kind::Seller);
    std::ranges::stable_sort(largest, std::greater(), sizeOf);
    time(driver, "Next seller, from the top", std::min(200, countOf(largest) - 1), pressing(Qt::Key_J));
    time(driver, "One of the largest sellers", std::min(20, countOf(largest)),
         [&](int number) { driver.document().selection().select(Entity{Kind::Seller, largest[number]}); });
    timeSearches(driver);
    time(driver, "A verdict, saved", 10, [&](int number) {
        driver.document().selection().select(Entity{Kind::Seller, findings->order(Kind::Seller)[number]});
        pressing(number % 3 == 0 ? Qt::Key_C : Qt::Key_A)(number);
    });
    time(driver, "Learning from those verdicts", 1, [&](int) { driver.choose("Learn from Verdicts"); });
    driver.find<QDialog>()->close();

    driver.find<QTabBar>("lists")->setCurrentIndex(3);
    finish(driver);
    const std::string reviewers = withCommas(findings->log().count(Kind::Reviewer)) + " reviewers";
    time(driver, "Sorting " + reviewers, 8,
         [&](int number) { driver.named<QComboBox>("Order")->setCurrentIndex((number + 1) % 4); });
    QScrollBar* bar = driver.find<QTableView>("queue")->verticalScrollBar();
    time(driver, "Scrolling through them", 100,
         [&](int number) { bar->setValue(bar->maximum() / 100 * (number + 1)); });
    driver.find<QTabBar>("lists")->setCurrentIndex(0);
    finish(driver);
}

/// The project's map, filled up to a million points with jittered copies of its own, in a view of its own.
void timeMap(Driver& driver)
{
    constexpr int frames = 60;
    Scatter scatter = driver.figure<ScatterFigure>("map")->scatter();
    scatter.details = [](int) { return QStringList{"A point"}; };
    RandomStream random(RandomKey(1));
    for (std::size_t key = 0; scatter.points.size() < 1'000'000; ++key) {
        Scatter::Point copy = scatter.points[key];
        copy.x += random.uniform(-0.3F, 0.3F);
        copy.y += random.uniform(-0.3F, 0.3F);
        scatter.points.push_back(copy);
    }
    const std::string points = " " + withCommas(countOf(scatter.points)) + " points";
    FigureView view;
    view.setFigure(std::make_shared<ScatterFigure>(std::move(scatter)));
    QObject::connect(&view, &FigureView::enclosed, &view, &FigureView::setSelection);
    view.resize(900, 700);
    view.show();
    if (!QTest::qWaitForWindowExposed(&view))
        throw Error("The map was not shown.");

    const auto onCircle = [&](int frame, double radius) {
        return view.rect().center() + QLineF::fromPolar(radius, 360.0 * frame / frames).p2().toPoint();
    };
    const auto drag = [&](const std::string& name, double radius, Qt::KeyboardModifiers modifiers) {
        QTest::mousePress(&view, Qt::LeftButton, modifiers, onCircle(0, radius));
        time(driver, name, frames, [&](int frame) { QTest::mouseMove(&view, onCircle(frame + 1, radius)); });
    };
    time(driver, "A frame of zooming, 1 to 200 times, into" + points, frames,
         [&](int frame) { view.setZoom({.factor = std::pow(Zoom::closest, (frame + 1.0) / frames)}); });
    view.setZoom({.factor = 1.5});
    drag("A frame of panning", 80, {});
    QTest::mouseRelease(&view, Qt::LeftButton);
    drag("A frame of drawing a lasso", 250, Qt::ShiftModifier);
    time(driver, "Letting go of it", 1, [&](int) { QTest::mouseRelease(&view, Qt::LeftButton); });
    drag("A frame of panning with " + withCommas(countOf(view.presentation().selection)) + " selected", 80,
         {});
    QTest::mouseRelease(&view, Qt::LeftButton);
}

/// Each analysis is stopped a moment into the first stage that none was stopped in, until one runs through.
void timeStops(Driver& driver)
{
    const QString saving = "Saving";
    std::set<QString> tried{saving};
    for (bool isStopped = true; std::exchange(isStopped, false);) {
        QString stage;
        QString stoppedIn;
        std::optional<Stopwatch> sinceStop;
        QTimer moment;
        moment.setSingleShot(true);
        moment.callOnTimeout([&] {
            isStopped = true;
            stoppedIn = stage;
            sinceStop.emplace();
            driver.window.commands().stop().trigger();
        });
        const auto end = [&] {
            moment.stop();
            if (const std::optional<Stopwatch> watch = std::exchange(sinceStop, {}))
                print("Stop during “" + stoppedIn.toStdString() + "”, until it saves", {watch->seconds()});
        };
        QObject::connect(&driver.document().work(), &WorkerQueue::progressed, &moment,
                         [&](const QString& name, int percent) {
                             stage = name;
                             if (name == saving)
                                 end();
                             else if (const bool hasEpochs = name.startsWith("Training") &&
                                                             percent > 0; // then it has a state to keep
                                      !isStopped && !moment.isActive() &&
                                      tried.insert(name + (hasEpochs ? " at work" : "")).second)
                                 moment.start(hasEpochs ? 0 : 10);
                         });
        QObject::connect(&driver.document().work(), &WorkerQueue::busyChanged, &moment,
                         end); // it had nothing to save
        driver.window.commands().analyse().trigger();
        finish(driver);
    }
}

/// Meanwhile it goes to the next seller five times a second.
void timeStalls(Driver& driver, int workspace, const std::string& name)
{
    driver.find<QTabBar>("workspaces")->setCurrentIndex(workspace + 1);
    finish(driver);
    std::vector<double> gaps;
    Stopwatch watch;
    QTimer ticks;
    ticks.callOnTimeout([&] { gaps.push_back(std::exchange(watch, {}).seconds()); });
    ticks.start(1);
    QTimer steps;
    steps.callOnTimeout([&, rank = 0]() mutable {
        const std::vector<int>& order = driver.document().findingsIndex()->order(Kind::Seller);
        if (driver.document().work().isBusy())
            driver.document().selection().select(Entity{Kind::Seller, order[++rank % order.size()]});
    });
    steps.start(200);
    driver.window.commands().analyse().trigger();
    finish(driver);
    print("Between timer events while models train, in " + name, gaps);
}

void run(const Words& words)
{
    if (words.empty() || words.size() > 2 || (words.size() == 2 && words[1] != "--no-training"))
        throw InputError("Usage: scripts/bench window PROJECT [--no-training]");
    const Scratch scratch;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch.path().c_str());
    ProjectFile(words[0]).load().requireFindings();
    std::filesystem::copy_file(words[0], scratch.path("copy.lockstep"));
    Driver driver(false);
    std::cout << "| Step | Times | Median, ms | Longest, ms |\n|---|---|---|---|\n";
    time(driver, "Opening it, until all is painted", 1,
         [&](int) { driver.window.commands().openPath(scratch.path("copy.lockstep")); });
    timeMap(driver);
    driver.window.activateWindow();
    if (!QTest::qWaitForWindowActive(&driver.window))
        throw Error("The window did not get the keyboard.");
    timeSteps(driver);
    if (words.size() == 1) {
        timeStalls(driver, 0, "Investigate");
        timeStalls(driver, 1, "Models");
        timeStops(driver);
    }
}

} // namespace

int main(int count, char** words)
{
    const QApplication application(count, words);
    return runBenchmark(count, words, run);
}
