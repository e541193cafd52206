#pragma once

#include "audio/audio_reader.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace pitchlens::test {

/// A tone that rises from 200 Hz by 300 Hz a second: it matches itself at no other time.
inline std::vector<float> sweep(int rate, std::size_t count) {
    std::vector<float> samples(count);
    for (std::size_t index = 0; index < count; ++index) {
        const double time = static_cast<double>(index) / rate;
        samples[index] = 0.4 * std::sin(2 * std::numbers::pi * (200 + 150 * time) * time);
    }
    return samples;
}

/// One channel for each gain.
inline std::vector<float> interleave(std::span<const float> mono, const std::vector<float>& gains) {
    std::vector<float> samples;
    for (const float sample : mono)
        for (const float gain : gains)
            samples.push_back(gain * sample);
    return samples;
}

/// The power of the difference relative to that of `expected`, over the length of `expected`.
inline double errorDb(std::span<const float> actual, std::span<const float> expected) {
    if (actual.size() < expected.size())
        return std::numeric_limits<double>::infinity();
    double error = 1e-30, power = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        error += std::pow(actual[index] - expected[index], 2);
        power += std::pow(expected[index], 2);
    }
    return 10 * std::log10(error / power);
}

} // namespace pitchlens::test
