#pragma once

#include <torch/torch.h>

namespace pitchlens {

enum class MelScale { Slaney, Htk };

/// Bands × (window / 2 + 1): triangles of equal area, evenly spaced in mel from 0 to half the rate.
torch::Tensor melFilters(MelScale scale, int rate, std::int64_t window, std::int64_t bands);

} // namespace pitchlens
