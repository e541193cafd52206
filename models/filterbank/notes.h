#pragma once

#include "filterbank/network.h"
#include "music/note_decoder.h"
#include "training/recipe.h"

// From notes to what the network should say, and back.

namespace pitchlens::filterbank {

/// "frame", "onset" and "offset", each frames × keys.
Example targetsFor(const Notes& notes, std::int64_t firstFrame, std::int64_t frames);

DecoderOptions decoderOptions();

/// Of the first example, from `firstFrame` on.
void storeActivations(const Logits& logits, std::int64_t firstFrame, std::span<ActivationFrame> frames);

} // namespace pitchlens::filterbank
