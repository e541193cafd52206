#include "pesto/decoding.h"

#include "music/pitch.h"
#include "support/random.h"

namespace pitchlens::pesto {
namespace {

constexpr int toneCount = 40;
constexpr int peakReach = 2;         // classes on each side that are averaged
constexpr int framesAtOnce = 32;     // so that a layer's values stay in the processor's cache
constexpr int countedHarmonics = 10; // higher ones lie so close that they would cover all bins

/// An octave around middle C, at ten places between two bins: a network may answer in whole bins.
double pitchOfTone(int tone) {
    return 54 + 0.3 * tone;
}

float harmonicShare(std::span<const float> powers, double pitch) {
    double covered = 0;
    for (int harmonic = 1; harmonic <= countedHarmonics; ++harmonic) {
        const auto centre =
            std::lround((pitch + 12 * std::log2(harmonic) - lowestBinPitch) * binsPerSemitone);
        for (auto bin = std::max(0L, centre - 2); bin <= centre + 2 && bin < std::ssize(powers); ++bin)
            covered += powers[bin];
    }
    return std::min(1.0, covered / std::accumulate(powers.begin(), powers.end(), 0.0));
}

} // namespace

torch::Tensor probabilitiesOf(const Network& network, const torch::Tensor& decibels) {
    const torch::Tensor cropped = decibels.slice(1, margin, -margin).to(network.lastWeights().device());
    std::vector<torch::Tensor> parts = cropped.split(cropped.is_cpu() ? framesAtOnce : 32 * framesAtOnce);
    for (torch::Tensor& part : parts)
        part = network.forward(part);
    return torch::cat(parts).cpu();
}

torch::Tensor calibrationTones(Transform transform) {
    const FrontEnd frontEnd(transform, {ownRate, 512});
    const Chunking chunking = frontEnd.chunking(1);
    const torch::Tensor phases =
        torch::arange(chunking.lead + 512 + chunking.tail, torch::kDouble) * (2 * std::numbers::pi / ownRate);
    Random random(0);
    std::vector<torch::Tensor> tones;
    for (int tone = 0; tone < toneCount; ++tone) {
        const torch::Tensor samples = torch::zeros_like(phases, torch::kFloat);
        for (int harmonic = 1; harmonic <= 5; ++harmonic) {
            const double amplitude = harmonic == 1 ? 1 : random.uniform();
            samples.add_((phases * (harmonic * hzFromPitch(pitchOfTone(tone))) + random.uniform()).sin(),
                         amplitude);
        }
        // Recordings have a floor of noise, and a network that has learned from them may need it.
        for (float& sample : std::span(samples.data_ptr<float>(), samples.numel()))
            sample += random.normal(0, 0.01);
        tones.push_back(frontEnd({samples.data_ptr<float>(), static_cast<std::size_t>(samples.numel())}, 1));
    }
    return decibelsOf(torch::cat(tones));
}

Calibration calibrate(const Network& network, const torch::Tensor& tones) {
    std::array<F0Frame, toneCount> frames;
    storeF0Frames(probabilitiesOf(network, tones), tones, 0, frames);
    const torch::Tensor errors = torch::empty({toneCount});
    for (int tone = 0; tone < toneCount; ++tone)
        errors[tone] = frames[tone].candidates[0].pitch - pitchOfTone(tone);
    const torch::Tensor shift = errors.quantile(0.5);
    return {shift.item<double>(), (errors - shift).abs().quantile(0.5).item<double>()};
}

void storeF0Frames(const torch::Tensor& probabilities, const torch::Tensor& decibels, double shift,
                   std::span<F0Frame> frames) {
    const std::int64_t turn = std::lround(shift * binsPerSemitone);
    const auto pitchOfClass = [=](int index) {
        return std::max(0.0, static_cast<double>(index + turn) / binsPerSemitone - shift);
    };
    const torch::Tensor turned = probabilities.roll(-turn, 1);
    const torch::Tensor powers = (decibels * (std::numbers::ln10 / 10)).exp_();
    const std::size_t bins = powers.size(1);
    for (std::size_t index = 0; index < frames.size(); ++index) {
        F0Frame& frame = frames[index];
        frame.candidates = highestPeaks({turned.data_ptr<float>() + index * classCount, classCount},
                                        peakReach, pitchOfClass);
        frame.confidence =
            harmonicShare({powers.data_ptr<float>() + index * bins, bins}, frame.candidates[0].pitch);
    }
}

} // namespace pitchlens::pesto
