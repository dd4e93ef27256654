#include "app/window/state/WorkerQueue.h"
#include "app/common/TimeLeft.h"
#include "core/base/Error.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QSemaphore>
#include <QSignalSpy>

namespace worker_queue_test {

using namespace lockstep;

class WorkerQueueTest : public QObject {
    Q_OBJECT

    static void unexpected(const std::exception_ptr& /*failure*/) { QFAIL("The job failed."); }

    /// Starts a job that runs until it is asked to stop, and then delivers its name.
    static void startEndless(WorkerQueue& worker, QStringList& delivered, const QString& name)
    {
        QSemaphore started;
        worker.start(
            [&, name](const WorkerQueue::Job& job) {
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
        WorkerQueue worker;
        const QSignalSpy progress(&worker, &WorkerQueue::progressed);
        std::vector<QThread*> threads;
        worker.start(
            [&](const WorkerQueue::Job& job) {
                for (int step = 0; step < 10'000; ++step)
                    job.progress.report("Counting", step / 10'000.0);
                job.deliver(
                    [&, worker = QThread::currentThread()] { threads = {worker, QThread::currentThread()}; });
            },
            unexpected);
        QVERIFY(worker.isBusy());
        QTRY_VERIFY(!worker.isBusy());
        QCOMPARE_NE(threads.at(0), thread());
        QCOMPARE(threads.at(1), thread());
        QCOMPARE(progress.size(), 100);
    }

    void aStoppedJobDeliversAndAnAbandonedOneDoesNot()
    {
        WorkerQueue worker;
        QStringList delivered;
        startEndless(worker, delivered, "abandoned");
        worker.abandon();
        startEndless(worker, delivered, "followed");
        startEndless(worker, delivered, "stopped");
        worker.stop();
        QTRY_VERIFY(!worker.isBusy());
        QCOMPARE(delivered, (QStringList{"followed", "stopped"}));
    }

    void enqueuedJobsRunInOrderWhateverHappens()
    {
        std::vector<int> done;
        QStringList delivered;
        {
            WorkerQueue worker;
            startEndless(worker, delivered, "first");
            for (int number = 0; number < 3; ++number)
                worker.enqueue([&done, number](const WorkerQueue::Job&) { done.push_back(number); },
                               unexpected);
            worker.abandon();
        }
        QCOMPARE(done, (std::vector{0, 1, 2}));
    }

    void errorsReachTheHandlerButStoppingIsNone()
    {
        WorkerQueue worker;
        worker.start([](const WorkerQueue::Job&) { throw Stopped(); }, unexpected);
        QTRY_VERIFY(!worker.isBusy());
        QString message;
        worker.start([](const WorkerQueue::Job&) { throw InputError("No good."); },
                     [&](const std::exception_ptr& failure) {
                         message = inputErrorOf([&] { std::rethrow_exception(failure); });
                     });
        QTRY_COMPARE(message, "No good.");
    }
};

const Suite<WorkerQueueTest> suite;

} // namespace worker_queue_test

#include "WorkerQueueTest.moc"
