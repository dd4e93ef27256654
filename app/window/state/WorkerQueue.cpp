#include "app/window/state/WorkerQueue.h"

#include "app/common/QtText.h"
#include "app/common/TimeLeft.h"
#include "core/base/Stopwatch.h"

#include <QCoreApplication>

namespace lockstep {
namespace {

struct Pace {
    Stopwatch clock;
    TimeLeft timeLeft;
    std::tuple<std::string, int, std::string> last; ///< what was last told
};

std::function<void()> takeFirst(std::deque<std::function<void()>>& tasks)
{
    std::function<void()> first = std::move(tasks.front());
    tasks.pop_front();
    return first;
}

} // namespace

WorkerQueue::WorkerQueue(QObject* parent)
    : QObject(parent), m_thread([this](const std::stop_token& end) { serve(end); })
{
}

WorkerQueue::~WorkerQueue()
{
    stop();
}

void WorkerQueue::start(std::function<void(const Job&)> work, FailureHandler onFailure)
{
    stop();
    m_stop = {};
    run(std::move(work), std::move(onFailure), m_stop.get_token());
}

void WorkerQueue::enqueue(std::function<void(const Job&)> work, FailureHandler onFailure)
{
    run(std::move(work), std::move(onFailure), {});
}

void WorkerQueue::run(std::function<void(const Job&)> work, FailureHandler onFailure, std::stop_token stop)
{
    Job job;
    job.deliver = [this, generation = m_generation](std::function<void()> result) {
        handBack([this, generation, result = std::move(result)] {
            if (generation == m_generation)
                result();
        });
    };
    job.progress.stop = std::move(stop);
    job.progress.listener = [this, deliver = job.deliver,
                             pace = std::make_shared<Pace>()](const std::string& stage, double fraction) {
        const std::tuple now(stage, static_cast<int>(100 * fraction),
                             pace->timeLeft.after(stage, fraction, pace->clock.seconds()));
        if (std::exchange(pace->last, now) != now)
            deliver([this, now] { emit progressed(qt(get<0>(now)), get<1>(now), qt(get<2>(now))); });
    };

    Task task = [this, job, work = std::move(work), onFailure = std::move(onFailure)] {
        try {
            if (!job.progress.stop.stop_requested())
                work(job);
        } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): stopping is a normal ending
        } catch (...) {
            handBack([onFailure, error = std::current_exception()] { onFailure(error); });
        }
        handBack([this] {
            if (--m_unfinished == 0)
                emit busyChanged(false);
        });
    };
    {
        const std::scoped_lock lock(m_mutex);
        m_jobs.push_back(std::move(task));
    }
    m_jobAdded.notify_one();
    if (++m_unfinished == 1)
        emit busyChanged(true);
}

/// Returns once it is asked to end and no job is left.
void WorkerQueue::serve(const std::stop_token& end)
{
    for (std::unique_lock lock(m_mutex); m_jobAdded.wait(lock, end, [this] { return !m_jobs.empty(); });
         lock.lock()) {
        const Task job = takeFirst(m_jobs);
        lock.unlock();
        job();
    }
}

void WorkerQueue::handBack(Task result)
{
    const std::scoped_lock lock(m_mutex);
    m_results.push_back(std::move(result));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void WorkerQueue::customEvent(QEvent* /*event*/)
{
    std::unique_lock lock(m_mutex);
    const Task result = takeFirst(m_results);
    lock.unlock();
    result();
}

void WorkerQueue::stop()
{
    m_stop.request_stop();
}

void WorkerQueue::abandon()
{
    stop();
    ++m_generation;
}

} // namespace lockstep
