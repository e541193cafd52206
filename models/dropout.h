#pragma once

#include <torch/torch.h>

namespace pitchlens {

/// Dropout to the nearest 1/256, for maps with their channels last in memory. It draws eight decisions at a
/// time: on a CPU, LibTorch's own takes as long as a narrow convolution.
torch::Tensor dropOut(const torch::Tensor& maps, double share);

} // namespace pitchlens
