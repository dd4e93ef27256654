#include "app/window/state/Lane.h"
#include "app/TimeLeft.h"
#include "core/base/Error.h"
#include "tests/support/Support.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>

using namespace lockstep;

class LaneTest : public QObject {
    Q_OBJECT

    static void unexpected(const std::exception_ptr& /*failure*/) { QFAIL("The job failed."); }

    /// Starts a job that runs until it is asked to stop, and then delivers its name.
    static void startEndless(Lane& lane, QStringList& delivered, const QString& name)
    {
        QSemaphore started;
        lane.start(
            [&, name](const Lane::Job& job) {
                started.release();
                while (!job.progress.stop.stop_requested())
                    QThread::yieldCurrentThread();
                job.deliver([&delivered, name] { delivered.append(name); });
            },
            unexpected);
        started.acquire();
    }

private slots:
    void theTimeLeftFollowsThePaceOfEachStage()
    {
        TimeLeft left;
        QCOMPARE(left.after("Reading", 0, 100), "");
        QCOMPARE(left.after("Reading", 0.1, 100.5), "");
        QCOMPARE(left.after("Reading", 0.25, 102), "about 6 s left");
        QCOMPARE(left.after("Reading", 0.25, 111), "about 35 s left");
        QCOMPARE(left.after("Reading", 0.25, 200), "about 5 min left");
        QCOMPARE(left.after("Reading", 0.25, 3700), "about 3.0 h left");
        QCOMPARE(left.after("Training", 0.5, 4000), "");
        QCOMPARE(left.after("Training", 0.5, 4005), "");
        QCOMPARE(left.after("Training", 0.75, 4008), "about 8 s left");
        QCOMPARE(left.after("Training", 0.25, 4010), ""); // it has begun again
    }

    void worksOffTheThreadAndDeliversOnIt()
    {
        Lane lane;
        const QSignalSpy progress(&lane, &Lane::progressed);
        std::vector<QThread*> threads;
        lane.start(
            [&](const Lane::Job& job) {
                for (int step = 0; step < 10'000; ++step)
                    job.progress.report("Counting", step / 10'000.0);
                job.deliver(
                    [&, worker = QThread::currentThread()] { threads = {worker, QThread::currentThread()}; });
            },
            unexpected);
        QVERIFY(lane.isBusy());
        QTRY_VERIFY(!lane.isBusy());
        QCOMPARE_NE(threads.at(0), thread());
        QCOMPARE(threads.at(1), thread());
        QCOMPARE(progress.size(), 100);
    }

    void aStoppedJobDeliversAndAnAbandonedOneDoesNot()
    {
        Lane lane;
        QStringList delivered;
        startEndless(lane, delivered, "abandoned");
        lane.abandon();
        startEndless(lane, delivered, "followed");
        startEndless(lane, delivered, "stopped");
        lane.stop();
        QTRY_VERIFY(!lane.isBusy());
        QCOMPARE(delivered, (QStringList{"followed", "stopped"}));
    }

    void enqueuedJobsRunInOrderWhateverHappens()
    {
        std::vector<int> done;
        QStringList delivered;
        {
            Lane lane;
            startEndless(lane, delivered, "first");
            for (int number = 0; number < 3; ++number)
                lane.enqueue([&done, number](const Lane::Job&) { done.push_back(number); }, unexpected);
            lane.abandon();
        }
        QCOMPARE(done, (std::vector{0, 1, 2}));
    }

    void errorsReachTheHandlerButStoppingIsNone()
    {
        Lane lane;
        lane.start([](const Lane::Job&) { throw Stopped(); }, unexpected);
        QTRY_VERIFY(!lane.isBusy());
        QString message;
        lane.start([](const Lane::Job&) { throw InputError("No good."); },
                   [&](const std::exception_ptr& failure) {
                       message = inputErrorOf([&] { std::rethrow_exception(failure); });
                   });
        QTRY_COMPARE(message, "No good.");
    }
};

QTEST_GUILESS_MAIN(LaneTest)
#include "LaneTest.moc"
