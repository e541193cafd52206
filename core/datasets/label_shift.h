#pragma once

#include "audio/mono_reader.h"
#include "music/f0_track.h"
#include "music/note.h"

namespace pitchlens {

/// How far labels lie after and above the sound. Each is 0 unless the evidence is clear.
struct LabelShift {
    double seconds = 0;
    int semitones = 0;

    bool operator==(const LabelShift&) const = default;
};

/// Compares sorted notes with a recording, from the first note on and for half a minute at most.
/// It finds constant shifts of 0.15 to 1 s and of 1 to 12 semitones. Throws Error if the audio is unreadable.
LabelShift findLabelShift(const std::filesystem::path& audio, Channel channel, const Notes& notes);

/// The curve cut into notes wherever it pauses or moves to another pitch.
Notes steadyStretches(const F0Track& track);

} // namespace pitchlens
