#include "pesto/attention.h"

namespace pitchlens::pesto {

Attention::Attention(const std::string& kind, std::int64_t channels) {
    namespace nn = torch::nn;
    const auto reduced = [channels](int ratio) { return std::max<std::int64_t>(1, channels / ratio); };
    const auto mix = [](std::int64_t inputs, std::int64_t outputs, bool hasBias) {
        return nn::Conv2d(nn::Conv2dOptions(inputs, outputs, 1).bias(hasBias));
    };
    if (kind != "ca") {
        const std::int64_t inner = reduced(kind == "cbam" ? 4 : 16);
        const nn::Conv2d down = mix(channels, inner, false);
        m_squeeze = register_module("squeeze", nn::Sequential(down, nn::ReLU(), mix(inner, channels, false)));
    }
    if (kind == "cbam")
        m_spatial = register_module("spatial",
                                    nn::Conv2d(nn::Conv2dOptions(2, 1, {1, 9}).padding({0, 4}).bias(false)));
    if (kind.ends_with("ca")) {
        const std::int64_t inner = reduced(kind == "ca" ? 4 : 6);
        const nn::Conv2d down = mix(channels, inner, true);
        m_coordinate = register_module("coordinate", nn::Sequential(down, nn::BatchNorm2d(inner), nn::Mish(),
                                                                    mix(inner, channels, true)));
    }
}

torch::Tensor Attention::forward(torch::Tensor input) {
    constexpr int channels = 1;
    constexpr int bins = 3;
    if (m_squeeze) {
        torch::Tensor gate = m_squeeze->forward(input.mean(bins, true));
        if (m_spatial)
            gate = gate + m_squeeze->forward(input.amax(bins, true));
        input = input * gate.sigmoid();
    }
    if (m_spatial)
        input =
            input * m_spatial(torch::cat({input.mean(channels, true), input.amax(channels, true)}, channels))
                        .sigmoid();
    if (m_coordinate)
        input = input * m_coordinate->forward(input.mean(bins, true)).sigmoid();
    return input;
}

} // namespace pitchlens::pesto
