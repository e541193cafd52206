#include "formats/label_limits.h"
#include "formats/midi.h"
#include "formats/midi_events.h"
#include "music/tuning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

namespace pitchlens {
namespace {

using namespace midi;

constexpr int ticksPerBeat = 960; // finer ticks would put an hour past what some readers accept
constexpr double ticksPerSecond = 1e6 * ticksPerBeat / defaultTempo;
constexpr double inTune = 0.05; // semitones: about the least that a listener notices
constexpr double ringOut = 2;   // seconds after the last note until the wheel is left centred
constexpr int widestWheelRange = 24;
constexpr int defaultVelocity = 80;

/// A note in the file's units.
struct Stroke {
    const Note* note = nullptr;
    int key = 0;
    std::int64_t on = 0;
    std::int64_t off = 0;
    std::vector<double> wheel; ///< semitones in equal slices; empty if the wheel stays at rest
};

/// The order of messages at one tick.
enum class Phase { SetUp, Release, Rest, Bend, Press };

struct TimedMessage {
    std::int64_t tick = 0;
    Phase phase = Phase::SetUp;
    std::string bytes;
};

std::int64_t tickAt(double seconds) {
    if (!(seconds <= latestLabel))
        throw Error("a note lies past the limit of 24 hours");
    return std::llround(std::max(0.0, seconds) * ticksPerSecond);
}

/// Gives each note the first channel on which its key is up. If there is none, it cuts a note short.
std::array<std::vector<Stroke>, channelCount> assignChannels(const Notes& sorted, double tuning) {
    std::array<std::vector<Stroke>, channelCount> channels;
    std::array<std::array<std::optional<std::size_t>, 128>, channelCount> latest;
    for (const Note& note : sorted) {
        Stroke stroke{
            .note = &note, .key = std::clamp(keyOf(note, tuning), 0, 127), .on = tickAt(note.onset)};
        stroke.off = std::max(tickAt(note.offset), stroke.on + 1);
        const auto isBusy = [&](int channel) {
            const auto index = latest[channel][stroke.key];
            return channel == drumChannel || (index && channels[channel][*index].off > stroke.on);
        };
        int channel = 0;
        while (isBusy(channel) && channel < channelCount - 1)
            ++channel;
        if (isBusy(channel))
            channels[channel][*latest[channel][stroke.key]].off = stroke.on;
        latest[channel][stroke.key] = channels[channel].size();
        channels[channel].push_back(stroke);
    }
    for (auto& strokes : channels)
        std::erase_if(strokes, [](const Stroke& stroke) { return stroke.off == stroke.on; });
    return channels;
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

void addChannel(std::vector<TimedMessage>& messages, int channel, int program, std::vector<Stroke>& strokes,
                double rest) {
    const auto add = [&](std::int64_t tick, Phase phase, Message message, auto... data) {
        messages.push_back({tick, phase, {static_cast<char>(message | channel), static_cast<char>(data)...}});
    };
    add(0, Phase::SetUp, Program, std::clamp(program, 0, 127));

    const double widest = planBends(strokes, rest);
    const double range = std::clamp<double>(std::ceil(widest), defaultWheelRange, widestWheelRange);
    if (widest > 0) {
        const std::array<std::pair<Controller, double>, 6> declaration{{{Parameter, 0},
                                                                        {ParameterFine, 0},
                                                                        {DataEntry, range},
                                                                        {DataEntryFine, 0},
                                                                        {Parameter, 127},
                                                                        {ParameterFine, 127}}};
        for (const auto& [controller, value] : declaration)
            add(0, Phase::SetUp, Control, controller, value);
    }

    long position = wheelCentre;
    const auto moveWheel = [&](std::int64_t tick, Phase phase, double semitones) {
        const long target =
            std::clamp(std::lround(wheelCentre * (1 + semitones / range)), 0L, 2L * wheelCentre - 1);
        if (std::exchange(position, target) != target)
            add(tick, phase, Wheel, target & 0x7F, target >> 7);
    };
    moveWheel(0, Phase::Rest, rest);
    for (const auto& [note, key, on, off, wheel] : strokes) {
        for (std::int64_t slice = 0; slice < std::ssize(wheel); ++slice)
            moveWheel(on + (off - on) * slice / std::ssize(wheel), Phase::Bend, wheel[slice]);
        add(on, Phase::Press, NoteOn, key,
            note->velocity > 0 ? std::min(note->velocity, 127) : defaultVelocity);
        add(off, Phase::Release, NoteOff, key, 64);
        moveWheel(off, Phase::Rest, rest);
    }
    moveWheel(std::ranges::max(strokes, {}, &Stroke::off).off + tickAt(ringOut), Phase::Rest, 0);
}

std::string bigEndian(std::uint64_t value, int size) {
    std::string bytes;
    while (size-- > 0)
        bytes += static_cast<char>(value >> (8 * size));
    return bytes;
}

std::string variableNumber(std::uint64_t value) {
    std::string bytes(1, static_cast<char>(value & 0x7F));
    while (value >>= 7)
        bytes.insert(bytes.begin(), static_cast<char>(value | 0x80));
    return bytes;
}

std::string metaEvent(Meta type, const std::string& data) {
    return variableNumber(0) + bigEndian(MetaStatus, 1) + bigEndian(type, 1) + variableNumber(data.size()) +
           data;
}

std::string chunk(const std::string& type, const std::string& data) {
    return type + bigEndian(data.size(), 4) + data;
}

} // namespace

std::string encodeMidi(const Notes& notes, int program) {
    Notes sorted = notes;
    sortNotes(sorted);
    const double tuning = estimateTuning(sorted);
    const double rest = std::abs(tuning) < inTune ? 0 : tuning;
    auto channels = assignChannels(sorted, tuning);
    std::vector<TimedMessage> messages;
    for (int channel = 0; channel < channelCount; ++channel)
        if (!channels[channel].empty())
            addChannel(messages, channel, program, channels[channel], rest);
    std::ranges::stable_sort(
        messages, {}, [](const TimedMessage& message) { return std::tie(message.tick, message.phase); });

    std::string track = metaEvent(Tempo, bigEndian(defaultTempo, 3));
    std::int64_t tick = 0;
    for (const TimedMessage& message : messages)
        track += variableNumber(message.tick - std::exchange(tick, message.tick)) + message.bytes;
    track += metaEvent(EndOfTrack, "");

    constexpr int format = 0;
    constexpr int trackCount = 1;
    return chunk("MThd", bigEndian(format, 2) + bigEndian(trackCount, 2) + bigEndian(ticksPerBeat, 2)) +
           chunk("MTrk", track);
}

} // namespace pitchlens
