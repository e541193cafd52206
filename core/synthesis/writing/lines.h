#pragma once

#include "synthesis/writing/harmony.h"

// Parts with one note at a time. A note that ends where the next begins is joined to it; a gap is a rest.

namespace pitchlens::synthesis {

struct MelodyStyle {
    Range range;
    double shortest = 0.1; ///< seconds
    double repeats = 0.1;  ///< chance that a note repeats the last one's pitch
    double leaps = 0.2;    ///< chance of more than a step
};

/// Phrases of steps, leaps, runs and long notes, with breaths between them.
Notes writeMelody(const Harmony& harmony, const MelodyStyle& style, Random& random);

/// One line for each range, the first being the bass. They move from chord to chord almost together, with
/// passing notes, ties and pauses.
std::vector<Notes> writeChorale(const Harmony& harmony, const std::vector<Range>& ranges, Random& random);

/// A repeated or walking figure on the chords' roots.
Notes writeBassLine(const Harmony& harmony, Range range, Random& random);

} // namespace pitchlens::synthesis
