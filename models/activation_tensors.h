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

/// In row-major order, from any device and type.
std::vector<float> valuesOf(const torch::Tensor& tensor);

} // namespace pitchlens
