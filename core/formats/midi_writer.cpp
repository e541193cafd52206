#include "formats/midi.h"
#include "formats/midi_clock.h"
#include "formats/midi_track.h"
#include "music/tuning.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace pitchlens {
namespace {

using namespace midi;

constexpr double inTune = 0.05;              // semitones: about the least that a listener notices
constexpr int ringOut = 4 * ticksPerQuarter; // after the last note until the wheel is left centred
constexpr int widestOwnRange = 24;
constexpr int wheelRangeParameter = 0;
constexpr int zoneParameter = 6; // MPE's number of member channels

/// A note in the file's units.
struct Stroke {
    const Note* note = nullptr;
    int key = 0;
    std::int64_t on = 0;
    std::int64_t off = 0;
    std::vector<double> wheel; ///< semitones in equal slices; empty if the wheel stays at rest
};

struct Channel {
    int number = 0;
    std::vector<Stroke> strokes;
    std::array<std::size_t, 128> latest{}; ///< for each key, 1 + the index of its last stroke

    Stroke* lastOn(int key) { return latest[key] > 0 ? &strokes[latest[key] - 1] : nullptr; }
};

/// The first on which the stroke's key is up. If there is none, it cuts a note short.
Channel& sharedChannel(std::vector<Channel>& channels, const Stroke& stroke) {
    for (Channel& channel : channels)
        if (const Stroke* last = channel.lastOn(stroke.key); !last || last->off <= stroke.on)
            return channel;
    channels.back().lastOn(stroke.key)->off = stroke.on;
    return channels.back();
}

/// The one that has been silent for longest, so that no note is bent while it dies away. If none is silent,
/// one is shared.
Channel& ownChannel(std::vector<Channel>& channels, const Stroke& stroke) {
    const auto endOf = [](const Channel& channel) {
        return channel.strokes.empty() ? -1 : channel.strokes.back().off;
    };
    Channel& quietest = *std::ranges::min_element(channels, {}, endOf);
    const Stroke* last = quietest.lastOn(stroke.key);
    return !last || last->off <= stroke.on ? quietest : sharedChannel(channels, stroke);
}

/// Whether a note leaves `rest` by more than the jitter of a model's estimate, which is worst at its ends.
bool strays(const std::vector<double>& wheel, double rest, double duration) {
    constexpr double leastDistance = 0.1; // semitones
    constexpr double leastSeconds = 0.06;
    const auto away = std::ranges::count_if(
        wheel, [rest](double semitones) { return std::abs(semitones - rest) >= leastDistance; });
    return duration * away / wheel.size() >= std::min(leastSeconds, duration / 2);
}

/// Sets the wheel of the notes that sound alone and away from its `rest`. Returns how far it goes.
double planBends(std::vector<Stroke>& strokes, double rest) {
    double widest = std::abs(rest);
    std::int64_t soundsUntil = 0;
    for (std::size_t index = 0; index < strokes.size(); ++index) {
        Stroke& stroke = strokes[index];
        const bool isAlone =
            soundsUntil <= stroke.on && (index + 1 == strokes.size() || strokes[index + 1].on >= stroke.off);
        soundsUntil = std::max(soundsUntil, stroke.off);
        if (!isAlone)
            continue;
        std::vector<double> wheel(stroke.note->bend.begin(), stroke.note->bend.end());
        wheel.resize(std::max<std::size_t>(1, wheel.size()));
        for (double& semitones : wheel)
            semitones += stroke.note->pitch - stroke.key;
        if (!strays(wheel, rest, stroke.note->duration()))
            continue;
        for (const double semitones : wheel)
            widest = std::max(widest, std::abs(semitones));
        stroke.wheel = std::move(wheel);
    }
    return widest;
}

void addWheel(Track& track, Channel& channel, double rest, const MidiOptions& options) {
    const double widest = planBends(channel.strokes, rest);
    const bool isMpe = options.bending == Bending::Mpe;
    const int range = options.bendRange > 0 ? options.bendRange
                      : isMpe ? MidiOptions::widestRange
                              : std::clamp<int>(std::ceil(widest), defaultWheelRange, widestOwnRange);
    if (widest > 0 || isMpe)
        track.declare(channel.number, wheelRangeParameter, range);

    long position = wheelCentre;
    const auto move = [&](std::int64_t tick, Phase phase, double semitones) {
        const long target =
            std::clamp(std::lround(wheelCentre * (1 + semitones / range)), 0L, 2L * wheelCentre - 1);
        if (std::exchange(position, target) != target)
            track.add(tick, phase, channel.number, Wheel, target & 0x7F, target >> 7);
    };
    move(0, Phase::Rest, rest);
    for (const auto& [note, key, on, off, wheel] : channel.strokes) {
        for (std::int64_t slice = 0; slice < std::ssize(wheel); ++slice)
            move(on + (off - on) * slice / std::ssize(wheel), Phase::Bend, wheel[slice]);
        move(off, Phase::Rest, rest);
    }
    move(std::ranges::max_element(channel.strokes, {}, &Stroke::off)->off + ringOut, Phase::Rest, 0);
}

/// MPE parts each have a port, and so all its members. Others share out the channels of one port. The drums'
/// channel is left out of both.
std::vector<Channel> channelsOf(int part, int partCount, Bending bending) {
    std::vector<Channel> channels;
    for (int number = 0, place = 0; number < channelCount; ++number)
        if (number != drumChannel && (bending == Bending::Mpe ? number > 0 : place++ % partCount == part))
            channels.push_back({number});
    return channels;
}

Track partTrack(const Notes& sorted, int part, const Markup& markup, const Clock& clock,
                const MidiOptions& options) {
    const double tuning = markup.tuning ? *markup.tuning : estimateTuning(sorted);
    const bool isMpe = options.bending == Bending::Mpe;
    const int program = std::clamp(markup.parts[part].program, 0, 127);
    Track track;
    track.addMeta(0, TrackName, markup.parts[part].name);
    if (isMpe) {
        track.addMeta(0, Port, bigEndian(part, 1));
        track.declare(0, zoneParameter, channelCount - 1);
        track.add(0, Phase::SetUp, 0, Program, program);
    }

    std::vector<Channel> channels = channelsOf(part, markup.parts.size(), options.bending);
    for (const Note& note : sorted) {
        if (note.part != part)
            continue;
        Stroke stroke{
            .note = &note, .key = std::clamp(keyOf(note, tuning), 0, 127), .on = clock.tickAt(note.onset)};
        stroke.off = std::max(clock.tickAt(note.offset), stroke.on + 1);
        Channel& channel = (isMpe ? ownChannel : sharedChannel)(channels, stroke);
        channel.strokes.push_back(stroke);
        channel.latest[stroke.key] = channel.strokes.size();
        if (!note.label.empty())
            track.addMeta(stroke.on, Text, note.label);
    }
    for (Channel& channel : channels) {
        std::erase_if(channel.strokes, [](const Stroke& stroke) { return stroke.off == stroke.on; });
        if (channel.strokes.empty())
            continue;
        track.add(0, Phase::SetUp, channel.number, Program, program);
        for (const Stroke& stroke : channel.strokes) {
            track.add(stroke.on, Phase::Press, channel.number, NoteOn, stroke.key,
                      stroke.note->playedVelocity());
            track.add(stroke.off, Phase::Release, channel.number, NoteOff, stroke.key, 64);
        }
        if (options.bending != Bending::None)
            addWheel(track, channel, std::abs(tuning) < inTune ? 0 : tuning, options);
    }
    return track;
}

Track conductorTrack(const Markup& markup, const Clock& clock) {
    constexpr int clocksPerQuarter = 24;
    Track track;
    for (const auto& [tick, metre] : clock.signatures())
        track.addMeta(tick, TimeSignature,
                      {static_cast<char>(metre.count),
                       static_cast<char>(std::countr_zero<unsigned>(metre.unit)),
                       static_cast<char>(clocksPerQuarter * metre.quartersPerBeat()), 8});
    for (const Clock::Tempo& tempo : clock.tempos())
        track.addMeta(tempo.tick, Tempo, bigEndian(tempo.microseconds, 3));
    for (const Section& section : markup.sections)
        track.addMeta(clock.tickAt(section.time.from), Marker, section.name);
    return track;
}

} // namespace

std::string encodeMidi(const Notes& notes, const Markup& markup, const MidiOptions& options) {
    Notes sorted = notes;
    sortNotes(sorted);
    const Clock clock(markup.beats);
    std::vector<Track> tracks{conductorTrack(markup, clock)};
    for (int part = 0; part < std::ssize(markup.parts); ++part)
        tracks.push_back(partTrack(sorted, part, markup, clock, options));
    return encodeFile(tracks, ticksPerQuarter);
}

} // namespace pitchlens
