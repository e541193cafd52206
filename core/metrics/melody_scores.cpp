#include "metrics/melody_scores.h"

#include "metrics/matching.h"
#include "metrics/same_times.h"

namespace pitchlens {
namespace {

constexpr double centsTolerance = 50;

struct Frame {
    double time = 0;
    double cents = 0; ///< above 10 Hz, or 0 for no pitch
    bool voiced = false;
};

using Frames = std::vector<Frame>;

/// A track that starts late gets a copy of its first point at time 0.
Frames framesFromZero(const F0Track& track) {
    Frames frames;
    frames.reserve(track.size() + 1);
    for (const F0Point& point : track) {
        const bool pitched = point.frequency > 0;
        frames.push_back(
            {point.time, pitched ? 1200 * std::log2(point.frequency / 10) : 0, pitched && point.voiced});
    }
    if (!frames.empty() && frames.front().time > 0)
        frames.insert(frames.begin(), {0, frames.front().cents, frames.front().voiced});
    return frames;
}

/// To 10 decimals, so that two ways of computing one time agree.
double roundedTime(double time) {
    return std::nearbyint(time * 1e10) / 1e10;
}

/// Each frame takes the voicing of the estimate's latest point, and glides from its pitch to the next one's.
Frames resampled(Frames estimate, const Frames& reference) {
    for (Frame& frame : estimate)
        frame.time = roundedTime(frame.time);
    if (const double end = roundedTime(reference.back().time); estimate.empty() || end > estimate.back().time)
        estimate.push_back({.time = end});

    Frames frames;
    frames.reserve(reference.size());
    auto next = estimate.begin();
    for (const Frame& wanted : reference) {
        const double time = roundedTime(wanted.time);
        while (next != estimate.end() && next->time <= time)
            ++next;
        Frame frame = next == estimate.begin() ? Frame() : next[-1];
        if (frame.cents != 0 && next != estimate.end() && next->cents != 0)
            frame.cents += (next->cents - frame.cents) / (next->time - frame.time) * (time - frame.time);
        frames.push_back(frame);
    }
    return frames;
}

} // namespace

MelodyScores scoreMelody(const F0Track& reference, const F0Track& estimate) {
    if (reference.empty())
        return {};
    const Frames wanted = framesFromZero(reference);
    Frames given = framesFromZero(estimate);
    if (!haveSameTimes(wanted, given))
        given = resampled(std::move(given), wanted);

    double voiced = 0;
    double calledVoiced = 0;
    double falseAlarms = 0;
    double rightPitch = 0;
    double rightChroma = 0;
    double rightAndCalledVoiced = 0;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        const Frame& guess = given[index];
        if (!wanted[index].voiced) {
            falseAlarms += guess.voiced;
            continue;
        }
        ++voiced;
        calledVoiced += guess.voiced;
        if (guess.cents == 0)
            continue;
        const double distance = std::abs(wanted[index].cents - guess.cents);
        rightPitch += distance < centsTolerance;
        rightAndCalledVoiced += distance < centsTolerance && guess.voiced;
        rightChroma += std::abs(distance - 1200 * std::floor(distance / 1200 + 0.5)) < centsTolerance;
    }

    const double unvoiced = wanted.size() - voiced;
    return {.rawPitchAccuracy = shareOf(rightPitch, voiced),
            .rawChromaAccuracy = shareOf(rightChroma, voiced),
            .voicingRecall = voiced > 0 ? calledVoiced / voiced : 1,
            .voicingFalseAlarm = shareOf(falseAlarms, unvoiced),
            .overallAccuracy = (rightAndCalledVoiced + unvoiced - falseAlarms) / wanted.size()};
}

} // namespace pitchlens
