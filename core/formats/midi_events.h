#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// The byte level of Standard MIDI Files.

namespace pitchlens::midi {

/// The upper half of a channel message's first byte.
enum Message : std::uint8_t {
    NoteOff = 0x80,
    NoteOn = 0x90,
    Control = 0xB0,
    Program = 0xC0,
    Pressure = 0xD0,
    Wheel = 0xE0
};

enum Controller : std::uint8_t {
    DataEntry = 6,
    DataEntryFine = 38,
    Sustain = 64,
    OtherParameterFine = 98,
    OtherParameter = 99,
    ParameterFine = 100, ///< with Parameter: which one DataEntry sets; 0 and 0 is the wheel's range
    Parameter = 101,
    AllSoundOff = 120,
    ResetControllers = 121,
    AllNotesOff = 123
};

enum Meta : std::uint8_t {
    Text = 1,
    TrackName = 3,
    Marker = 6,
    Port = 0x21,
    EndOfTrack = 0x2F,
    Tempo = 0x51,
    TimeSignature = 0x58,
    MetaStatus = 0xFF
};

constexpr int channelCount = 16;
constexpr int drumChannel = 9;
constexpr int wheelCentre = 8192;
constexpr int defaultWheelRange = 2;  ///< semitones
constexpr int defaultTempo = 500'000; ///< microseconds per beat

struct Event {
    double time = 0;           ///< seconds
    std::uint16_t channel = 0; ///< port × 16 + channel
    std::uint8_t message = 0;
    std::uint8_t first = 0;
    std::uint8_t second = 0;
};

struct Sequence {
    std::vector<Event> events; ///< the channel messages of all tracks, in the order of playing
    double end = 0;            ///< seconds
};

/// Throws Error.
Sequence parseSequence(std::string_view bytes);

} // namespace pitchlens::midi
