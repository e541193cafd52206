#pragma once

#include "support/random.h"
#include "synthesis/instruments/catalogue.h"
#include "synthesis/part.h"

namespace pitchlens::synthesis {

/// One performer's habits. Times are in seconds and pitch distances in semitones; each note varies them.
struct Manner {
    double attack = 0.03;
    double release = 0.05;
    double slurs = 0.5;    ///< chance that a joined note has no attack of its own
    double detached = 0;   ///< chance that a joined note is cut short
    double glide = 0.02;   ///< how long a slur takes to change pitch
    double portamento = 0; ///< chance of a slow glide
    double overshoot = 0;  ///< as a fraction of the interval
    double scoop = 0;      ///< how far under its pitch a note starts; over it if negative
    double fall = 0;       ///< how far it sinks before a rest
    double vibrato = 0;    ///< to each side
    double vibratoHz = 5.5;
    double tremolo = 0;    ///< decibels to each side, in step with the vibrato
    double intonation = 0; ///< standard deviation of the notes' centres
    double drift = 0;      ///< standard deviation of slow wandering
    double swell = 0;      ///< decibels
    double fade = 0;       ///< decibels lost towards each note's end
};

Manner randomManner(Action action, Random& random);

/// A line as it is performed. The curves have controlRate frames per second.
struct Gesture {
    Notes notes;               ///< the labels
    std::vector<bool> slurred; ///< for each note, whether the sound runs on into it
    std::vector<float> pitch;
    std::vector<float> envelope; ///< attacks and releases, 0 to 1
    std::vector<float> dynamics; ///< gain from velocity, swells and tremolo

    /// Sets each note's pitch to the centre of the curve over it, and its bend to the rest.
    void labelPitches();

    /// The pitch curve, voiced where the envelope is open.
    F0Track f0() const;
};

/// The line must have one note at a time. `anticipation`, if given, holds for each note the seconds by which
/// the change of pitch precedes its onset.
Gesture perform(const Notes& line, const Manner& manner, const Stage& stage, Random& random,
                std::span<const double> anticipation = {});

/// Calls `visit(frame, time)` for the frames from `start` up to `end` seconds, of the first `count`.
template <typename Visit>
void forFrames(double start, double end, std::size_t count, Visit visit) {
    const auto first = static_cast<std::size_t>(std::ceil(std::max(start, 0.0) * controlRate));
    for (std::size_t frame = first; frame < count && frame < end * controlRate; ++frame)
        visit(frame, static_cast<double>(frame) / controlRate);
}

/// A curve's value between its frames.
double curveAt(const std::vector<float>& curve, double time);

} // namespace pitchlens::synthesis
