#pragma once

#include "support/random.h"

#include <algorithm>
#include <span>
#include <vector>

// The small pieces that instruments and rooms are built from.

namespace pitchlens::synthesis {

constexpr double twoPi = 2 * std::numbers::pi;

inline double gainFromDecibels(double decibels) {
    return std::exp(decibels * (std::numbers::ln10 / 20));
}

/// 0 up to 0, 1 from 1, and an S-curve between.
inline double smoothStep(double position) {
    const double x = std::clamp(position, 0.0, 1.0);
    return x * x * (3 - 2 * x);
}

/// One sample of white noise with an RMS of 1.
inline float whiteNoise(Random& random) {
    return static_cast<std::int32_t>(random.bits()) * (std::numbers::sqrt3_v<float> * 0x1p-31F);
}

double rms(std::span<const float> samples);

/// The RMS with loud stretches weighted up, so that rests do not count.
double activeLevel(std::span<const float> samples);

void scale(std::span<float> samples, double gain);

/// As far as the shorter of the two reaches.
void addScaled(std::span<float> target, std::span<const float> source, double gain);

/// The samples from a time on; none past the end.
std::span<float> samplesFrom(std::span<float> samples, int rate, double seconds);

/// Convolves in place; the tail past the end is dropped.
void convolve(std::vector<float>& samples, std::span<const float> response);

/// `count` values that wander with a standard deviation of about 1, turning about every `period` values.
std::vector<float> wander(std::size_t count, double period, Random& random);

/// A second-order filter. Frequencies are in cycles per sample, and are held below half the sample rate.
class Filter {
public:
    static Filter lowPass(double frequency, double q = 0.707);
    static Filter highPass(double frequency, double q = 0.707);
    static Filter peak(double frequency, double q, double decibels);

    /// A band-pass that keeps the RMS of white noise.
    static Filter noiseBand(double frequency, double q);

    /// Takes the other's response and goes on from its own state.
    void retune(const Filter& other) { m_terms = other.m_terms; }

    float operator()(float sample) {
        const double in = sample + 1e-20; // keeps the state clear of slow subnormal numbers
        const double out = m_terms.b0 * in + m_first;
        m_first = m_terms.b1 * in + m_second - m_terms.a1 * out;
        m_second = m_terms.b2 * in - m_terms.a2 * out;
        return static_cast<float>(out);
    }

    void apply(std::span<float> samples);

private:
    struct Terms {
        double b0, b1, b2, a1, a2;
    };

    Filter(double b0, double b1, double b2, double a0, double a1, double a2)
        : m_terms{b0 / a0, b1 / a0, b2 / a0, a1 / a0, a2 / a0} {}

    Terms m_terms;
    double m_first = 0;
    double m_second = 0;
};

/// Band-limited noise that rises, then dies away.
struct Burst {
    double time = 0; ///< seconds, as are attack and decay
    double level = 1;
    double hz = 2000;
    double q = 0.7;
    double attack = 0.001;
    double decay = 0.01; ///< time constant
};

void addBurst(std::span<float> samples, int rate, const Burst& burst, Random& random);

/// A decaying sinusoid that starts at phase 0.
struct Mode {
    double hz = 0;
    double amplitude = 1;
    double decay = 1; ///< time constant in seconds
};

/// Stops where the amplitude falls under `floor`. Modes near or above half the sample rate are left out.
void addMode(std::span<float> samples, int rate, const Mode& mode, double floor = 1e-4);

/// A random response over pitch, as of an instrument's body: broad humps under narrow ripples.
class Colour {
public:
    /// The two depths are standard deviations in decibels.
    Colour(double humps, double ripples, Random& random);

    double decibelsAt(double pitch) const;

private:
    std::vector<float> m_decibels;
};

} // namespace pitchlens::synthesis
