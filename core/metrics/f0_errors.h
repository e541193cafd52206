#pragma once

#include "music/f0_track.h"

#include <array>

namespace pitchlens {

/// What became of the frames of a reference pitch curve. Each frame is in one of the six counts.
struct F0Errors {
    // Voiced frames.
    std::size_t right = 0;  ///< called voiced, less than 50 cents away
    std::size_t octave = 0; ///< called voiced, that near to another octave of the pitch
    std::size_t wrong = 0;  ///< called voiced, at any other pitch
    std::size_t missed = 0; ///< called unvoiced
    // Unvoiced frames.
    std::size_t falselyVoiced = 0;
    std::size_t silent = 0;

    static constexpr int centsPerBin = 5;
    static constexpr int widestCents = 100;

    /// The voiced frames that are called voiced, by how sharp the estimate is, if it is near enough.
    std::array<std::size_t, 2 * widestCents / centsPerBin + 1> byCents{};

    /// At the middle of a bin.
    static int centsOf(int bin) { return bin * centsPerBin - widestCents; }

    std::size_t voiced() const { return right + octave + wrong + missed; }
    std::size_t unvoiced() const { return falselyVoiced + silent; }

    F0Errors& operator+=(const F0Errors& other);
};

/// Over the frames of compareMelodies().
F0Errors findF0Errors(const F0Track& reference, const F0Track& estimate);

} // namespace pitchlens
