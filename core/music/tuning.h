#pragma once

#include "music/note.h"

#include <string>

// A tuning is how far a recording's keys lie above those at A4 = 440 Hz, in semitones from -0.5 to 0.49.

namespace pitchlens {

/// To the cent: a circular median, in which long and sure notes count most. 0 without notes.
double estimateTuning(const Notes& notes);

/// The key that plays a note in that tuning. Views and MIDI files both go by it.
int keyOf(const Note& note, double tuning);

/// "A4 ≈ 442 Hz".
std::string describeTuning(double tuning);

} // namespace pitchlens
