#pragma once

#include "music/note.h"
#include "support/range.h"

#include <string>

// A tuning is how far a recording's keys lie above those at A4 = 440 Hz, in semitones.

namespace pitchlens {

/// The frequencies that users may give A4, in Hz.
constexpr Range concertPitches{330, 550};

double tuningOfConcertPitch(double hz);
double concertPitchOf(double tuning);

/// To the cent, from -0.5 to 0.49: a circular median, in which long and sure notes count most. 0 without
/// notes.
double estimateTuning(const Notes& notes);

/// The key that plays a note in that tuning. Views and MIDI files both go by it.
int keyOf(const Note& note, double tuning);

/// How far a pitch lies above the nearest key in that tuning.
double centsOf(double pitch, double tuning);

/// "A4 ≈ 442 Hz".
std::string describeTuning(double tuning);

} // namespace pitchlens
