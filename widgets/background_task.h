#pragma once

#include "support/job.h"

#include <QObject>

namespace pitchlens {

/// A Job whose work can also hand things to the GUI thread.
struct TaskJob : Job {
    /// Runs `action` on the GUI thread, unless the task has been cancelled by then.
    void post(std::function<void()> action) const;
};

/// One piece of work at a time, off the GUI thread. Starting another, cancel() and destruction all stop the
/// earlier one without waiting for it, and nothing more is heard from it. So work must own what it uses.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    ~BackgroundTask() override { cancel(); }

    void start(std::function<void(const TaskJob&)> work);

    /// `take` gets the result of `work` on the GUI thread, when the task no longer counts as running.
    template <typename Work, typename Take>
    void start(Work work, Take take) {
        start([this, work = std::move(work), take = std::move(take)](const TaskJob& job) {
            auto result = std::make_shared<decltype(work(job))>(work(job));
            job.post([this, take, result] { finish([&] { take(std::move(*result)); }); });
        });
    }

    /// Calls `starter` now, or when the work under way has ended; a later call takes its place. Were that
    /// work stopped instead, a slider in steady motion would never show a result.
    void whenFree(std::function<void()> starter);
    bool hasWaiting() const { return m_waiting != nullptr; }

    void cancel();
    bool isRunning() const { return m_stop.stop_possible() && !m_stop.stop_requested(); }

Q_SIGNALS:
    void progressed(double fraction);
    void warned(const QString& message);
    void failed(const QString& message);

private:
    void finish(const std::function<void()>& report);

    std::function<void()> m_waiting;
    std::stop_source m_stop{std::nostopstate};
};

} // namespace pitchlens
