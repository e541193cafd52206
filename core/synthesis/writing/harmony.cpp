#include "synthesis/writing/harmony.h"

#include "synthesis/signal.h"

#include <array>

namespace pitchlens::synthesis {

namespace {

// Bit n stands for n semitones above the root.
constexpr unsigned major = 0b101010110101;
constexpr unsigned minor = 0b010110101101;
constexpr unsigned harmonicMinor = 0b100110101101;
constexpr unsigned dorian = 0b011010101101;
constexpr unsigned pentatonic = 0b001010010101;
constexpr unsigned blues = 0b010011101001;
constexpr std::array scales{major, major, major, major, minor, harmonicMinor, dorian, pentatonic, blues};

/// Triads, sevenths, suspensions, sixths, a ninth, a bare fifth and a cluster.
constexpr std::array<unsigned, 13> chromaticChords{
    0b000010010001, 0b000010001001, 0b000100010001, 0b010010010001, 0b010010001001,
    0b100010010001, 0b001001001001, 0b010001001001, 0b000010100001, 0b001010010001,
    0b010010010101, 0b000010000001, 0b000000101011};

std::bitset<12> transposed(unsigned classes, int semitones) {
    return classes << semitones | classes >> (12 - semitones);
}

int pitchClass(int key) {
    return (key % 12 + 12) % 12;
}

} // namespace

int Range::fold(int key) const {
    while (key > high)
        key -= 12;
    while (key < low)
        key += 12;
    return key;
}

Range Range::window(int width, Random& random) const {
    const int start = random.integer(low, std::max(low, high - width));
    return {start, std::min(high, start + width)};
}

Harmony::Harmony(double start, double end, const Pace& pace, Random& random)
    : m_start(start),
      m_pace(pace),
      m_swayPeriod(random.uniform(4, 14)),
      m_beatsPerBar(random.chance(0.3) ? 3 : 4) {
    const int tonic = random.integer(0, 11);
    m_scale = transposed(random.pick(scales), tonic);
    const double chromaticism = random.pick(std::array{0.0, 0.1, 0.3, 0.8});
    while (m_chords.empty() || time(beatCount()) < end) {
        const int length = random.chance(0.7) ? pace.beatsPerChord : (pace.beatsPerChord + 1) / 2;
        m_chords.insert(m_chords.end(), length, randomChord(tonic, chromaticism, random));
    }
}

Harmony::Chord Harmony::randomChord(int tonic, double chromaticism, Random& random) const {
    if (random.chance(chromaticism)) {
        const int root = random.integer(0, 11);
        return {transposed(random.pick(chromaticChords), root), root};
    }
    const int root = step(tonic, random.pick(std::array{0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 6}));
    Chord chord{.bass = pitchClass(random.chance(0.2) ? step(root, 2) : root)};
    for (int third = random.chance(0.3) ? 3 : 2; third >= 0; --third)
        chord.classes.set(pitchClass(step(root, 2 * third)));
    return chord;
}

double Harmony::time(double beat) const {
    const double sway = m_pace.rubato * m_swayPeriod / twoPi * std::sin(twoPi * beat / m_swayPeriod);
    return m_start + m_pace.beat * (beat + sway);
}

Note Harmony::note(double beat, double length, int key, double velocity) const {
    return {time(beat), time(beat + length), static_cast<double>(key), midiVelocity(velocity)};
}

const Harmony::Chord& Harmony::chordAt(double beat) const {
    return m_chords[std::clamp(static_cast<int>(beat + 1e-6), 0, beatCount() - 1)];
}

bool Harmony::chordChangesAt(int beat) const {
    return beat == 0 || chordAt(beat) != chordAt(beat - 1);
}

int Harmony::step(int key, int steps) const {
    const int direction = steps < 0 ? -1 : 1;
    while (steps != 0) {
        key += direction;
        if (m_scale[pitchClass(key)])
            steps -= direction;
    }
    return key;
}

std::vector<int> Harmony::chordKeys(double beat, Range range) const {
    std::vector<int> keys;
    for (int key = range.low; key <= range.high; ++key)
        if (chordAt(beat).classes[pitchClass(key)])
            keys.push_back(key);
    return keys;
}

int Harmony::nearestChordKey(double beat, int key) const {
    const auto distance = [key](int other) { return std::abs(other - key); };
    return std::ranges::min(chordKeys(beat, {key - 6, key + 6}), {}, distance);
}

int Harmony::bassKey(double beat, int low) const {
    return low + pitchClass(chordAt(beat).bass - low);
}

int midiVelocity(double velocity) {
    return std::clamp(static_cast<int>(std::lround(velocity)), 1, 127);
}

void loosenTiming(Notes& notes, double deviation, Random& random) {
    for (Note& note : notes) {
        const double shift = std::max(random.normal(0, deviation), -note.onset);
        note.onset += shift;
        note.offset += shift;
    }
    sortNotes(notes);
}

} // namespace pitchlens::synthesis
