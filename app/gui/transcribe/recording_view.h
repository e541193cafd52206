#pragma once

#include "timeline/layers.h"
#include "timeline/timeline.h"
#include "transcribe/desk.h"

namespace pitchlens {

/// The timeline of the document's layers, overlaid or stacked, and the actions that arrange and zoom it.
class RecordingView : public Timeline {
    Q_OBJECT

public:
    struct Tools {
        Tool& ruler;
        Tool& panes;
        Tool& sections;
        Tool& beats;
    };

    /// Its actions appear in `menu`. The desk is told what lies under the pointer.
    RecordingView(Desk& desk, Layers& layers, const Tools& tools, QMenu* menu);

    /// Those of its actions that deserve a button; null between groups.
    const QList<QAction*>& buttonActions() const { return m_buttonActions; }

    View view() const;
    void setView(const View& view);

    /// Widens the pitch range, if it must, to show every note.
    void includeNotes();

    /// Lays out the panes anew; needed when a comparison starts or ends.
    void arrange();

private:
    void follow(const Document& document, const Tools& tools);
    void addArrangeActions(QWidget* workspace, QMenu* menu);
    void addZoomActions(QWidget* workspace, QMenu* menu);
    void zoomToFit();
    QString describe(const Pane& pane) const;

    Viewport& m_viewport;
    Layers& m_layers;
    QAction* m_overlaid = nullptr;
    QAction* m_stacked = nullptr;
    QList<QAction*> m_buttonActions;
};

} // namespace pitchlens
