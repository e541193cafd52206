#pragma once

#include "music/f0_track.h"
#include "music/note.h"

// What the editing commands make of sorted notes, or of a curve. Times and distances are in seconds.

namespace pitchlens {

constexpr double shortestEditedNote = 0.01;

/// Moves them as one, as far as keeps them within the recording and on the piano's keys or an octave above.
Notes moved(Notes notes, double seconds, double semitones, double duration);

/// Moves each start and each end. Bends stay where they sound.
Notes resized(Notes notes, double startBy, double endBy, double duration);

/// Those that sound at that moment become two.
Notes splitAt(const Notes& notes, double moment);

/// Notes that follow one another become one, which has the pitch of the longest and bends to the others.
/// Among chords, those of each key and part become one.
Notes merged(const Notes& notes, double tuning);

enum class CurveRepair { OctaveUp, OctaveDown, MendOctaves, Erase };

/// The curve's points in a passage after that. Mending moves each voiced stretch by octaves to where it
/// continues the one before.
F0Track repaired(const F0Track& curve, Range passage, CurveRepair repair);

} // namespace pitchlens
