#pragma once

#include "synthesis/instruments/sample_library.h"
#include "synthesis/writing/harmony.h"

// Sounds that have no notes.

namespace pitchlens::synthesis {

/// A groove with fills, on a sampled or modelled kit.
Part playDrums(const Harmony& harmony, const SampleLibrary& library, const Stage& stage, Random& random);

/// From one pair of hands to a full hall.
Part applaud(const Stage& stage, Random& random);

/// Bumps, clicks and rustles, on average `spacing` seconds apart.
Part makeClatter(const Stage& stage, double spacing, Random& random);

} // namespace pitchlens::synthesis
