#include "padac/discriminators.h"

#include <fmt/format.h>

namespace pitchlens::padac {
namespace {

constexpr std::array<std::int64_t, 5> periods = {2, 3, 5, 7, 11};
constexpr std::array<std::int64_t, 3> windows = {2048, 1024, 512};
constexpr std::array bandEdges = {0.0, 0.1, 0.25, 0.5, 0.75, 1.0};
constexpr double leak = 0.1;

torch::Tensor mirrored(const torch::Tensor& audio, std::int64_t before, std::int64_t after) {
    return torch::reflection_pad1d(audio, {before, after});
}

/// A row for each place in the period.
torch::Tensor folded(const torch::Tensor& audio, std::int64_t period) {
    const torch::Tensor whole = mirrored(audio, 0, period - audio.size(1) % period);
    return whole.unflatten(1, {-1, period}).transpose(1, 2).contiguous().unsqueeze(3).permute({0, 3, 1, 2});
}

/// Each has a row for each frame, and real and imaginary parts as channels.
std::vector<torch::Tensor> bandsOf(const torch::Tensor& audio, std::int64_t window) {
    const std::int64_t hop = window / 4;
    const std::int64_t margin = (window - hop) / 2;
    const torch::Tensor padded = mirrored(audio, margin, margin + (hop - audio.size(1) % hop) % hop);
    const torch::Tensor frames = padded.unfold(1, window, hop) * torch::hann_window(window, audio.options());
    const torch::Tensor spectra = torch::view_as_real(torch::fft::rfft(frames)).permute({0, 3, 1, 2});
    const auto binAt = [&](double share) { return static_cast<std::int64_t>(share * spectra.size(3)); };
    std::vector<torch::Tensor> bands;
    for (std::size_t band = 0; band + 1 < bandEdges.size(); ++band)
        bands.push_back(spectra.slice(3, binAt(bandEdges[band]), binAt(bandEdges[band + 1]))
                            .contiguous(torch::MemoryFormat::ChannelsLast));
    return bands;
}

} // namespace

Discriminators::Discriminators(std::int64_t width) {
    for (const std::int64_t period : periods)
        m_byPeriod.push_back(add(fmt::format("period{}", period), 1,
                                 {{1, width, 5, 3},
                                  {width, 4 * width, 5, 3},
                                  {4 * width, 16 * width, 5, 3},
                                  {16 * width, 32 * width, 5, 3},
                                  {32 * width, 32 * width, 5}}));
    const ConvolutionShape halving{width, width, 9, 2, 1, 3};
    for (const std::int64_t window : windows)
        m_byWindow.push_back(
            add(fmt::format("window{}", window), bandEdges.size() - 1,
                {{2, width, 9, 1, 1, 3}, halving, halving, halving, {width, width, 3, 1, 1, 3}}));
}

Discriminators::Discriminator Discriminators::add(const std::string& name, std::size_t bands,
                                                  const std::vector<ConvolutionShape>& stack) {
    const auto addLayer = [&](const std::string& layer, const ConvolutionShape& shape) {
        return register_module(name + "_" + layer, std::make_shared<NormalisedConvolution>(shape));
    };
    Discriminator discriminator{std::vector<Layers>(bands),
                                addLayer("output", {stack.back().outputs, 1, 3, 1, 1, stack.back().rows})};
    for (std::size_t band = 0; band < bands; ++band)
        for (std::size_t layer = 0; layer < stack.size(); ++layer)
            discriminator.stacks[band].push_back(addLayer(fmt::format("{}_{}", band, layer), stack[layer]));
    return discriminator;
}

void Discriminators::Discriminator::judge(std::vector<torch::Tensor> bands, Judgement& judgement) const {
    for (std::size_t band = 0; band < bands.size(); ++band) {
        for (const auto& layer : stacks[band]) {
            bands[band] = layer->forward(bands[band]);
            judgement.features.push_back(torch::leaky_relu_(bands[band], leak));
        }
    }
    judgement.verdicts.push_back(
        output->forward(bands.size() == 1 ? bands[0] : torch::cat(bands, 3)).to(torch::kFloat));
}

Judgement Discriminators::forward(const torch::Tensor& audio) const {
    const torch::Tensor centred = audio - audio.mean(1, true);
    const torch::Tensor levelled = 0.8 * centred / (centred.abs().amax(1, true) + 1e-9);
    Judgement judgement;
    for (std::size_t index = 0; index < periods.size(); ++index)
        m_byPeriod[index].judge({folded(levelled, periods[index])}, judgement);
    for (std::size_t index = 0; index < windows.size(); ++index)
        m_byWindow[index].judge(bandsOf(levelled, windows[index]), judgement);
    return judgement;
}

} // namespace pitchlens::padac
