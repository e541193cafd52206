#pragma once

#include "music/f0_track.h"
#include "music/note.h"

namespace pitchlens {

/// The notes of one voice or instrument, from an evenly spaced curve. A note ends where the curve is unvoiced
/// or settles on another pitch, so a pitch that is repeated without a break stays one note.
Notes soloNotes(const F0Track& curve);

} // namespace pitchlens
