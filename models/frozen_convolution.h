#pragma once

#include "convolution.h"

namespace pitchlens {

/// A convolution that has finished training. On a CPU it runs, with what follows it, as one oneDNN kernel on
/// weights that are laid out for it.
class FrozenConvolution {
public:
    /// `bias` may be undefined. `usualSize` is that of the last two dimensions of a typical input.
    FrozenConvolution(const torch::Tensor& weight, const torch::Tensor& bias, const ConvolutionSteps& steps,
                      std::array<std::int64_t, 2> usualSize);

    /// As convolveAndAdd().
    torch::Tensor operator()(const torch::Tensor& input, const torch::Tensor& sum, bool rectify) const;

private:
    torch::Tensor m_weight;
    torch::Tensor m_bias;
    ConvolutionSteps m_steps;
};

} // namespace pitchlens
