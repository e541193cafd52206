#include "synthesis/signal.h"

#include "dsp/fft.h"

#include <array>
#include <bit>
#include <complex>
#include <numeric>

namespace pitchlens::synthesis {

namespace {

constexpr double highestFrequency = 0.47; // cycles per sample
constexpr int colourStepsPerSemitone = 4;
constexpr int highestColourPitch = 140;

/// The two quantities in which the Audio EQ Cookbook states its filters.
struct Corner {
    Corner(double frequency, double q) {
        const double angle = twoPi * std::min(frequency, highestFrequency);
        cosine = std::cos(angle);
        alpha = std::sin(angle) / (2 * q);
    }

    double cosine;
    double alpha;
};

} // namespace

double rms(std::span<const float> samples) {
    const double energy = std::transform_reduce(samples.begin(), samples.end(), samples.begin(), 0.0);
    return samples.empty() ? 0 : std::sqrt(energy / samples.size());
}

double activeLevel(std::span<const float> samples) {
    constexpr std::size_t block = 1024;
    double levels = 0;
    double powers = 0;
    for (std::size_t start = 0; start < samples.size(); start += block) {
        const double level = rms(samples.subspan(start, std::min(block, samples.size() - start)));
        levels += level;
        powers += level * level;
    }
    return powers > 1e-20 ? powers / levels : 0;
}

void scale(std::span<float> samples, double gain) {
    for (float& sample : samples)
        sample *= static_cast<float>(gain);
}

void addScaled(std::span<float> target, std::span<const float> source, double gain) {
    const std::size_t count = std::min(target.size(), source.size());
    for (std::size_t n = 0; n < count; ++n)
        target[n] += static_cast<float>(gain) * source[n];
}

std::span<float> samplesFrom(std::span<float> samples, int rate, double seconds) {
    return samples.subspan(std::clamp<std::ptrdiff_t>(std::lround(seconds * rate), 0, std::ssize(samples)));
}

void convolve(std::vector<float>& samples, std::span<const float> response) {
    const std::size_t size = std::bit_ceil(2 * response.size());
    const std::size_t step = size - response.size();
    const RealFft forward(size);
    const InverseFft inverse(size);
    FftBuffer<float> block(size);
    const auto transform = [&](std::span<const float> piece, FftBuffer<std::complex<float>>& spectrum) {
        std::fill(std::ranges::copy(piece, block.begin()).out, block.end(), 0.0F);
        forward(block.data(), spectrum.data());
    };
    FftBuffer<std::complex<float>> gains(size / 2 + 1);
    transform(response, gains);
    // With the negative frequencies left at 0, the result is twice the real part; the two ends have no twin.
    gains.front() /= 2;
    gains.back() /= 2;
    FftBuffer<std::complex<float>> spectrum(size);
    FftBuffer<std::complex<float>> analytic(size);
    std::vector<float> result(samples.size());
    for (std::size_t start = 0; start < samples.size(); start += step) {
        transform(std::span(samples).subspan(start, std::min(step, samples.size() - start)), spectrum);
        std::ranges::transform(gains, spectrum, spectrum.begin(), std::multiplies());
        inverse(spectrum.data(), analytic.data());
        for (std::size_t n = 0; n < size && start + n < result.size(); ++n)
            result[start + n] += analytic[n].real() * (2.0F / size);
    }
    samples = std::move(result);
}

std::vector<float> wander(std::size_t count, double period, Random& random) {
    std::vector<float> values(count);
    double from = random.normal();
    for (std::size_t start = 0; start < count;) {
        const auto length = static_cast<std::size_t>(period * random.uniform(0.5, 1.5)) + 1;
        const double to = 1.15 * whiteNoise(random);
        for (std::size_t n = 0; n < length && start + n < count; ++n)
            values[start + n] = from + (to - from) * smoothStep(static_cast<double>(n) / length);
        from = to;
        start += length;
    }
    return values;
}

Filter Filter::lowPass(double frequency, double q) {
    const auto [cosine, alpha] = Corner(frequency, q);
    return {(1 - cosine) / 2, 1 - cosine, (1 - cosine) / 2, 1 + alpha, -2 * cosine, 1 - alpha};
}

Filter Filter::highPass(double frequency, double q) {
    const auto [cosine, alpha] = Corner(frequency, q);
    return {(1 + cosine) / 2, -1 - cosine, (1 + cosine) / 2, 1 + alpha, -2 * cosine, 1 - alpha};
}

Filter Filter::peak(double frequency, double q, double decibels) {
    const auto [cosine, alpha] = Corner(frequency, q);
    const double root = gainFromDecibels(decibels / 2);
    return {1 + alpha * root, -2 * cosine, 1 - alpha * root, 1 + alpha / root, -2 * cosine, 1 - alpha / root};
}

Filter Filter::noiseBand(double frequency, double q) {
    const auto [cosine, alpha] = Corner(frequency, q);
    const double gain = std::sqrt(alpha * (1 + alpha));
    return {gain, 0, -gain, 1 + alpha, -2 * cosine, 1 - alpha};
}

void Filter::apply(std::span<float> samples) {
    for (float& sample : samples)
        sample = (*this)(sample);
}

void addBurst(std::span<float> samples, int rate, const Burst& burst, Random& random) {
    const std::span<float> target = samplesFrom(samples, rate, burst.time);
    const double rise = burst.attack * rate;
    const auto count = std::min(target.size(), static_cast<std::size_t>(rise + 7 * burst.decay * rate));
    const double fall = std::exp(-1 / (burst.decay * rate));
    Filter band = Filter::noiseBand(burst.hz / rate, burst.q);
    double level = burst.level;
    for (std::size_t n = 0; n < count; ++n) {
        const double envelope = n < rise ? level * smoothStep(n / rise) : level *= fall;
        target[n] += band(envelope * whiteNoise(random));
    }
}

void addMode(std::span<float> samples, int rate, const Mode& mode, double floor) {
    if (mode.hz > highestFrequency * rate || std::abs(mode.amplitude) <= floor)
        return;
    // One block of the decaying rotation is tabled; each later block is a complex multiple of it.
    constexpr std::size_t block = 64;
    const std::complex<double> step = std::polar(std::exp(-1 / (mode.decay * rate)), twoPi * mode.hz / rate);
    std::array<float, block> real{};
    std::array<float, block> imaginary{};
    std::complex<double> blockStep = 1;
    for (std::size_t n = 0; n < block; ++n, blockStep *= step) {
        real[n] = blockStep.real();
        imaginary[n] = blockStep.imag();
    }
    const double life = std::log(std::abs(mode.amplitude) / floor) * mode.decay * rate;
    std::complex<double> state = mode.amplitude;
    for (std::size_t start = 0; start < life && start + block <= samples.size(); start += block) {
        const std::complex<float> factor(state);
        for (std::size_t n = 0; n < block; ++n)
            samples[start + n] += factor.real() * imaginary[n] + factor.imag() * real[n];
        state *= blockStep;
    }
}

Colour::Colour(double humps, double ripples, Random& random)
    : m_decibels(highestColourPitch * colourStepsPerSemitone + 2) {
    addScaled(m_decibels, wander(m_decibels.size(), 9 * colourStepsPerSemitone, random), humps);
    addScaled(m_decibels, wander(m_decibels.size(), colourStepsPerSemitone, random), ripples);
}

double Colour::decibelsAt(double pitch) const {
    const double position = std::clamp<double>(pitch, 0, highestColourPitch) * colourStepsPerSemitone;
    const auto below = static_cast<std::size_t>(position);
    return m_decibels[below] + (position - below) * (m_decibels[below + 1] - m_decibels[below]);
}

} // namespace pitchlens::synthesis
