#pragma once

#include "synthesis/writing/harmony.h"

namespace pitchlens::synthesis {

constexpr Range guitarRange{40, 84};

/// Chords fingered on six strings: strummed, picked one string at a time, or plucked over a thumbed bass.
Notes writeGuitarChords(const Harmony& harmony, Random& random);

/// A melody with stopped and ringing notes and some double stops.
Notes writePluckedSolo(const Harmony& harmony, Range range, Random& random);

/// Gives some notes a slide into or out of them, a bend or vibrato.
void addFretting(Notes& notes, Random& random);

} // namespace pitchlens::synthesis
