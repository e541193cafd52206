#pragma once

#include "music/note.h"

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

// Standard MIDI Files.

namespace pitchlens {

/// Where a note ends whose key is released while the sustain pedal is down.
enum class Pedal {
    Applied, ///< when the pedal rises, or the key is struck again
    Ignored  ///< at the release
};

/// What one instrument plays.
struct MidiPart {
    int program = 0;    ///< General MIDI, from 0
    bool drums = false; ///< its pitches are then the keys of a drum kit
    Notes notes;        ///< sorted; the pitch wheel is in their pitch and bend

    bool operator==(const MidiPart&) const = default;
};

/// The parts that have notes, by channel and program. Throws Error.
std::vector<MidiPart> parseMidi(std::string_view bytes, Pedal pedal = Pedal::Applied);

/// As parseMidi(); errors name the file.
std::vector<MidiPart> readMidi(const std::filesystem::path& path, Pedal pedal = Pedal::Applied);

/// The notes of all parts but the drums, sorted.
Notes pitchedNotes(std::span<const MidiPart> parts);

/// The bytes of a file with each note within 0.3 ms of its time. The notes share one channel, but for those
/// whose key is down there already. The pitch wheel rests at the notes' tuning. A note that sounds with
/// others on its channel is written at its key in that tuning, as moving the wheel would detune them all.
std::string encodeMidi(const Notes& notes, int program = 0);

} // namespace pitchlens
