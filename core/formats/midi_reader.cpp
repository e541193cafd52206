#include "formats/label_limits.h"
#include "formats/midi.h"
#include "formats/midi_events.h"
#include "support/error.h"
#include "support/files.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace pitchlens {
namespace {

using namespace midi;

constexpr std::uintmax_t largestMidiFile = 16 << 20; // bytes
constexpr double bendSlice = 0.01;                   // seconds
constexpr double longestBending = 24 * 3600;         // seconds of all bent notes together

/// The pitch wheel of one channel over time, in semitones.
class WheelHistory {
public:
    void set(double time, double semitones) {
        if (semitones != m_moves.back().semitones)
            m_moves.push_back({time, semitones});
    }

    bool movesDuring(const Note& note) const {
        const auto next = std::next(moveAt(note.onset));
        return next != m_moves.end() && next->time < note.offset;
    }

    /// A note under a moving wheel gets its median pitch, and the rest as its bend.
    void applyTo(Note& note) const {
        double shift = moveAt(note.onset)->semitones;
        if (movesDuring(note)) {
            std::vector<float> slices(std::ceil(note.duration() / bendSlice));
            for (std::size_t index = 0; index < slices.size(); ++index)
                slices[index] =
                    moveAt(note.onset + note.duration() * (index + 0.5) / slices.size())->semitones;
            note.bend = slices;
            const auto middle = slices.begin() + slices.size() / 2;
            std::ranges::nth_element(slices, middle);
            shift = *middle;
            for (float& semitones : note.bend)
                semitones -= *middle;
            if (std::ranges::count(note.bend, 0.0F) == std::ssize(note.bend))
                note.bend.clear();
        }
        note.pitch = std::clamp(note.pitch + shift, 0.0, highestPitch);
    }

private:
    struct Move {
        double time = 0;
        double semitones = 0;
    };

    std::vector<Move>::const_iterator moveAt(double time) const {
        return std::prev(std::ranges::upper_bound(m_moves, time, {}, &Move::time));
    }

    std::vector<Move> m_moves{Move{}};
};

/// Follows one channel's messages as an instrument would.
class Player {
public:
    void play(const Event& event, Pedal pedal) {
        m_now = event.time;
        if (event.message == NoteOn && event.second > 0)
            press(event.first, event.second);
        else if (event.message == NoteOn || event.message == NoteOff)
            release(m_keys[event.first]);
        else if (event.message == Program)
            m_program = event.first;
        else if (event.message == Wheel)
            m_wheel.set(m_now,
                        m_wheelRange * ((event.second << 7 | event.first) - wheelCentre) / wheelCentre);
        else if (event.message == Control && (event.first != Sustain || pedal == Pedal::Applied))
            control(event.first, event.second);
    }

    /// Ends what still sounds, and hands over the notes by program.
    std::map<int, Notes> finish(double end) {
        m_now = end;
        setPedal(false);
        releaseAll();
        std::map<int, Notes> parts;
        for (auto& [program, note] : m_played)
            addNote(parts[program], std::move(note));
        return parts;
    }

    const WheelHistory& wheel() const { return m_wheel; }

private:
    struct Key {
        std::size_t note = 0; ///< its latest, in m_played
        int releasesDue = 0;
        bool isDown = false;
        bool isSustained = false;
    };

    void endNote(const Key& key) { m_played[key.note].second.offset = m_now; }

    void press(int number, int velocity) {
        Key& key = m_keys[number];
        if (key.isDown || key.isSustained)
            endNote(key);
        key = {.note = m_played.size(), .releasesDue = key.isDown ? key.releasesDue + 1 : 1, .isDown = true};
        m_played.emplace_back(m_program, Note{m_now, m_now, static_cast<double>(number), velocity});
    }

    /// A key struck twice may be released once or twice, so each release that is due moves the note's end.
    void release(Key& key) {
        if (key.releasesDue == 0)
            return;
        endNote(key);
        key = {.note = key.note, .releasesDue = key.releasesDue - 1, .isSustained = m_isPedalDown};
    }

    void releaseAll() {
        for (Key& key : m_keys)
            if (key.isDown)
                release(key);
    }

    void setPedal(bool isDown) {
        if (m_isPedalDown && !isDown)
            for (Key& key : m_keys)
                if (std::exchange(key.isSustained, false))
                    endNote(key);
        m_isPedalDown = isDown;
    }

    void control(int controller, int value) {
        const bool setsWheelRange = m_parameter == std::array{0, 0};
        if (controller == Sustain) {
            setPedal(value >= 64);
        } else if (controller == Parameter || controller == ParameterFine) {
            m_parameter[controller - ParameterFine] = value;
        } else if (controller == OtherParameter || controller == OtherParameterFine) {
            m_parameter = noParameter;
        } else if (controller == DataEntry && setsWheelRange) {
            m_wheelRange = value;
        } else if (controller == DataEntryFine && setsWheelRange) {
            m_wheelRange = std::floor(m_wheelRange) + value / 100.0;
        } else if (controller == ResetControllers) {
            setPedal(false);
            m_wheel.set(m_now, 0);
        } else if (controller == AllNotesOff || controller == AllSoundOff) {
            releaseAll();
        }
    }

    static constexpr std::array noParameter{127, 127};

    double m_now = 0;
    int m_program = 0;
    bool m_isPedalDown = false;
    std::array<int, 2> m_parameter = noParameter;
    double m_wheelRange = defaultWheelRange;
    WheelHistory m_wheel;
    std::array<Key, 128> m_keys;
    std::vector<std::pair<int, Note>> m_played; ///< with their programs
};

} // namespace

std::vector<MidiPart> parseMidi(std::string_view bytes, Pedal pedal) {
    const Sequence sequence = parseSequence(bytes);
    std::map<int, Player> players;
    for (const Event& event : sequence.events)
        players[event.channel].play(event, pedal);

    std::vector<MidiPart> parts;
    double bending = 0;
    for (auto& [channel, player] : players) {
        const bool drums = channel % channelCount == drumChannel;
        for (auto& [program, notes] : player.finish(sequence.end)) {
            for (Note& note : drums ? std::span<Note>() : notes) {
                bending += player.wheel().movesDuring(note) ? note.duration() : 0;
                if (bending > longestBending)
                    throw Error("its bent notes last longer in all than the limit of 24 hours");
                player.wheel().applyTo(note);
            }
            sortNotes(notes);
            if (!notes.empty())
                parts.push_back({program, drums, std::move(notes)});
        }
    }
    return parts;
}

std::vector<MidiPart> readMidi(const std::filesystem::path& path, Pedal pedal) {
    const std::string bytes = readFile(path, largestMidiFile);
    return namingFile(path, [&] { return parseMidi(bytes, pedal); });
}

Notes pitchedNotes(std::span<const MidiPart> parts) {
    Notes notes;
    for (const MidiPart& part : parts)
        if (!part.drums)
            notes.insert(notes.end(), part.notes.begin(), part.notes.end());
    sortNotes(notes);
    return notes;
}

} // namespace pitchlens
