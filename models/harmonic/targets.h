#pragma once

#include "harmonic/network.h"
#include "music/note.h"
#include "training/recipe.h"

namespace pitchlens::harmonic {

/// What the network should say of `frames` frames from `firstFrame`, with the notes moved by `transposition`
/// semitones. Each tensor is frames × keys: "onset", "sounding", "bend", "velocity" (0 where unknown).
///
/// A note near the middle between two keys is marked on both, so that no tuning halves its probability.
Example targetsFor(const Notes& notes, std::int64_t firstFrame, std::int64_t frames,
                   double transposition = 0);

Losses lossesOf(const Outputs& outputs, const Batch& targets);

} // namespace pitchlens::harmonic
