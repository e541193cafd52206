#pragma once

#include "music/f0_track.h"
#include "music/note.h"

#include <cmath>
#include <vector>

namespace pitchlens::synthesis {

/// Pitch and loudness curves have this many frames per second.
constexpr int controlRate = 200;

/// What the players of one clip share.
struct Stage {
    int rate = 16000;
    double seconds = 12;
    double tuning = 0; ///< semitones above A4 = 440 Hz

    std::vector<float> silence() const { return std::vector<float>(std::lround(seconds * rate)); }
    std::size_t frameCount() const { return static_cast<std::size_t>(seconds * controlRate) + 2; }
};

/// Sound with its labels: one player's, or a whole clip's.
struct Part {
    std::vector<float> samples;
    Notes notes;
    F0Track f0; ///< empty unless one note sounds at a time
};

/// Adds `part` to `mix`, with its loudness while it plays at `decibels`.
void mixIn(Part& mix, const Part& part, double decibels = 0);

/// Sets the note's bend from a function of time that gives the sounding pitch.
template <typename PitchAt>
void traceBend(Note& note, PitchAt pitchAt) {
    constexpr double slicesPerSecond = 100;
    std::vector<float> bend(static_cast<std::size_t>(note.duration() * slicesPerSecond) + 1);
    for (std::size_t slice = 0; slice < bend.size(); ++slice)
        bend[slice] = pitchAt(note.onset + (slice + 0.5) * note.duration() / bend.size()) - note.pitch;
    note.bend = std::move(bend);
}

/// Moves the note's end, keeping its pitch curve in place.
void moveOffset(Note& note, double offset);

/// Sorted notes of which no two sound one pitch at once: those that start together become one, and a later
/// one takes over from an earlier.
Notes mergeUnisons(Notes notes);

/// The notes within the piano's keys that start before `seconds`, cut there.
Notes notesWithin(Notes notes, double seconds);

} // namespace pitchlens::synthesis
