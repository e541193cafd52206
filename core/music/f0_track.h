#pragma once

#include <functional>
#include <span>
#include <vector>

namespace pitchlens {

struct F0Point {
    double time = 0;      ///< seconds
    double frequency = 0; ///< Hz: the best guess even where unvoiced, or 0 for none
    float confidence = 1; ///< 0 to 1
    bool voiced = false;

    bool operator==(const F0Point&) const = default;
};

/// One voice's pitch, in order of time.
using F0Track = std::vector<F0Point>;

/// Takes the next points of a curve.
using F0Sink = std::function<void(std::span<const F0Point>)>;

inline F0Sink appendingTo(F0Track& track) {
    return [&track](std::span<const F0Point> points) {
        track.insert(track.end(), points.begin(), points.end());
    };
}

} // namespace pitchlens
