#include "background_task.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace pitchlens {
namespace {

constexpr int mostThreads = 64; // so many that a short task never queues behind long ones

/// It belongs to the GUI thread and outlives all tasks, so it also receives what they post.
QThreadPool& pool() {
    static QThreadPool* const threads = [] {
        auto* made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(mostThreads);
        qAddPostRoutine([] { pool().waitForDone(); });
        return made;
    }();
    return *threads;
}

} // namespace

void TaskJob::post(std::function<void()> action) const {
    const auto unlessCancelled = [stop = stop, action = std::move(action)] {
        if (!stop.stop_requested())
            action();
    };
    QMetaObject::invokeMethod(&pool(), unlessCancelled, Qt::QueuedConnection);
}

void BackgroundTask::start(std::function<void(const TaskJob&)> work) {
    cancel();
    m_stop = {};
    pool().start([this, work = std::move(work), stop = m_stop.get_token()] {
        TaskJob job{{stop}};
        job.onProgress = [&](double fraction) {
            job.post([this, fraction] { Q_EMIT progressed(fraction); });
        };
        job.onWarning = [&](const std::string& message) {
            job.post([this, message] { Q_EMIT warned(QString::fromStdString(message)); });
        };
        try {
            job.throwIfStopped();
            work(job);
            job.post([this] { finish([] {}); });
        } catch (const std::exception& error) { // Cancelled too, whose report is dropped like any late one
            job.post([this, message = QString::fromUtf8(error.what())] {
                finish([&] { Q_EMIT failed(message); });
            });
        }
    });
}

void BackgroundTask::whenFree(std::function<void()> starter) {
    if (isRunning())
        m_waiting = std::move(starter);
    else
        starter();
}

void BackgroundTask::cancel() {
    m_stop.request_stop();
    m_waiting = nullptr;
}

void BackgroundTask::finish(const std::function<void()>& report) {
    m_stop.request_stop();
    const QPointer alive(this); // the report may destroy the task's owner
    report();
    if (alive && m_waiting)
        whenFree(std::exchange(m_waiting, nullptr));
}

} // namespace pitchlens
