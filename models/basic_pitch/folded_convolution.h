#pragma once

#include <torch/torch.h>

namespace pitchlens::basic_pitch {

/// A fixed convolution over time × bins × channels that keeps the number of frames. It treats groups of
/// neighbouring bins as further channels, since layers of few channels leave most of a processor idle.
class FoldedConvolution {
public:
    /// `weight` is outputs × inputs × frames × bins. `binsPerGroup` must divide the number of output bins.
    FoldedConvolution(const torch::Tensor& weight, const torch::Tensor& bias, int binStride, int binPadding,
                      int binsPerGroup);

    torch::Tensor operator()(const torch::Tensor& input) const;

private:
    std::int64_t m_outputs;
    torch::Tensor m_weight;
    torch::Tensor m_bias;
};

} // namespace pitchlens::basic_pitch
