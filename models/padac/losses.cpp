#include "padac/losses.h"

#include "mel_filters.h"

#include <ATen/autocast_mode.h>
#include <fmt/format.h>

namespace pitchlens::padac {
namespace {

constexpr double leastMagnitude = 1e-5;

/// Batch × frames × bins.
torch::Tensor magnitudes(const torch::Tensor& audio, std::int64_t window) {
    const torch::Tensor frames =
        torch::reflection_pad1d(audio, {window / 2, window / 2}).unfold(1, window, window / 4);
    const torch::Tensor parts =
        torch::view_as_real(torch::fft::rfft(frames * torch::hann_window(window, audio.options())));
    // Several times as fast as abs() of complex numbers. The floor keeps the root's gradient finite.
    return (parts.select(3, 0).square() + parts.select(3, 1).square() + 1e-20).sqrt();
}

torch::Tensor logDistance(const torch::Tensor& made, const torch::Tensor& real) {
    return torch::l1_loss(made.clamp_min(leastMagnitude).log(), real.clamp_min(leastMagnitude).log()) /
           std::numbers::ln10;
}

template <typename Term>
torch::Tensor sumOver(std::size_t count, Term term) {
    std::vector<torch::Tensor> terms(count);
    for (std::size_t index = 0; index < count; ++index)
        terms[index] = term(index);
    return torch::stack(terms).sum();
}

} // namespace

MelLoss::MelLoss(int rate) {
    for (std::int64_t window = 32, bands = 5; window <= 2048; window *= 2, bands *= 2)
        m_filters.push_back(register_buffer(fmt::format("filters{}", window),
                                            melFilters(MelScale::Slaney, rate, window, bands)));
}

torch::Tensor MelLoss::forward(const torch::Tensor& made, const torch::Tensor& real) const {
    const c10::impl::ExcludeDispatchKeyGuard inFloat32(c10::autocast_dispatch_keyset);
    return sumOver(m_filters.size(), [&](std::size_t scale) {
        const torch::Tensor& filters = m_filters[scale];
        const auto mel = [&](const torch::Tensor& audio) {
            return torch::linear(magnitudes(audio, 2 * (filters.size(1) - 1)), filters);
        };
        return logDistance(mel(made), mel(real));
    });
}

torch::Tensor spectralDistance(const torch::Tensor& made, const torch::Tensor& real) {
    constexpr std::array windows = {2048, 512};
    return sumOver(windows.size(), [&](std::size_t scale) {
        const torch::Tensor ours = magnitudes(made, windows[scale]),
                            theirs = magnitudes(real, windows[scale]);
        return 2 * logDistance(ours, theirs) + torch::l1_loss(ours, theirs);
    });
}

torch::Tensor discriminatorLoss(const Judgement& both, Adversarial form) {
    return sumOver(both.verdicts.size(), [&](std::size_t index) {
        const auto halves = both.verdicts[index].chunk(2);
        const torch::Tensor &real = halves[0], &made = halves[1];
        return form == Adversarial::Hinge ? (1 - real).relu().mean() + (1 + made).relu().mean()
                                          : (1 - real).square().mean() + made.square().mean();
    });
}

torch::Tensor adversarialLoss(const Judgement& made, Adversarial form) {
    return sumOver(made.verdicts.size(), [&](std::size_t index) {
        const torch::Tensor shortfall = 1 - made.verdicts[index];
        return (form == Adversarial::Hinge ? shortfall.relu() : shortfall.square()).mean();
    });
}

torch::Tensor featureLoss(const Judgement& made, const Judgement& real) {
    return sumOver(made.features.size(), [&](std::size_t index) {
        const torch::Tensor difference = made.features[index] - real.features[index];
        // As l1_loss, but its gradient is one pass that keeps the channels last.
        return (difference * difference.detach().sign()).permute({0, 2, 3, 1}).mean(torch::kFloat);
    });
}

} // namespace pitchlens::padac
