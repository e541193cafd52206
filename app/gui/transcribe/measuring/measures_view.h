#pragma once

#include "transcribe/desk.h"

#include <QTabWidget>
#include <QTimer>

namespace pitchlens {

/// The drawer under the timeline: the table of notes, the histogram of pitches and the tempo curve.
class MeasuresView : public QTabWidget {
    Q_OBJECT

public:
    explicit MeasuresView(Desk& desk);

protected:
    /// The pages are built when it is first shown.
    void showEvent(QShowEvent* event) override;

private:
    Desk& m_desk;
    QTimer m_refresh; ///< of the page in sight, once for a burst of changes
};

} // namespace pitchlens
