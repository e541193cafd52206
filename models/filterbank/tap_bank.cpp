#include "filterbank/tap_bank.h"

#include "music/pitch.h"

#include <ATen/autocast_mode.h>

namespace pitchlens::filterbank {
namespace {

constexpr double epsilon = 1.19e-7;
constexpr double prunedLogAlpha = 3;
constexpr int combHarmonics = 5;

/// Adds a Hann-windowed complex sinusoid to the middle of two rows, unless it reaches past half the rate.
void addVqtFilter(double hz, const torch::Tensor& real, const torch::Tensor& imaginary) {
    const double alpha = std::exp2(1.0 / filtersPerOctave) - 1;
    if (hz * (1 + 0.75 * alpha) > frameGrid.rate / 2.0)
        return;
    const double length = frameGrid.rate / (alpha * hz + vqtGamma);
    const torch::Tensor phases =
        torch::arange(-std::ceil(length / 2), std::floor(length / 2), torch::kDouble) *
        (2 * std::numbers::pi * hz / frameGrid.rate);
    const std::int64_t count = phases.numel();
    const torch::Tensor window = torch::hann_window(count, torch::kDouble);
    real.narrow(0, (tapCount - count) / 2, count) += window * phases.cos();
    imaginary.narrow(0, (tapCount - count) / 2, count) += window * phases.sin();
}

torch::Tensor firstTaps(Design::Start start) {
    torch::Tensor taps = torch::zeros({2 * filterCount, tapCount});
    if (start == Design::Start::Random)
        return taps.uniform_(-1 / std::sqrt(tapCount), 1 / std::sqrt(tapCount));
    const bool isComb = start == Design::Start::Comb;
    for (int filter = 0; filter < filterCount; ++filter)
        for (int harmonic = 1; harmonic <= (isComb ? combHarmonics : 1); ++harmonic)
            addVqtFilter(harmonic * hzFromPitch(lowestPitch + 12.0 * filter / filtersPerOctave), taps[filter],
                         taps[filterCount + filter]);
    return isComb ? taps / (taps.amax(1, true) + epsilon) : taps;
}

torch::Tensor turnedByQuarter(const torch::Tensor& signals) {
    // An inverse real FFT ignores what this makes of the bins at 0 and at half the rate.
    return torch::fft::irfft(torch::fft::rfft(signals) * c10::complex<double>(0, -1), signals.size(-1));
}

/// The transform is its own negative transpose, which spares the gradient LibTorch's complex FFT of full
/// length.
class Hilbert : public torch::autograd::Function<Hilbert> {
public:
    static torch::Tensor forward(torch::autograd::AutogradContext*, const torch::Tensor& signals) {
        return turnedByQuarter(signals);
    }
    static torch::autograd::variable_list backward(torch::autograd::AutogradContext*,
                                                   const torch::autograd::variable_list& gradients) {
        return {-turnedByQuarter(gradients[0])};
    }
};

} // namespace

torch::Tensor hilbertTransform(const torch::Tensor& signals) {
    return Hilbert::apply(signals);
}

TapBank::TapBank(const Settings& settings) : m_design(settings), m_prunes(settings.flag("prune")) {
    const torch::Tensor first =
        firstTaps(m_design.start)
            .narrow(0, 0, (m_design.kind == Design::Kind::Hilbert ? 1 : 2) * filterCount)
            .clone();
    m_weights = m_design.kind == Design::Kind::FixedComb ? register_buffer("weights", first)
                                                         : register_parameter("weights", first);
    if (m_design.dropout == Design::Dropout::Gaussian)
        m_logVariance =
            register_buffer("log_variance", torch::full({1, tapCount}, settings.number("log_variance")));
    else if (m_design.dropout == Design::Dropout::Variational)
        m_logVariance = register_parameter( // flat, as it is no matrix that Muon could take
            "log_variance", torch::full({first.numel()}, settings.number("log_variance")));
}

torch::Tensor TapBank::taps() const {
    if (m_frozenTaps.defined())
        return m_frozenTaps;
    const torch::Tensor weights = m_prunes && !is_training() && m_logVariance.defined()
                                      ? m_weights * (logAlpha() <= prunedLogAlpha)
                                      : m_weights;
    return m_design.kind == Design::Kind::Hilbert ? torch::cat({weights, hilbertTransform(weights)})
                                                  : weights;
}

torch::Tensor TapBank::powers(const torch::Tensor& audio) const {
    const c10::impl::ExcludeDispatchKeyGuard inFloat32(c10::autocast_dispatch_keyset); // it spans 80 dB
    const torch::Tensor frames = audio.unfold(1, tapCount, frameGrid.hop).contiguous();
    const torch::Tensor responses = torch::linear(frames, taps());
    if (is_training() && m_logVariance.defined()) {
        torch::Tensor noisy = responses.narrow(2, 0, m_weights.size(0));
        noisy += (torch::linear(frames.square(), m_logVariance.view({-1, tapCount}).exp()) + epsilon).sqrt() *
                 torch::randn_like(noisy);
    }
    return responses.square().unflatten(2, {2, filterCount}).sum(2);
}

torch::Tensor TapBank::logAlpha() const {
    return m_logVariance.view({-1, tapCount}) - (m_weights.square() + epsilon).log();
}

/// Molchanov, Ashukha and Vetrov's approximation.
torch::Tensor TapBank::divergence() const {
    constexpr double k1 = 0.63576, k2 = 1.87320, k3 = 1.48695;
    const torch::Tensor logs = logAlpha();
    return k1 - k1 * (k2 + k3 * logs).sigmoid().mean() - 0.5 * torch::log_sigmoid(logs).mean();
}

torch::Tensor TapBank::prunableShare() const {
    const torch::NoGradGuard noGradients;
    return (logAlpha() > prunedLogAlpha).mean(torch::kFloat);
}

void TapBank::freeze() {
    eval();
    m_frozenTaps = taps().detach();
}

} // namespace pitchlens::filterbank
