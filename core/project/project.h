#pragma once

#include "audio/mono_reader.h"
#include "music/f0_decoder.h"
#include "music/note_decoder.h"
#include "project/corrections.h"

namespace pitchlens {

/// How a project's notes and curve were found.
struct ModelSettings {
    std::string model;                    ///< a name or a file; empty for none
    std::optional<Thresholds> thresholds; ///< by default the model's own
    std::string curveModel;
    std::optional<F0Options> curveOptions;
    bool isSolo = false;    ///< the notes come from the curve
    bool isComplete = true; ///< the models had heard all of the recording

    bool operator==(const ModelSettings&) const = default;
};

/// How the window and figures show a project.
struct View {
    std::optional<Range> time;  ///< by default all of it
    std::optional<Range> pitch; ///< by default that of the notes and the curve
    bool isStacked = false;     ///< the notes lie under the spectrogram, not over it
    bool showsSpectrogram = true;
    bool showsNotes = true;
    std::string colours;      ///< the name of a colour map; empty for the first
    double dynamicRange = 45; ///< dB

    bool operator==(const View&) const = default;
};

/// A recording, what models found in it and what the user made of that.
struct Project {
    std::filesystem::path audio;
    double duration = 0; ///< seconds
    Channel channel;
    ModelSettings analysis;
    std::shared_ptr<const Notes> foundNotes = std::make_shared<Notes>(); ///< sorted
    std::shared_ptr<const F0Track> foundCurve = std::make_shared<F0Track>();
    Corrections corrections;
    View view;
    std::uintmax_t audioBytes = 0; ///< the recording's size at the last save

    Notes notes() const { return corrections.applyTo(*foundNotes); }
    F0Track curve() const { return corrections.applyTo(*foundCurve); }

    /// The user's, or else the estimate. Corrections do not move that, unless they are all there is.
    double tuning() const;

    /// With that tuning.
    Markup markup() const;
};

} // namespace pitchlens
