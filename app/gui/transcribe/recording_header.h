#pragma once

#include "controls.h"

#include "audio/audio_reader.h"

#include <QFrame>

namespace pitchlens {

/// The strip above a recording: its name, and the buttons of the commonest commands.
class RecordingHeader : public QFrame {
    Q_OBJECT

public:
    /// `icons` has a null where a gap belongs.
    RecordingHeader(const QList<QAction*>& modes, const QList<QAction*>& icons, QAction* primary);

    void describe(const QString& name, const AudioInfo& info, bool isModified);

private:
    QLabel* m_title = withRole(new ElidedLabel, "title");
    QLabel* m_details = plainLabel({}, "muted");
};

} // namespace pitchlens
