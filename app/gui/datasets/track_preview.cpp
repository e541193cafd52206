#include "datasets/track_preview.h"

#include "music/tuning.h"

#include <QBoxLayout>

namespace pitchlens {
namespace {

constexpr double pitchMargin = 4;   // semitones beyond the outermost labels
constexpr double firstSeconds = 12; // in view at first: few enough for a shift of a tenth to show

} // namespace

TrackPreview::TrackPreview() : m_timeline(new Timeline(m_viewport, m_tool)) {
    m_notes.setOverlayColour(m_spectrogram.colourMap().overlay);
    m_timeline->setPanes({{&m_spectrogram, &m_notes, &m_curve}});
    m_timeline->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_timeline);
}

TrackPreview::~TrackPreview() {
    delete m_timeline; // before the layers that it shows
}

void TrackPreview::setTrack(const Track* track) {
    m_reading.cancel();
    m_measuring.cancel();
    m_spectrogram.clear();
    m_timeline->overview().setPeaks({});
    showLabels({}, {});
    m_timeline->setVisible(track != nullptr);
    if (!track)
        return;

    m_reading.start([this, track = *track](const TaskJob& job) {
        const double seconds = openAudio(track.audio)->info().seconds();
        job.post([this, track, seconds] {
            m_viewport.reset(seconds);
            m_viewport.setTime({0, firstSeconds});
            m_spectrogram.setRecording(track.audio, track.channel, seconds);
        });
        job.post([this, notes = track.loadNotes ? track.loadNotes() : Notes(),
                  curve = track.loadF0 ? track.loadF0() : F0Track()] { showLabels(notes, curve); });
    });
    m_measuring.start(
        [file = track->audio](const Job& job) { return measurePeaks(file, [](const auto&) {}, job); },
        [this](WaveformPeaks peaks) { m_timeline->overview().setPeaks(std::move(peaks)); });
}

void TrackPreview::showLabels(Notes notes, F0Track curve) {
    m_viewport.setTuning(estimateTuning(notes));
    m_notes.setNotes(std::make_shared<const Notes>(std::move(notes)));
    m_curve.setCurve(std::make_shared<const F0Track>(std::move(curve)));
    const std::optional<Range> extent = joined({m_notes.pitchExtent(), m_curve.pitchExtent()});
    if (extent)
        m_viewport.setPitch({extent->from - pitchMargin, extent->to + pitchMargin});
}

} // namespace pitchlens
