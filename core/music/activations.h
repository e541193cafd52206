#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace pitchlens {

/// Frame `n` is centred on sample `n * hop`, so times never drift.
struct FrameGrid {
    int rate = 0; ///< samples per second
    int hop = 0;  ///< samples per frame

    double seconds(double frames) const { return frames * hop / rate; }
    double frames(double seconds) const { return seconds * rate / hop; }

    /// How many frames are centred within a signal of that length.
    std::int64_t frameCount(std::int64_t samples) const { return (samples + hop - 1) / hop; }
};

/// Note models listen for the piano's keys, A0 to C8.
constexpr int lowestKey = 21;
constexpr int keyCount = 88;

/// What a note model says of one key in one frame.
struct Activation {
    std::uint8_t onset = 0;    ///< probability × 255 that a note starts
    std::uint8_t sounding = 0; ///< probability × 255 that a note sounds
    std::int8_t cents = 0;     ///< its distance from the key
    std::uint8_t velocity = 0; ///< 0 to 127

    bool operator==(const Activation&) const = default;
};

using ActivationFrame = std::array<Activation, keyCount>;

} // namespace pitchlens
