#include "music/tuning.h"

#include "music/pitch.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace pitchlens {
namespace {

constexpr int keyA4 = 69;
constexpr int semitone = 100;        // cents
constexpr double longestCounted = 1; // seconds, so that one drone does not decide

/// From -50 to 49.
int folded(long cents) {
    return (cents % semitone + 3 * semitone / 2) % semitone - semitone / 2;
}

} // namespace

double tuningOfConcertPitch(double hz) {
    return pitchFromHz(hz) - keyA4;
}

double concertPitchOf(double tuning) {
    return hzFromPitch(keyA4 + tuning);
}

double estimateTuning(const Notes& notes) {
    std::array<long, semitone> milliseconds{}; // by cents above a key; whole, so that ties are exact
    for (const Note& note : notes)
        milliseconds[(folded(std::lround(semitone * note.pitch)) + semitone) % semitone] +=
            std::lround(1000 * note.confidence * std::clamp(note.duration(), 0.0, longestCounted));

    std::array<std::tuple<long, int, int>, semitone> candidates; // a tie goes to the nearest to 440 Hz
    for (int candidate = 0; candidate < semitone; ++candidate) {
        long distance = 0;
        for (int cents = 0; cents < semitone; ++cents)
            distance += milliseconds[cents] * std::abs(folded(cents - candidate));
        candidates[candidate] = {distance, std::abs(folded(candidate)), folded(candidate)};
    }
    return static_cast<double>(std::get<2>(std::ranges::min(candidates))) / semitone;
}

int keyOf(const Note& note, double tuning) {
    return nearestKey(note.pitch - tuning);
}

double centsOf(double pitch, double tuning) {
    return semitone * (pitch - tuning - nearestKey(pitch - tuning));
}

std::string describeTuning(double tuning) {
    return fmt::format("A4 ≈ {:.0f} Hz", concertPitchOf(tuning));
}

} // namespace pitchlens
