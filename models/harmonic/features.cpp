#include "harmonic/features.h"

namespace pitchlens::harmonic {
namespace {

constexpr int smoothingReach = 42;     // frames
constexpr double floorRatio = 1e-3;    // of the reference level: -60 dB
constexpr double quietestLevel = 1e-5; // RMS; -100 dB is under the noise of a 16-bit recording
constexpr double logScale = 0.4;       // brings the values near unit size

VqtSettings bandwidth(double alpha, double gamma, double tuning) {
    return {.grid = frameGrid,
            .lowestPitch = lowestKey + tuning - 1.0 / binsPerSemitone,
            .binsPerOctave = 12 * binsPerSemitone,
            .binCount = binCount,
            .alpha = alpha,
            .gamma = gamma};
}

torch::Tensor referenceLevels(const torch::Tensor& loudness) {
    const torch::Tensor loudest = loudness.unfold(0, 2 * (loudnessReach - smoothingReach) + 1, 1).amax(1);
    return loudest.clamp_min(quietestLevel).log().unfold(0, 2 * smoothingReach + 1, 1).mean(1).exp();
}

} // namespace

Spectra::Spectra(double tuning)
    : m_transforms{Vqt(bandwidth(0.0194, 4.5, tuning)), Vqt(bandwidth(0.0389, 18, tuning))} {}

torch::Tensor Spectra::operator()(std::span<const float> samples, std::int64_t firstCentre,
                                  std::int64_t frames) const {
    const torch::Tensor spectra = torch::empty({frames, spectrumCount, binCount});
    for (int index = 0; index < spectrumCount; ++index) {
        std::vector<float> magnitudes = m_transforms[index].magnitudes(samples, firstCentre, frames);
        spectra.select(1, index).copy_(torch::from_blob(magnitudes.data(), {frames, binCount}));
    }
    return spectra;
}

torch::Tensor frameLoudness(std::span<const float> samples, std::int64_t firstCentre, std::int64_t frames) {
    const std::int64_t start = firstCentre - frameGrid.hop / 2;
    const torch::Tensor signal = torch::from_blob(const_cast<float*>(samples.data()), {std::ssize(samples)});
    const torch::Tensor hops =
        torch::pad(signal, {-start, start + frames * frameGrid.hop - std::ssize(samples)});
    return hops.view({frames, frameGrid.hop}).square().mean(1).sqrt();
}

torch::Tensor networkInput(const torch::Tensor& spectra, const torch::Tensor& loudness) {
    const std::int64_t frames = spectra.size(0);
    const torch::Tensor gains = (floorRatio * referenceLevels(loudness)).reciprocal().view({frames, 1, 1});
    const torch::Tensor levels = (spectra * gains).add_(1).log_().mul_(logScale);

    const torch::Tensor input = torch::empty({frames, semitones, inputChannels});
    const float* level = levels.data_ptr<float>();
    float* cell = input.data_ptr<float>();
    for (std::int64_t frame = 0; frame < frames; ++frame, level += spectrumCount * binCount) {
        for (int semitone = 0; semitone < semitones; ++semitone) {
            for (int spectrum = 0; spectrum < spectrumCount; ++spectrum)
                cell = std::copy_n(level + spectrum * binCount + semitone * binsPerSemitone, binsPerSemitone,
                                   cell);
            const float place = 2.0F * semitone / semitones - 1;
            *cell++ = place;
            *cell++ = place * place;
        }
    }
    return input;
}

torch::Tensor networkInput(const Spectra& spectra, std::span<const float> samples, std::int64_t firstCentre,
                           std::int64_t frames, const torch::Tensor& gains) {
    const torch::Tensor magnitudes = spectra(samples, firstCentre, frames);
    return networkInput(
        gains.defined() ? magnitudes * gains : magnitudes,
        frameLoudness(samples, firstCentre - loudnessReach * frameGrid.hop, frames + 2 * loudnessReach));
}

torch::Tensor randomEqualiser(Random& random, double decibels) {
    const torch::Tensor place = torch::linspace(-1, 1, binCount);
    torch::Tensor curve = place * random.normal() + 0.7 * random.normal();
    for (const double cycles : {0.5, 1.0, 2.0, 4.0, 9.0}) {
        const double phase = random.uniform(0, 2 * std::numbers::pi);
        const double rate = std::numbers::pi * cycles * random.uniform(0.7, 1.4);
        curve += (place * rate + phase).cos_() * (0.7 * random.normal() / std::pow(cycles, 0.3));
    }
    return (curve * (decibels * std::numbers::ln10 / 20)).exp_();
}

} // namespace pitchlens::harmonic
