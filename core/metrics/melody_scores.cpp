#include "metrics/melody_scores.h"

#include "metrics/matching.h"
#include "metrics/same_times.h"

#include <cstdint>
#include <ranges>

namespace pitchlens {
namespace {

constexpr double centsTolerance = 50;

/// A view in which a track that starts late has a copy of its first point at time 0.
auto fromZero(const F0Track& track) {
    const std::ptrdiff_t first = !track.empty() && track.front().time > 0 ? -1 : 0;
    return std::views::iota(first, std::ssize(track)) | std::views::transform([&track](std::ptrdiff_t index) {
               return index < 0 ? F0Point{0, track[0].frequency, 1, track[0].voiced} : track[index];
           });
}

bool isVoiced(const F0Point& point) {
    return point.voiced && point.frequency > 0;
}

/// Tenths of a nanosecond, so that two ways of computing one time agree.
std::int64_t ticksOf(const F0Point& point) {
    return std::llrint(point.time * 1e10);
}

/// What the estimate says at one of the reference's times.
struct Guess {
    F0Point point;      ///< its latest
    double towards = 0; ///< the next point's frequency, or 0
    double way = 0;     ///< 0 to 1, from one to the other

    /// The pitch glides between two points that both have one.
    double centsAbove(double frequency) const {
        const double glide = towards > 0 ? way * std::log2(towards / point.frequency) : 0;
        return 1200 * (std::log2(point.frequency / frequency) + glide);
    }
};

/// Numbers of frames.
struct Tally {
    int voiced = 0;
    int unvoiced = 0;
    int calledVoiced = 0;
    int falseAlarms = 0;
    int rightPitch = 0;
    int rightChroma = 0;
    int rightAndCalledVoiced = 0;

    void add(const MelodyFrame& frame) {
        ++(frame.voiced ? voiced : unvoiced);
        (frame.voiced ? calledVoiced : falseAlarms) += frame.calledVoiced;
        rightPitch += frame.hasRightPitch();
        rightChroma += frame.hasRightChroma();
        rightAndCalledVoiced += frame.hasRightPitch() && frame.calledVoiced;
    }
};

MelodyFrame frameOf(const F0Point& wanted, const Guess& guess) {
    MelodyFrame frame{.voiced = isVoiced(wanted), .calledVoiced = isVoiced(guess.point)};
    if (frame.voiced && guess.point.frequency > 0)
        frame.centsSharp = guess.centsAbove(wanted.frequency);
    return frame;
}

/// An estimate that ends early holds its last point, and is silent in the reference's last frame only.
template <typename Points, typename Take>
void forEachResampled(const Points& reference, const Points& estimate, const Take& take) {
    const std::int64_t end = ticksOf(reference.back());
    auto next = estimate.begin();
    F0Point latest;
    for (const F0Point wanted : reference) {
        const std::int64_t now = ticksOf(wanted);
        for (; next != estimate.end() && ticksOf(*next) <= now; ++next)
            latest = *next;
        const std::int64_t since = now - ticksOf(latest);
        if (next != estimate.end())
            take(frameOf(wanted,
                         {latest, (*next).frequency, shareOf(since, ticksOf(*next) - ticksOf(latest))}));
        else
            take(frameOf(wanted, now == end && since > 0 ? Guess() : Guess{latest}));
    }
}

template <typename Take>
void forEachFrame(const F0Track& reference, const F0Track& estimate, const Take& take) {
    if (reference.empty())
        return;
    const auto wanted = fromZero(reference);
    const auto given = fromZero(estimate);
    if (!haveSameTimes(wanted, given))
        return forEachResampled(wanted, given, take);
    for (std::ptrdiff_t index = 0; index < std::ssize(wanted); ++index)
        take(frameOf(wanted[index], {given[index]}));
}

} // namespace

bool MelodyFrame::hasRightPitch() const {
    return centsSharp && std::abs(*centsSharp) < centsTolerance;
}

bool MelodyFrame::hasRightChroma() const {
    return centsSharp && std::abs(*centsSharp - 1200 * std::llrint(*centsSharp / 1200)) < centsTolerance;
}

void compareMelodies(const F0Track& reference, const F0Track& estimate,
                     const std::function<void(const MelodyFrame&)>& take) {
    forEachFrame(reference, estimate, take);
}

MelodyScores scoreMelody(const F0Track& reference, const F0Track& estimate) {
    if (reference.empty())
        return {};
    Tally tally;
    forEachFrame(reference, estimate, [&tally](const MelodyFrame& frame) { tally.add(frame); });
    return {.rawPitchAccuracy = shareOf(tally.rightPitch, tally.voiced),
            .rawChromaAccuracy = shareOf(tally.rightChroma, tally.voiced),
            .voicingRecall = tally.voiced > 0 ? shareOf(tally.calledVoiced, tally.voiced) : 1,
            .voicingFalseAlarm = shareOf(tally.falseAlarms, tally.unvoiced),
            .overallAccuracy = shareOf(tally.rightAndCalledVoiced + tally.unvoiced - tally.falseAlarms,
                                       tally.voiced + tally.unvoiced)};
}

} // namespace pitchlens
