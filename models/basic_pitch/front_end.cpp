#include "basic_pitch/front_end.h"

namespace pitchlens::basic_pitch {
namespace {

constexpr int binsPerOctave = 36;
constexpr int octaves = 9;
constexpr int bins = 309;
constexpr int taps = 256;
constexpr double usualPeak = 0.316;   // -10 dB
constexpr double quietestPeak = 1e-4; // -80 dB

/// Bins from a fundamental to its harmonics ½ and 1 to 7.
constexpr std::array harmonicShifts = {-36, 0, 36, 57, 72, 84, 93, 101};

} // namespace

FrontEnd::FrontEnd()
    : m_filters(register_buffer("filters", torch::empty({2 * binsPerOctave * taps}))),
      m_lowPass(register_buffer("low_pass", torch::empty({taps}))),
      m_binGains(register_buffer("bin_gains", torch::empty({bins}))),
      m_scale(register_buffer("scale", torch::empty({1}))),
      m_offset(register_buffer("offset", torch::empty({1}))) {}

torch::Tensor FrontEnd::forward(torch::Tensor window) const {
    // The floor under the logarithm is absolute, so the published program hears a quiet take differently.
    window = window * (usualPeak / window.abs().max().clamp_min(quietestPeak));
    const torch::Tensor decibels = (magnitudes(window).square() + 1e-10).log10();
    const auto [lowest, highest] = decibels.aminmax();
    const torch::Tensor levels =
        (decibels - lowest) / (highest - lowest).clamp_min(1e-12) * m_scale + m_offset;

    const int below = -harmonicShifts.front();
    const torch::Tensor padded = torch::pad(levels, {below, contourBins + harmonicShifts.back() - bins});
    std::vector<torch::Tensor> harmonics;
    harmonics.reserve(harmonicShifts.size());
    for (const int shift : harmonicShifts)
        harmonics.push_back(padded.narrow(1, below + shift, contourBins));
    return torch::stack(harmonics, 2);
}

torch::Tensor FrontEnd::magnitudes(torch::Tensor signal) const {
    std::vector<torch::Tensor> frames(octaves); // lowest octave first
    for (int level = 0; level < octaves; ++level) {
        if (level > 0)
            signal = halveRate(signal);
        const torch::Tensor padded = torch::reflection_pad1d(signal.unsqueeze(0), {taps / 2, taps / 2})[0];
        frames[octaves - 1 - level] = padded.unfold(0, taps, hop >> level).narrow(0, 0, windowFrames);
    }
    const auto parts = torch::linear(torch::stack(frames, 1), m_filters.view({-1, taps})).chunk(2, 2);
    return torch::hypot(parts[0], parts[1]).flatten(1).narrow(1, octaves * binsPerOctave - bins, bins) *
           m_binGains;
}

torch::Tensor FrontEnd::halveRate(const torch::Tensor& signal) const {
    // A matrix whose rows are the low-pass at successive offsets makes many outputs in one product.
    constexpr int outputsPerRow = 32;
    constexpr int rowTaps = taps + 2 * outputsPerRow;
    const torch::Tensor shifted = torch::pad(m_lowPass, {0, rowTaps + 2 - taps})
                                      .repeat({outputsPerRow})
                                      .as_strided({outputsPerRow, rowTaps}, {rowTaps, 1});
    const torch::Tensor rows =
        torch::pad(signal, {taps / 2 - 1, rowTaps}).unfold(0, rowTaps, 2 * outputsPerRow);
    return torch::linear(rows, shifted).flatten().narrow(0, 0, signal.size(0) / 2);
}

} // namespace pitchlens::basic_pitch
