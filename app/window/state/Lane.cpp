#include "app/window/state/Lane.h"

#include "app/QtText.h"

namespace lockstep {

Lane::Lane(QObject* parent) : QObject(parent)
{
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
}

Lane::~Lane()
{
    stop();
    m_thread.waitForDone();
}

void Lane::start(std::function<void(const Job&)> work, FailureHandler onFailure)
{
    stop();
    m_stop = {};
    run(std::move(work), std::move(onFailure), m_stop.get_token());
}

void Lane::enqueue(std::function<void(const Job&)> work, FailureHandler onFailure)
{
    run(std::move(work), std::move(onFailure), {});
}

void Lane::run(std::function<void(const Job&)> work, FailureHandler onFailure, std::stop_token stop)
{
    Job job;
    job.deliver = [this, generation = m_generation](std::function<void()> result) {
        QMetaObject::invokeMethod(this, [this, generation, result = std::move(result)] {
            if (generation == m_generation)
                result();
        });
    };
    job.progress.stop = std::move(stop);
    job.progress.listener = [this, deliver = job.deliver,
                             last = std::make_shared<std::pair<std::string, int>>()](const std::string& stage,
                                                                                     double fraction) {
        const std::pair now(stage, static_cast<int>(100 * fraction));
        if (std::exchange(*last, now) != now)
            deliver([this, now] { emit progressed(qt(now.first), now.second); });
    };

    m_thread.start([this, job, work = std::move(work), onFailure = std::move(onFailure)] {
        try {
            if (!job.progress.stop.stop_requested())
                work(job);
        } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): stopping is a normal ending
        } catch (...) {
            QMetaObject::invokeMethod(this,
                                      [onFailure, error = std::current_exception()] { onFailure(error); });
        }
        QMetaObject::invokeMethod(this, [this] {
            if (--m_unfinished == 0)
                emit busyChanged(false);
        });
    });
    if (++m_unfinished == 1)
        emit busyChanged(true);
}

void Lane::stop()
{
    m_stop.request_stop();
}

void Lane::abandon()
{
    stop();
    ++m_generation;
}

} // namespace lockstep
