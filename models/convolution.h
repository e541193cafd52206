#pragma once

#include <torch/torch.h>

namespace pitchlens {

/// Each along the third and the fourth dimension.
struct ConvolutionSteps {
    std::array<std::int64_t, 2> stride{1, 1};
    std::array<std::int64_t, 2> padding{0, 0};
    std::array<std::int64_t, 2> dilation{1, 1};
};

/// torch::conv2d, with a faster gradient of the weights on processors that have AVX2 but not AVX-512. There
/// oneDNN's takes over twice as long as the convolution itself. `bias` may be undefined.
torch::Tensor convolve(const torch::Tensor& input, const torch::Tensor& weight, const torch::Tensor& bias,
                       const ConvolutionSteps& steps);

/// The same plus `sum`, if that is defined, and then through a ReLU if `rectify`. The caller must not use
/// `sum` again.
torch::Tensor convolveAndAdd(const torch::Tensor& input, const torch::Tensor& weight,
                             const torch::Tensor& bias, const ConvolutionSteps& steps,
                             const torch::Tensor& sum, bool rectify);

} // namespace pitchlens
