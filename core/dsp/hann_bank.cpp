#include "dsp/hann_bank.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>

namespace pitchlens {
namespace {

/// A filter's spectrum is kept out to this many times 1 / length on each side, where it has a zero.
/// The first side lobe left out is at -76 dB.
constexpr double keptWidth = 12;

/// Spectrum points that are weighed in one step; 64 bytes.
constexpr int lanes = 8;

int roundUpToLanes(int count) {
    return (count + lanes - 1) / lanes * lanes;
}

/// The Hann window's spectrum at x / length from its centre, where it is 1. `sine` is sin(πx).
double hannResponse(double x, double sine) {
    constexpr double nearPole = 1e-6;
    if (std::abs(x) < nearPole)
        return 1;
    if (std::abs(std::abs(x) - 1) < nearPole)
        return 0.5;
    return sine / (std::numbers::pi * x * (1 - x * x));
}

} // namespace

std::int64_t HannFilter::reach() const {
    return std::llround(std::ceil(0.6 * length));
}

HannBank::Shape HannBank::shapeFor(std::int64_t reach, int hop, std::int64_t frameCount) {
    const std::int64_t span = 2 * reach + 1;
    if (frameCount == 1 || hop > span)
        return {static_cast<int>(std::bit_ceil<std::uint64_t>(span)), lanes, 1};
    // Blocks overlap by one span. Beyond four, what is saved in overlap is lost in cache misses.
    const std::int64_t wanted = std::min(span + (frameCount - 1) * hop, 4 * span);
    const int points = std::max<int>(lanes, std::bit_ceil<std::uint64_t>((wanted + hop - 1) / hop));
    return {points * hop, points, static_cast<int>((points * hop - span) / hop + 1)};
}

HannBank::HannBank(std::span<const HannFilter> filters, int hop, Shape shape)
    : m_shape(shape),
      m_hop(hop),
      m_reach(filters.front().reach()),
      m_forward(shape.length),
      m_inverse(shape.points),
      m_spectrumEnd(shape.length / 2 + 1) {
    for (const HannFilter& filter : filters) {
        const Band& band = m_bands.emplace_back(bandOf(filter));
        m_spectrumBegin = std::min(m_spectrumBegin, band.first);
        m_spectrumEnd = std::max<int>(m_spectrumEnd, band.first + std::ssize(band.weights) / 2);
    }
    m_spectrumBegin = -roundUpToLanes(-m_spectrumBegin); // keeps 0 Hz aligned for the FFT
}

HannBank::Band HannBank::bandOf(const HannFilter& filter) const {
    const double centre = filter.frequency * m_shape.length;
    const double step = filter.length / m_shape.length;
    const int first = static_cast<int>(std::ceil(centre - keptWidth / step));
    const int count = static_cast<int>(std::floor(centre + keptWidth / step)) - first + 1;
    const double gain = 2.0 / m_shape.length; // half of a real sinusoid is at the negative frequency

    Band band{first, std::vector<float>(2 * roundUpToLanes(count))};
    const std::complex<double> turn = std::polar(1.0, std::numbers::pi * step);
    std::complex<double> phasor = std::polar(1.0, std::numbers::pi * step * (first - centre));
    for (int index = 0; index < count; ++index, phasor *= turn)
        band.weights[2 * index] = band.weights[2 * index + 1] =
            gain * hannResponse((first + index - centre) * step, phasor.imag());
    return band;
}

/// The block is circular: the first frame's centre is at its start, and what precedes that at its end.
void HannBank::loadBlock(std::span<const float> samples, std::int64_t centre, std::span<float> block) const {
    const auto load = [samples](std::int64_t start, std::span<float> part) {
        const std::int64_t begin = std::clamp<std::int64_t>(-start, 0, std::ssize(part));
        const std::int64_t end =
            std::clamp<std::int64_t>(std::ssize(samples) - start, begin, std::ssize(part));
        std::ranges::fill(part.first(begin), 0.0F);
        if (begin < end)
            std::ranges::copy(samples.subspan(start + begin, end - begin), part.begin() + begin);
        std::ranges::fill(part.subspan(end), 0.0F);
    };
    load(centre, block.first(block.size() - m_reach));
    load(centre - m_reach, block.last(m_reach));
}

/// Fills in the frequencies below 0 and above half the sample rate, into which wide bands reach.
void HannBank::extendSpectrum(std::complex<float>* zeroHz) const {
    const int length = m_shape.length;
    const auto mirror = [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            const int wrapped = (index % length + length) % length;
            zeroHz[index] = wrapped <= length / 2 ? zeroHz[wrapped] : std::conj(zeroHz[length - wrapped]);
        }
    };
    mirror(m_spectrumBegin, 0);
    mirror(length / 2 + 1, m_spectrumEnd);
}

/// The band's first point lands on 0 Hz: that shift turns the output's phase and leaves its magnitude.
void HannBank::fold(const Band& band, const std::complex<float>* zeroHz, std::complex<float>* folded) const {
    const auto* spectrum = reinterpret_cast<const float*>(zeroHz + band.first);
    const float* weights = band.weights.data();
    const std::size_t size = band.weights.size();
    const std::size_t period = 2 * m_shape.points;
    for (std::size_t start = 0; start < period; start += 2 * lanes) {
        std::array<float, 2 * lanes> sums{};
        for (std::size_t index = start; index < size; index += period) {
#pragma GCC unroll 16
            for (std::size_t lane = 0; lane < 2 * lanes; ++lane)
                sums[lane] += spectrum[index + lane] * weights[index + lane];
        }
        std::ranges::copy(sums, reinterpret_cast<float*>(folded) + start);
    }
}

void HannBank::apply(std::span<const float> samples, std::int64_t firstCentre, std::int64_t frameCount,
                     float* rows, int rowSize) const {
    FftBuffer<float> block(m_shape.length);
    FftBuffer<std::complex<float>> spectrum(m_spectrumEnd - m_spectrumBegin);
    FftBuffer<std::complex<float>> folded(m_shape.points);
    FftBuffer<std::complex<float>> output(m_shape.points);
    std::complex<float>* zeroHz = spectrum.data() - m_spectrumBegin;

    for (std::int64_t done = 0; done < frameCount; done += m_shape.frames) {
        loadBlock(samples, firstCentre + done * m_hop, block);
        m_forward(block.data(), zeroHz);
        extendSpectrum(zeroHz);
        const std::int64_t frames = std::min<std::int64_t>(m_shape.frames, frameCount - done);
        float* column = rows + done * rowSize;
        for (const Band& band : m_bands) {
            fold(band, zeroHz, folded.data());
            m_inverse(folded.data(), output.data());
            for (std::int64_t frame = 0; frame < frames; ++frame) {
                const std::complex<float> value = output[frame];
                column[frame * rowSize] =
                    std::sqrt(value.real() * value.real() + value.imag() * value.imag());
            }
            ++column;
        }
    }
}

} // namespace pitchlens
