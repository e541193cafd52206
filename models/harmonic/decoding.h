#pragma once

#include "harmonic/network.h"
#include "music/note_decoder.h"

namespace pitchlens::harmonic {

DecoderOptions decoderOptions();

/// Fills `frames` from the start of the maps for a batch of one.
void storeActivations(const torch::Tensor& maps, std::span<ActivationFrame> frames);

} // namespace pitchlens::harmonic
