#pragma once

#include "harmonic/network.h"
#include "music/note_decoder.h"

namespace pitchlens::harmonic {

DecoderOptions decoderOptions();

/// Fills `frames` from the outputs for a batch of one, starting at its frame `first`.
void storeActivations(const Outputs& outputs, std::int64_t first, std::span<ActivationFrame> frames);

} // namespace pitchlens::harmonic
