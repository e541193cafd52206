#include "task_bar.h"

#include "controls.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace pitchlens {

TaskBar::TaskBar() : m_doing(new ElidedLabel), m_progress(new QProgressBar) {
    setProperty("notice", "information");
    m_progress->setRange(0, 1000);
    m_progress->setTextVisible(false);
    auto* stop = withRole(new QPushButton(tr("Cancel")), "link");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 8, 6);
    row->setSpacing(14);
    row->addWidget(m_doing);
    row->addWidget(m_progress, 1);
    row->addWidget(stop);
    hide();

    connect(stop, &QPushButton::clicked, this, [this] {
        cancel();
        Q_EMIT cancelledByUser();
    });
    connect(&m_task, &BackgroundTask::progressed, this,
            [this](double fraction) { m_progress->setValue(qRound(fraction * m_progress->maximum())); });
    connect(&m_task, &BackgroundTask::warned, this,
            [this](const QString& message) { m_warnings << message; });
    connect(&m_task, &BackgroundTask::failed, this, [this](const QString& message) {
        hide();
        Q_EMIT failed(message);
    });
}

void TaskBar::cancel() {
    m_task.cancel();
    hide();
}

QString TaskBar::warnings() const {
    constexpr int mostLines = 3;
    const qsizetype rest = m_warnings.size() - mostLines;
    return m_warnings.mid(0, mostLines).join('\n') + (rest > 0 ? tr("\n… and %L1 more").arg(rest) : "");
}

void TaskBar::begin(const QString& doing) {
    m_warnings.clear();
    m_doing->setText(doing);
    m_progress->setValue(0);
    show();
}

} // namespace pitchlens
