#pragma once

#include "dsp/vqt.h"
#include "support/random.h"

#include <torch/torch.h>

namespace pitchlens::harmonic {

constexpr FrameGrid frameGrid{16000, 384};
constexpr int semitones = 99; ///< from A0 up to half the sample rate
constexpr int binsPerSemitone = 3;
constexpr int binCount = semitones * binsPerSemitone;
constexpr int spectrumCount = 2;

/// The spectra, then two channels that tell each semitone its place.
constexpr int inputChannels = spectrumCount * binsPerSemitone + 2;

/// Frames on each side whose loudness sets a frame's reference level: about four seconds.
constexpr int loudnessReach = 168;

/// The network takes frames in pairs.
inline std::int64_t evenFrames(double frames) {
    return 2 * static_cast<std::int64_t>(std::ceil(frames / 2));
}

/// Two variable-Q transforms, one sharp in pitch and one sharp in time.
class Spectra {
public:
    /// `tuning` moves every bin, in semitones.
    explicit Spectra(double tuning = 0);

    /// Samples on each side of a frame's centre that affect it.
    std::int64_t reach() const { return m_transforms.front().reach(); }

    /// Frames × spectrumCount × binCount magnitudes, placed as in Vqt::magnitudes().
    torch::Tensor operator()(std::span<const float> samples, std::int64_t firstCentre,
                             std::int64_t frames) const;

private:
    std::array<Vqt, spectrumCount> m_transforms;
};

/// The RMS of the hop around each frame's centre, placed in the same way.
torch::Tensor frameLoudness(std::span<const float> samples, std::int64_t firstCentre, std::int64_t frames);

/// Frames × semitones × inputChannels: the spectra on a log scale that is 0 for silence and follows the
/// loudest sound nearby, so that neither the recording's level nor a loud passage far away matters.
/// `loudness` covers loudnessReach more frames on each side.
torch::Tensor networkInput(const torch::Tensor& spectra, const torch::Tensor& loudness);

/// The same straight from samples, placed as in Vqt::magnitudes(). `gains`, if given, weigh the bins.
torch::Tensor networkInput(const Spectra& spectra, std::span<const float> samples, std::int64_t firstCentre,
                           std::int64_t frames, const torch::Tensor& gains = {});

/// A gain for each bin: a tilt and a few ripples, as from another microphone in another place.
torch::Tensor randomEqualiser(Random& random, double decibels);

} // namespace pitchlens::harmonic
