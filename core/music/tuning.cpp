#include "music/tuning.h"

#include <algorithm>
#include <complex>
#include <numbers>

namespace pitchlens {

double estimateTuning(const Notes& notes) {
    constexpr double turn = 2 * std::numbers::pi;
    constexpr double longestCounted = 1; // seconds, so that one drone does not decide
    std::complex<double> sum;
    for (const Note& note : notes)
        sum += std::polar(note.confidence * std::clamp(note.duration(), 0.0, longestCounted),
                          turn * std::remainder(note.pitch, 1.0));
    return std::arg(sum) / turn;
}

} // namespace pitchlens
