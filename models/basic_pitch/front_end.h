#pragma once

#include <torch/torch.h>

namespace pitchlens::basic_pitch {

constexpr int sampleRate = 22050;
constexpr int hop = 256;
constexpr int windowSamples = 43844;
constexpr int windowFrames = 172;
constexpr int contourBins = 264; ///< three to a key

/// The octave-by-octave CQT that the weights were trained on, which a direct CQT does not replace exactly.
class FrontEnd : public torch::nn::Module {
public:
    FrontEnd();

    /// One window of samples to frames × contourBins × 8 harmonics, scaled to the window's range of levels.
    torch::Tensor forward(torch::Tensor window) const;

private:
    torch::Tensor magnitudes(torch::Tensor signal) const;
    torch::Tensor halveRate(const torch::Tensor& signal) const;

    torch::Tensor m_filters; ///< the top octave's: real parts, then imaginary
    torch::Tensor m_lowPass;
    torch::Tensor m_binGains;
    torch::Tensor m_scale;
    torch::Tensor m_offset;
};

} // namespace pitchlens::basic_pitch
