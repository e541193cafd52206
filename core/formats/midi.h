#pragma once

#include "music/markup.h"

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

enum class Bending {
    None, ///< only keys: the pitch wheel is not used
    Lone, ///< a part shares a channel, so only its notes that sound alone are bent
    Mpe   ///< each sounding note has a channel of its own, as in MIDI Polyphonic Expression
};

struct MidiOptions {
    static constexpr int widestRange = 48;

    Bending bending = Bending::Lone;
    int bendRange = 0; ///< semitones; 0 takes what the bends need, or MPE's usual range
};

/// The bytes of a file with a track for each part and each note within half a tick of its time. A note has
/// its key in the tuning, at which the pitch wheel rests.
std::string encodeMidi(const Notes& notes, const Markup& markup = {}, const MidiOptions& options = {});

} // namespace pitchlens
