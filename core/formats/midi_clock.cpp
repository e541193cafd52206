#include "formats/midi_clock.h"

#include "formats/label_limits.h"

#include <algorithm>
#include <cmath>

namespace pitchlens::midi {
namespace {

constexpr int ticksPerSixteenth = ticksPerQuarter / 4;
constexpr std::int64_t slowestTempo = 0xFFFFFF; // microseconds
constexpr std::int64_t latestTick = 0xFFFFFFF;
constexpr double unnoticed = 0.02; // seconds by which the first beat may move to the file's start

double secondsPerTick(std::int64_t microseconds) {
    return microseconds / (1e6 * ticksPerQuarter);
}

Metre metreOf(int sixteenths) {
    Metre metre{sixteenths, 16};
    while (metre.unit > 4 && metre.count % 2 == 0)
        metre = {metre.count / 2, metre.unit / 2};
    return metre;
}

} // namespace

Clock::Clock(const Beats& given) {
    const Beats beats =
        given.hasTempo() ? given : Beats::steady(120 / given.metre.quartersPerBeat(), given.metre);
    const int sixteenthsPerBeat = std::lround(4 * beats.metre.quartersPerBeat());
    const int first = std::ceil(beats.beatAt(-unnoticed));
    const double lead = beats.secondsAt(first);
    int pickup = 0;
    if (lead > unnoticed) {
        pickup = std::max(1L, std::lround((first - beats.beatAt(0)) * sixteenthsPerBeat));
        advance(std::int64_t{pickup} * ticksPerSixteenth, lead);
    }
    const int perBar = beats.metre.beatsPerBar();
    pickup += (perBar - beats.placeInBar(first)) % perBar * sixteenthsPerBeat;
    if (pickup % (perBar * sixteenthsPerBeat) > 0)
        m_signatures.push_back({0, metreOf(pickup)});
    m_signatures.push_back({m_signatures.empty() ? 0 : pickup * ticksPerSixteenth, beats.metre});

    // One beat more than is needed, so that the tempo that goes on for ever is not the first beat's.
    for (int beat = first + 1; beat <= std::max<int>(first + 2, std::ssize(beats.times) - 1); ++beat)
        advance(std::int64_t{sixteenthsPerBeat} * ticksPerSixteenth, beats.secondsAt(beat));
}

/// It keeps the time that the rounded tempos give, so their errors do not add up.
void Clock::advance(std::int64_t ticks, double untilSeconds) {
    constexpr double negligible = 1e-4; // seconds
    const auto endAt = [&](std::int64_t tempo) { return m_seconds + ticks * secondsPerTick(tempo); };
    if (m_tempos.empty() || std::abs(endAt(m_tempos.back().microseconds) - untilSeconds) > negligible) {
        const std::int64_t tempo = std::llround((untilSeconds - m_seconds) / ticks / secondsPerTick(1));
        m_tempos.push_back({m_tick, m_seconds, std::clamp<std::int64_t>(tempo, 1000, slowestTempo)});
    }
    m_seconds = endAt(m_tempos.back().microseconds);
    m_tick += ticks;
}

std::int64_t Clock::tickAt(double seconds) const {
    seconds = std::max(seconds, 0.0);
    const Tempo& tempo = *std::prev(std::ranges::upper_bound(m_tempos, seconds, {}, &Tempo::seconds));
    const double tick = tempo.tick + (seconds - tempo.seconds) / secondsPerTick(tempo.microseconds);
    if (!(seconds <= latestLabel))
        throw Error("a note lies past the limit of 24 hours");
    if (tick > latestTick)
        throw Error("a note lies past what a MIDI file can hold at this tempo");
    return std::llround(tick);
}

} // namespace pitchlens::midi
