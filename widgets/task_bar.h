#pragma once

#include "background_task.h"

#include <QFrame>

class QLabel;
class QProgressBar;

namespace pitchlens {

/// A background task with a bar that shows, while it runs, what it does, how far it is and a way to cancel.
class TaskBar : public QFrame {
    Q_OBJECT

public:
    TaskBar();

    /// As BackgroundTask::start().
    template <typename Work, typename Take>
    void start(const QString& doing, Work work, Take take) {
        begin(doing);
        m_task.start(std::move(work), [this, take = std::move(take)](auto&& result) {
            hide();
            take(std::forward<decltype(result)>(result));
        });
    }

    /// Without a signal.
    void cancel();

    bool isRunning() const { return m_task.isRunning(); }

    /// The first few of the latest work, a line each, and how many more there are. Empty if it gave none.
    QString warnings() const;

Q_SIGNALS:
    void failed(const QString& message);
    void cancelledByUser();

private:
    void begin(const QString& doing);

    BackgroundTask m_task;
    QStringList m_warnings;
    QLabel* m_doing;
    QProgressBar* m_progress;
};

} // namespace pitchlens
