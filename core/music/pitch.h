#pragma once

#include <cmath>
#include <string>

// A pitch is a fractional MIDI number at A4 = 440 Hz throughout.

namespace pitchlens {

inline double hzFromPitch(double pitch) {
    return 440 * std::exp2((pitch - 69) / 12);
}

inline double pitchFromHz(double hz) {
    return 69 + 12 * std::log2(hz / 440);
}

inline int nearestKey(double pitch) {
    return static_cast<int>(std::lround(pitch));
}

/// "C4" for 60, "F♯2" for 42.
std::string keyName(int key);

bool isBlackKey(int key);

} // namespace pitchlens
