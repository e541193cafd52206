#pragma once

#include "music/f0_track.h"
#include "music/note.h"

#include <optional>

namespace pitchlens {

struct Vibrato {
    double rate = 0;  ///< Hz
    double width = 0; ///< cents to either side
};

/// From the note's longest run of swings at 3 to 10 Hz and of 6 cents or more to either side; nothing under
/// two cycles. It reads the curve where that follows the note, as it is more exact, and else the note's bend.
std::optional<Vibrato> vibratoOf(const Note& note, const F0Track& curve = {});

} // namespace pitchlens
