#pragma once

#include "music/activations.h"

#include <torch/torch.h>

#include <span>

namespace pitchlens {

/// A note network's outputs, each frames × keys.
struct ActivationTensors {
    torch::Tensor onset;    ///< probability
    torch::Tensor sounding; ///< probability
    torch::Tensor bend;     ///< semitones from the key
    torch::Tensor velocity; ///< 0 to 1

    /// Rounds the first `frames.size()` frames into `frames`.
    void quantise(std::span<ActivationFrame> frames) const;
};

} // namespace pitchlens
