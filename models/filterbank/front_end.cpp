#include "filterbank/front_end.h"

#include "mel_filters.h"
#include "music/pitch.h"

namespace pitchlens::filterbank {
namespace {

constexpr int melWindow = 2048;
constexpr int melBands = 229;
constexpr double leastPower = 1e-20; // so low that a recording's level does not matter
constexpr double bernoulliRate = 0.1;

} // namespace

FrontEnd::FrontEnd(const Settings& settings) : design(settings) {
    if (design.hasTaps()) {
        bank = register_module("bank", std::make_shared<TapBank>(settings));
        m_norm = register_module("norm", torch::nn::BatchNorm1d(filterCount));
    } else if (design.kind == Design::Kind::Mel) {
        m_weighting = melFilters(MelScale::Htk, frameGrid.rate, melWindow, melBands);
    } else {
        const double alpha = std::exp2(1.0 / filtersPerOctave) - 1;
        const double gamma = design.kind == Design::Kind::Vqt ? vqtGamma : 0;
        m_vqt.emplace(VqtSettings{frameGrid, lowestPitch, filtersPerOctave, filterCount, alpha, gamma});
        const torch::Tensor hz =
            hzFromPitch(lowestPitch) * (torch::arange(filterCount) / double{filtersPerOctave}).exp2();
        m_weighting = frameGrid.rate / (alpha * hz + gamma);
    }
}

std::int64_t FrontEnd::bins() const {
    return design.kind == Design::Kind::Mel ? melBands : filterCount;
}

int FrontEnd::margin() const {
    return m_vqt ? static_cast<int>(m_vqt->reach()) : (bank ? tapCount : melWindow) / 2;
}

torch::Tensor FrontEnd::prepare(std::span<const float> samples, std::int64_t frames) const {
    if (m_vqt) {
        std::vector<float> magnitudes = m_vqt->magnitudes(samples, margin(), frames);
        return torch::from_blob(magnitudes.data(), {frames, filterCount}).square() * m_weighting;
    }
    const torch::Tensor audio = torch::from_blob(const_cast<float*>(samples.data()),
                                                 {(frames - 1) * frameGrid.hop + 2 * margin() + 1});
    if (bank)
        return audio.clone();
    const torch::Tensor spectra =
        torch::fft::rfft(audio.unfold(0, melWindow, frameGrid.hop) * torch::hann_window(melWindow));
    return torch::linear(torch::real(spectra).square() + torch::imag(spectra).square(), m_weighting)
        .to(torch::kFloat);
}

torch::Tensor FrontEnd::powers(const torch::Tensor& prepared) const {
    return bank ? bank->powers(prepared) : prepared;
}

torch::Tensor FrontEnd::picture(const torch::Tensor& powers, const torch::Tensor& peak) {
    torch::Tensor levels =
        ((powers / peak.clamp_min(leastPower)).clamp_min(1e-8).log() / (8 * std::numbers::ln10)) + 1;
    if (!bank)
        return levels;
    levels = m_norm(levels.flatten(0, 1)).relu().view_as(levels);
    return torch::dropout(levels, bernoulliRate,
                          is_training() && design.dropout == Design::Dropout::Bernoulli);
}

} // namespace pitchlens::filterbank
