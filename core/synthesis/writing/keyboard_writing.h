#pragma once

#include "synthesis/writing/harmony.h"

namespace pitchlens::synthesis {

/// Two hands, which change every few bars between runs, arpeggios, broken and repeated chords, trills and
/// melodies. The range must span two octaves.
Notes writeKeyboardPiece(const Harmony& harmony, Range range, Random& random);

/// Chords in one rhythm, to go under a melody.
Notes writeAccompaniment(const Harmony& harmony, Range range, Random& random);

/// Lets the notes ring as under a sustaining pedal that is changed with the chords, and at times left up.
void addPedal(Notes& notes, const Harmony& harmony, Random& random);

} // namespace pitchlens::synthesis
