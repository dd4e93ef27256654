#pragma once

#include "core/base/Progress.h"

#include <QObject>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace lockstep {

/// A WorkerQueue runs jobs in order on one background thread, and hands their results back to the thread
/// that owns it.
class WorkerQueue : public QObject {
    Q_OBJECT

public:
    struct Job {
        Progress progress;
        /// Calls the function on the thread that owns the queue, unless the job is abandoned by then.
        std::function<void(std::function<void()>)> deliver;
    };
    using FailureHandler = std::function<void(const std::exception_ptr&)>;

    explicit WorkerQueue(QObject* parent = nullptr);
    /// Stops the work, and waits for it.
    ~WorkerQueue() override;

    /// Asks earlier jobs to stop, and queues this one. The handler gets whatever it throws, except Stopped.
    void start(std::function<void(const Job&)> work, FailureHandler onFailure);
    /// Queues a job that nothing stops or skips, not even the queue's destruction.
    void enqueue(std::function<void(const Job&)> work, FailureHandler onFailure);
    /// Asks the jobs to stop. What they still deliver arrives.
    void stop();
    /// Asks the jobs to stop, and drops whatever they have not delivered yet. Failures still arrive.
    void abandon();

    bool isBusy() const { return m_unfinished > 0; }

signals:
    void busyChanged(bool isBusy);
    /// When the stage, its percentage or its time left changes. The last is empty until it can be told.
    void progressed(const QString& stage, int percent, const QString& timeLeft);

protected:
    void customEvent(QEvent* event) override;

private:
    using Task = std::function<void()>;

    void run(std::function<void(const Job&)> work, FailureHandler onFailure, std::stop_token stop);
    void serve(const std::stop_token& end);
    void handBack(Task result);

    std::stop_source m_stop;
    int m_generation = 0;
    int m_unfinished = 0;

    // Qt's own queues would do, but the thread sanitizer cannot see their locks.
    std::mutex m_mutex;
    std::condition_variable_any m_jobAdded;
    std::deque<Task> m_jobs;
    std::deque<Task> m_results;
    std::jthread m_thread; ///< last, so that it ends first
};

} // namespace lockstep
