#include "transcribe/recording_header.h"

#include <QHBoxLayout>

namespace pitchlens {

RecordingHeader::RecordingHeader(const QList<QAction*>& modes, const QList<QAction*>& icons,
                                 QAction* primary) {
    constexpr int gap = 14;
    withRole(this, "top");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(gap, 6, gap, 6);
    row->setSpacing(3);
    row->addWidget(m_title);
    row->addSpacing(10);
    row->addWidget(m_details, 1);
    for (QAction* action : modes)
        row->addWidget(toolButton(action, Qt::ToolButtonTextBesideIcon));
    row->addSpacing(gap);
    for (QAction* action : icons)
        action ? row->addWidget(toolButton(action)) : row->addSpacing(gap);
    row->addSpacing(gap);
    row->addWidget(withRole(toolButton(primary, Qt::ToolButtonTextBesideIcon), "primary"));
}

void RecordingHeader::describe(const QString& name, const AudioInfo& info, bool isModified) {
    const QString channels = info.channels == 1   ? tr("mono")
                             : info.channels == 2 ? tr("stereo")
                                                  : tr("%1 channels").arg(info.channels);
    m_title->setText(name);
    m_details->setText(tr("%1 kHz, %2").arg(info.rate / 1000.0).arg(channels) +
                       (isModified ? tr("  ·  not saved") : ""));
}

} // namespace pitchlens
