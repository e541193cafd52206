#include "pesto/front_end.h"

#include "music/pitch.h"

namespace pitchlens::pesto {
namespace {

constexpr int binsPerOctave = 12 * binsPerSemitone;

double hzOfBin(int bin) {
    return hzFromPitch(lowestBinPitch + static_cast<double>(bin) / binsPerSemitone);
}

} // namespace

FrontEnd::FrontEnd(Transform transform, FrameGrid grid) : m_hop(grid.hop) {
    const auto lengthOf = [&](int bin) {
        return static_cast<int>(
            std::ceil(grid.rate / ((std::exp2(1.0 / binsPerOctave) - 1) * hzOfBin(bin) + transform.gamma)));
    };
    for (int first = 0; first < transform.bins; first += binsPerOctave) {
        const int count = std::min(binsPerOctave, transform.bins - first);
        const int lead = (lengthOf(first) + 1) / 2;
        const std::int64_t hops = grid.frameCount(lengthOf(first));
        const torch::Tensor taps = torch::zeros({count, 2, hops * grid.hop});
        for (int index = 0; index < count; ++index) {
            const int length = lengthOf(first + index);
            const int before = (length + 1) / 2;
            const torch::Tensor phases = torch::arange(-before, length - before, torch::kDouble) *
                                         (-2 * std::numbers::pi * hzOfBin(first + index) / grid.rate);
            const torch::Tensor window = torch::hann_window(length, torch::kDouble) * (2 / std::sqrt(length));
            taps[index]
                .narrow(1, lead - before, length)
                .copy_(torch::stack({phases.cos(), phases.sin()}) * window);
        }
        m_groups.push_back({lead, taps.view({2 * count, 1, hops, grid.hop}).permute({0, 3, 1, 2})});
    }
}

Chunking FrontEnd::chunking(int frames) const {
    const int lead = m_groups.front().lead;
    return {frames, lead, lead + m_hop, /*mirrorsEnds=*/true};
}

torch::Tensor FrontEnd::operator()(std::span<const float> chunk, std::int64_t frames) const {
    const torch::Tensor samples = torch::from_blob(const_cast<float*>(chunk.data()), {std::ssize(chunk)});
    std::vector<torch::Tensor> octaves;
    for (const auto& [lead, weight] : m_groups) {
        // With a hop's samples as channels, a strided filter becomes a short dense convolution.
        const std::int64_t hops = frames + weight.size(3) - 1;
        const torch::Tensor input =
            samples.narrow(0, m_groups.front().lead - lead, hops * m_hop).view({1, 1, hops, m_hop});
        octaves.push_back(torch::conv2d(input.permute({0, 3, 1, 2}), weight)
                              .permute({0, 2, 3, 1})
                              .reshape({frames, -1, 2}));
    }
    return torch::cat(octaves, 1);
}

torch::Tensor decibelsOf(const torch::Tensor& values) {
    const auto parts = values.unbind(-1);
    return (parts[0].square() + parts[1].square()).clamp_min_(leastPower).log10_().mul_(10);
}

} // namespace pitchlens::pesto
