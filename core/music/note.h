#pragma once

#include "support/range.h"

#include <algorithm>
#include <string>
#include <vector>

namespace pitchlens {

struct Note {
    double onset = 0;     ///< seconds
    double offset = 0;    ///< seconds: where the sound ends, pedal included
    double pitch = 0;     ///< fractional MIDI
    int velocity = 0;     ///< 1 to 127, or 0 where a label gives none
    float confidence = 1; ///< 0 to 1
    /// Semitones above `pitch` in equal slices of the note's duration; empty for a steady note.
    std::vector<float> bend;

    int part = 0;             ///< an index into a project's parts
    bool isCorrected = false; ///< the user made, changed or confirmed it
    std::string label;

    double duration() const { return offset - onset; }

    int playedVelocity() const { return velocity > 0 ? std::min(velocity, 127) : 80; }

    /// The pitch with its bend at a time in seconds; the nearer end's outside the note.
    double pitchAt(double time) const;

    /// With other ends, and its bend where it sounded.
    Note within(Range time) const;

    bool operator==(const Note&) const = default;
};

using Notes = std::vector<Note>;

/// By onset, then pitch: the order in which readers and the decoder return notes.
inline std::pair<double, double> placeOf(const Note& note) {
    return {note.onset, note.pitch};
}

void sortNotes(Notes& notes);

} // namespace pitchlens
