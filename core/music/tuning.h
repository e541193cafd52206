#pragma once

#include "music/note.h"

namespace pitchlens {

/// How far the notes lie from the keys at A4 = 440 Hz as a whole, in semitones from -0.5 to 0.5: a circular
/// mean in which long and sure notes count most. 0 without notes.
double estimateTuning(const Notes& notes);

} // namespace pitchlens
