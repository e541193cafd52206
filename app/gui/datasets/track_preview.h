#pragma once

#include "background_task.h"
#include "timeline/curve_layer.h"
#include "timeline/note_layer.h"
#include "timeline/spectrogram_layer.h"
#include "timeline/timeline.h"

#include "datasets/dataset.h"

namespace pitchlens {

/// A track's labels over its spectrogram. It shows as much as can be read; the checks report the rest.
class TrackPreview : public QWidget {
    Q_OBJECT

public:
    TrackPreview();
    ~TrackPreview() override;

    /// Null for none.
    void setTrack(const Track* track);

    const Notes& notes() const { return m_notes.notes(); }

private:
    void showLabels(Notes notes, F0Track curve);

    Viewport m_viewport;
    PassageTool m_tool{m_viewport};
    SpectrogramLayer m_spectrogram;
    NoteLayer m_notes;
    CurveLayer m_curve;
    Timeline* m_timeline;
    BackgroundTask m_reading;
    BackgroundTask m_measuring;
};

} // namespace pitchlens
