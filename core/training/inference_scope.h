#pragma once

#include <torch/torch.h>

namespace pitchlens {

/// Lives while LibTorch works without gradients on one of several threads.
class InferenceScope {
public:
    /// A new thread would otherwise share its first layers among all cores, which changes their rounding.
    InferenceScope() { at::internal::lazy_init_num_threads(); }

private:
    torch::InferenceMode m_noGradients;
};

} // namespace pitchlens
