#pragma once

#include "music/note.h"
#include "support/random.h"

#include <bitset>

namespace pitchlens::synthesis {

/// MIDI keys, both ends included.
struct Range {
    int low = 0;
    int high = 0;

    /// The key moved by octaves into the range, which must span one.
    int fold(int key) const;

    /// A random stretch of `width` semitones, or all of a narrower range.
    Range window(int width, Random& random) const;
};

struct Pace {
    double beat = 0.5;     ///< seconds
    int beatsPerChord = 4; ///< at most
    double rubato = 0.1;   ///< how far the tempo sways, as a fraction of itself
};

/// The key, chords and beat that the parts of one clip share. Positions are in beats from 0.
class Harmony {
public:
    /// The music lies between `start` and `end`, in seconds.
    Harmony(double start, double end, const Pace& pace, Random& random);

    int beatCount() const { return static_cast<int>(m_chords.size()); }
    int beatsPerBar() const { return m_beatsPerBar; }
    double beatSeconds() const { return m_pace.beat; }
    double time(double beat) const;

    /// A note from `beat` that lasts `length` beats.
    Note note(double beat, double length, int key, double velocity) const;

    bool chordChangesAt(int beat) const;

    /// The key that many notes of the scale up or down.
    int step(int key, int steps) const;

    /// The chord's keys within the range, rising.
    std::vector<int> chordKeys(double beat, Range range) const;

    int nearestChordKey(double beat, int key) const;

    /// The lowest key from `low` up on which the chord stands.
    int bassKey(double beat, int low) const;

private:
    using PitchClasses = std::bitset<12>;

    struct Chord {
        PitchClasses classes;
        int bass = 0;

        bool operator==(const Chord&) const = default;
    };

    Chord randomChord(int tonic, double chromaticism, Random& random) const;
    const Chord& chordAt(double beat) const;

    double m_start;
    Pace m_pace;
    double m_swayPeriod;
    int m_beatsPerBar;
    PitchClasses m_scale;
    std::vector<Chord> m_chords; ///< one for each beat
};

/// Rounded and held within 1 to 127.
int midiVelocity(double velocity);

/// Moves each note by a random time of that standard deviation in seconds, as players' hands do.
void loosenTiming(Notes& notes, double deviation, Random& random);

} // namespace pitchlens::synthesis
