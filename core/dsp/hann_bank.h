#pragma once

#include "dsp/fft.h"

#include <cstdint>
#include <span>

namespace pitchlens {

/// A complex sinusoid under a Hann window.
struct HannFilter {
    double frequency = 0; ///< cycles per sample
    double length = 0;    ///< samples

    /// Samples on each side of the centre that count: a little more than the window, since the filter's
    /// spectrum is cut off.
    std::int64_t reach() const;
};

/// Applies filters of like length to a signal block by block (overlap-save), giving magnitudes every `hop`
/// samples. Each filter weighs its band of the block's spectrum. Folding that band onto one point per hop
/// is the same as sampling the output once per hop, so a short inverse FFT gives all the block's frames.
class HannBank {
public:
    struct Shape {
        int length = 0; ///< samples in a block
        int points = 0; ///< of the inverse FFT
        int frames = 0; ///< that a block yields

        auto operator<=>(const Shape&) const = default;
    };

    /// A cheap shape for computing `frameCount` frames. Over all frame counts there are only a few.
    static Shape shapeFor(std::int64_t reach, int hop, std::int64_t frameCount);

    /// The longest filter comes first.
    HannBank(std::span<const HannFilter> filters, int hop, Shape shape);

    /// Writes the magnitude of filter f around `samples[firstCentre + n * hop]` to `rows[n * rowSize + f]`.
    void apply(std::span<const float> samples, std::int64_t firstCentre, std::int64_t frameCount, float* rows,
               int rowSize) const;

private:
    struct Band {
        int first = 0;              ///< index in the block's spectrum, which repeats on both sides
        std::vector<float> weights; ///< each twice, for the real and the imaginary part
    };

    Band bandOf(const HannFilter& filter) const;
    void loadBlock(std::span<const float> samples, std::int64_t centre, std::span<float> block) const;
    void extendSpectrum(std::complex<float>* zeroHz) const;
    void fold(const Band& band, const std::complex<float>* zeroHz, std::complex<float>* folded) const;

    Shape m_shape;
    int m_hop;
    std::int64_t m_reach;
    RealFft m_forward;
    InverseFft m_inverse;
    std::vector<Band> m_bands;
    int m_spectrumBegin = 0; ///< the range of indices that the bands and the FFT touch
    int m_spectrumEnd;
};

} // namespace pitchlens
