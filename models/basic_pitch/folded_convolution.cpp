#include "basic_pitch/folded_convolution.h"

namespace pitchlens::basic_pitch {

FoldedConvolution::FoldedConvolution(const torch::Tensor& weight, const torch::Tensor& bias, int binStride,
                                     int binPadding, int binsPerGroup)
    : m_outputs(weight.size(0)), m_bias(bias.repeat({binsPerGroup})) {
    const std::int64_t taps = weight.size(3);
    const int inputsPerGroup = binsPerGroup * binStride;
    const std::int64_t overhang = std::max<std::int64_t>(binPadding, taps - binPadding - binStride);
    const std::int64_t reach = (overhang + inputsPerGroup - 1) / inputsPerGroup; // groups on each side
    const std::int64_t span = (2 * reach + 1) * inputsPerGroup;

    std::vector<torch::Tensor> perBin;
    for (int bin = 0; bin < binsPerGroup; ++bin) {
        const std::int64_t before = reach * inputsPerGroup + bin * binStride - binPadding;
        perBin.push_back(torch::pad(weight, {before, span - before - taps}));
    }
    m_weight = torch::cat(perBin)
                   .unflatten(3, {-1, inputsPerGroup})
                   .permute({0, 4, 1, 2, 3})
                   .flatten(1, 2)
                   .contiguous(torch::MemoryFormat::ChannelsLast);
}

torch::Tensor FoldedConvolution::operator()(const torch::Tensor& input) const {
    const std::int64_t frames = input.size(0);
    const torch::Tensor image = input.reshape({1, frames, -1, m_weight.size(1)}).permute({0, 3, 1, 2});
    return torch::conv2d(image, m_weight, m_bias, 1, {m_weight.size(2) / 2, m_weight.size(3) / 2})
        .permute({0, 2, 3, 1})
        .reshape({frames, -1, m_outputs});
}

} // namespace pitchlens::basic_pitch
