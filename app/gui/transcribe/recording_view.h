#pragma once

#include "timeline/activation_layer.h"
#include "timeline/comparison_layer.h"
#include "timeline/curve_layer.h"
#include "timeline/spectrogram_layer.h"
#include "timeline/timeline.h"
#include "workspace.h"

namespace pitchlens {

/// The layers that Transcribe shows.
struct Layers {
    SpectrogramLayer spectrogram;
    LaneLayer lanes;
    ActivationLayer activations;
    NoteLayer notes;
    ComparisonLayer comparison; ///< takes the place of `notes` while it has one
    CurveLayer curve;
};

/// The timeline of the layers, overlaid or stacked, and the actions that arrange and zoom it.
class RecordingView : public Timeline {
    Q_OBJECT

public:
    /// Its actions belong to `workspace` and appear in `menu`.
    RecordingView(Viewport& viewport, Tool& tool, Layers& layers, Workspace* workspace, QMenu* menu);

    /// Those of its actions that deserve a button; null between groups.
    const QList<QAction*>& buttonActions() const { return m_buttonActions; }

    /// Widens the pitch range, if it must, to show every note.
    void includeNotes();

    /// Lays out the panes anew; needed when a comparison starts or ends.
    void arrange();

Q_SIGNALS:
    /// What lies under the pointer, in words; empty when it has left.
    void readoutChanged(const QString& text);

private:
    void addArrangeActions(Workspace* workspace, QMenu* menu);
    void addZoomActions(Workspace* workspace, QMenu* menu);
    void colourNotes();
    void zoomToFit();
    std::optional<Range> pitchExtent() const;
    QString describe(const Pane& pane) const;

    Viewport& m_viewport;
    Layers& m_layers;
    QAction* m_stacked = nullptr;
    QList<QAction*> m_buttonActions;
};

} // namespace pitchlens
