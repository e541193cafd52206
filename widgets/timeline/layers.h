#pragma once

#include "timeline/activation_layer.h"
#include "timeline/comparison_layer.h"
#include "timeline/curve_layer.h"
#include "timeline/mark_layers.h"
#include "timeline/selection_layer.h"
#include "timeline/spectrogram_layer.h"

#include "project/corrections.h"

namespace pitchlens {

/// All that is drawn of a transcription, in the window and in figures alike.
struct Layers {
    SpectrogramLayer spectrogram;
    LaneLayer lanes;
    ActivationLayer activations;
    BeatLayer grid{BeatLayer::Style::Grid};
    NoteLayer candidates{NoteStyle::Candidate};
    NoteLayer notes;
    ComparisonLayer comparison; ///< takes the place of `notes` while it has one
    SelectionLayer selection;
    CurveLayer curve;

    // For bands above the panes.
    SectionLayer sections;
    BeatLayer beats{BeatLayer::Style::Handles};

    void setMarks(const Marks& marks);

    /// The layers of each pane, from the top one down.
    std::vector<std::vector<Layer*>> panes(bool isStacked);

    /// Suits the notes to what lies behind them.
    void colourNotes(bool isStacked);

    std::optional<Range> pitchExtent() const;
};

} // namespace pitchlens
