#include "synthesis/writing/keyboard_writing.h"

#include "synthesis/part.h"
#include "synthesis/signal.h"

#include <array>

namespace pitchlens::synthesis {

namespace {

/// What one hand plays for a few bars.
class Passage {
public:
    Passage(const Harmony& harmony, Range range, int start, int end, double velocity, Random& random)
        : m_harmony(harmony),
          m_random(random),
          m_range(range),
          m_start(start),
          m_end(end),
          m_velocity(velocity),
          m_crescendo(random.normal(0, 10)),
          m_touch(random.chance(0.6) ? random.uniform(0.85, 1.3) : random.uniform(0.3, 0.8)),
          m_key(harmony.nearestChordKey(start, random.integer(range.low, range.high))) {}

    const Notes& notes() const { return m_notes; }

    /// Scales, plain or in thirds, sixths or octaves.
    void run() {
        const bool chromatic = m_random.chance(0.2);
        const int doubling = m_random.pick(std::array{0, 0, 0, 0, 2, 5, 7});
        const double turning = m_random.uniform(0.03, 0.4);
        pulse(doubling ? 0.1 : 0.055, 0.2, [&](double, int) {
            turn(turning);
            m_key = chromatic ? m_key + m_direction : m_harmony.step(m_key, m_direction);
            strike(m_key);
            if (doubling)
                strike(doubling == 7 ? m_key - 12 : m_harmony.step(m_key, -doubling), -6);
        });
    }

    void arpeggio() {
        const double turning = m_random.uniform(0, 0.25);
        pulse(0.06, 0.3, [&](double beat, int) {
            turn(turning);
            const std::vector<int> keys = m_harmony.chordKeys(beat, {m_key + 1, m_key + 12});
            const std::vector<int> below = m_harmony.chordKeys(beat, {m_key - 12, m_key - 1});
            m_key = m_direction > 0 ? keys[m_random.chance(0.2)] : below.back();
            strike(m_key);
        });
    }

    /// A figure that goes round the chord's notes, such as an Alberti bass.
    void brokenChord() {
        std::vector<int> figure{0, 2, 1, 2};
        if (m_random.chance(0.7)) {
            figure.resize(m_random.pick(std::array{3, 4, 6, 8}));
            for (int& place : std::span(figure).subspan(1))
                place = m_random.integer(1, 5);
        }
        const int low = m_range.window(19, m_random).low;
        pulse(0.08, 0.35, [&](double beat, int count) {
            const std::vector<int> keys = m_harmony.chordKeys(beat, {m_harmony.bassKey(beat, low), low + 48});
            const int place = figure[count % figure.size()];
            strike(keys[place], place == 0 ? 4 : -6, place == 0 && m_touch > 1.1 ? figure.size() : 1);
        });
    }

    /// Trills, tremolos and repeated notes.
    void shake() {
        const int steps = m_random.pick(std::array{0, 0, 1, 1, 1, 2, 7});
        const int length = m_random.pick(std::array{4, 6, 8, 16});
        pulse(steps ? 0.06 : 0.1, 0.17, [&](double beat, int count) {
            if (count % length == 0)
                m_key = nearby(beat, 5);
            strike(m_harmony.step(m_key, count % 2 * steps), -4);
        });
    }

    void repeatedChords() {
        const Range hand = m_range.window(m_random.integer(7, 13), m_random);
        const double rests = m_random.chance(0.5) ? 0 : 0.3;
        pulse(0.13, 0.5, [&](double beat, int) {
            if (!m_random.chance(rests))
                for (const int key : m_harmony.chordKeys(beat, hand))
                    strike(key, -8);
        });
    }

    /// Full chords, sometimes rolled, whose top note sings out.
    void chords() {
        const double roll = m_random.chance(0.2) ? m_random.uniform(0.015, 0.06) : 0;
        pulse(0.25, 1.5, [&](double beat, int) {
            m_key = nearby(beat, 4);
            double delay = 0;
            for (const int key : m_harmony.chordKeys(beat, {m_key - 12, m_key})) {
                if (key != m_key && m_random.chance(0.2))
                    continue;
                strike(key, key == m_key ? 8 : -8);
                m_notes.back().onset += delay;
                m_notes.back().offset += delay;
                delay += roll;
            }
        });
    }

    /// A low note or octave, then chords above it, as in a waltz.
    void stride() {
        const bool octaves = m_random.chance(0.5);
        const int period = m_random.integer(2, 4);
        const int low = m_range.low + m_random.integer(0, 8);
        pulse(0.18, 0.6, [&](double beat, int count) {
            const int bass = m_harmony.bassKey(beat, low);
            if (count % period != 0) {
                for (const int key : m_harmony.chordKeys(beat, {low + 17, low + 28}))
                    strike(key, -10);
                return;
            }
            strike(bass, 5);
            if (octaves)
                strike(bass + 12);
        });
    }

    /// A tune in uneven notes, plain or in octaves.
    void tune() {
        const bool octaves = m_random.chance(0.35);
        const int reach = m_random.pick(std::array{3, 5, 14});
        int held = 0;
        pulse(0.11, 0.5, [&](double beat, int) {
            if (--held > 0)
                return;
            held = m_random.pick(std::array{1, 1, 1, 2, 2, 3, 4});
            turn(0.4);
            m_key = m_random.chance(0.5) ? nearby(beat, reach) : m_harmony.step(m_key, m_direction);
            strike(m_key, 10, held);
            if (octaves)
                strike(m_key - 12, 3, held);
        });
    }

private:
    /// Calls `play` on a subdivision of the beat that lasts about `fastest` to `slowest` seconds.
    template <typename Play>
    void pulse(double fastest, double slowest, Play play) {
        const double wanted = m_random.logUniform(fastest, slowest) / m_harmony.beatSeconds();
        m_step = wanted < 1 ? 1 / std::floor(1 / wanted) : std::round(wanted);
        for (int count = 0; (m_beat = m_start + count * m_step) < m_end - 1e-6; ++count)
            play(m_beat, count);
    }

    void strike(int key, double accent = 0, double steps = 1) {
        const double shape = m_crescendo * (2 * (m_beat - m_start) / (m_end - m_start) - 1);
        const double velocity = std::max(m_random.normal(m_velocity + shape + accent, 6), 20.0);
        const double length = m_step * (steps - 1 + m_touch * m_random.uniform(0.85, 1.15));
        Note note = m_harmony.note(m_beat, length, key, velocity);
        note.offset = std::max(note.offset, note.onset + m_random.uniform(0.045, 0.08));
        m_notes.push_back(note);
    }

    void turn(double chance) {
        if (m_key >= m_range.high || m_key <= m_range.low)
            m_direction = m_key >= m_range.high ? -1 : 1;
        else if (m_random.chance(chance))
            m_direction = -m_direction;
    }

    int nearby(double beat, int reach) {
        const int aim = m_key + m_random.integer(-reach, reach);
        return m_harmony.nearestChordKey(beat, std::clamp(aim, m_range.low, m_range.high));
    }

    const Harmony& m_harmony;
    Random& m_random;
    Range m_range;
    int m_start;
    int m_end;
    double m_velocity;
    double m_crescendo;
    double m_touch; ///< the share of its step for which a key is held
    int m_key;
    int m_direction = 1;
    double m_beat = 0;
    double m_step = 1;
    Notes m_notes;
};

using Texture = void (Passage::*)();

constexpr std::array<Texture, 10> leftHand{&Passage::brokenChord,   &Passage::brokenChord, &Passage::arpeggio,
                                           &Passage::stride,        &Passage::stride,      &Passage::chords,
                                           &Passage::tune,          &Passage::tune,        &Passage::run,
                                           &Passage::repeatedChords};
constexpr std::array<Texture, 11> rightHand{
    &Passage::run,    &Passage::run,  &Passage::arpeggio, &Passage::brokenChord, &Passage::shake,
    &Passage::chords, &Passage::tune, &Passage::tune,     &Passage::tune,        &Passage::repeatedChords,
    &Passage::chords};
constexpr std::array<Texture, 5> accompanying{&Passage::brokenChord, &Passage::stride, &Passage::chords,
                                              &Passage::chords, &Passage::repeatedChords};

Notes playable(Notes notes, Range range, Random& random) {
    for (Note& note : notes)
        note.pitch = range.fold(static_cast<int>(note.pitch));
    loosenTiming(notes, random.uniform(0.002, 0.014), random);
    return mergeUnisons(std::move(notes));
}

} // namespace

Notes writeKeyboardPiece(const Harmony& harmony, Range range, Random& random) {
    Notes notes;
    double velocity = random.uniform(40, 95);
    const int span = range.high - range.low;
    for (int start = 0; start < harmony.beatCount();) {
        const int end =
            std::min<int>(start + harmony.beatsPerBar() * random.integer(1, 3), harmony.beatCount());
        const auto play = [&](Texture texture, Range hand, double accent) {
            Passage passage(harmony, hand, start, end, velocity + accent, random);
            (passage.*texture)();
            notes.insert(notes.end(), passage.notes().begin(), passage.notes().end());
        };
        const int split = range.low + span * std::clamp(random.normal(0.44, 0.06), 0.25, 0.7);
        const bool wide = random.chance(0.14);
        const Range left{wide ? range.low : std::max(range.low, split - 25), split};
        const Range right{split + 2, wide ? range.high : std::min(range.high, split + 25)};
        const double hands = random.uniform();
        if (hands > 0.08)
            play(random.pick(leftHand), left, -5);
        if (hands < 0.95)
            play(random.pick(rightHand), right, 3);
        if (random.chance(0.12))
            play(random.pick(accompanying), {split - 7, split + 9}, -10);
        velocity = std::clamp(random.normal(velocity, 12), 36.0, 105.0);
        start = end;
    }
    return playable(std::move(notes), range, random);
}

Notes writeAccompaniment(const Harmony& harmony, Range range, Random& random) {
    Passage passage(harmony, range, 0, harmony.beatCount(), random.uniform(60, 95), random);
    (passage.*random.pick(accompanying))();
    return playable(passage.notes(), range, random);
}

void addPedal(Notes& notes, const Harmony& harmony, Random& random) {
    const double use = random.uniform(0.5, 1.1);
    const double extraChanges = random.uniform(0, 0.6);
    for (int beat = 0; beat < harmony.beatCount();) {
        const double down = harmony.time(beat) + random.uniform(0.08, 0.2);
        do
            ++beat;
        while (beat < harmony.beatCount() && !harmony.chordChangesAt(beat) && !random.chance(extraChanges));
        const double up = harmony.time(beat) + random.uniform(-0.04, 0.05);
        if (random.chance(use))
            for (Note& note : notes)
                if (note.offset > down && note.offset < up)
                    note.offset = up;
    }
    notes = mergeUnisons(std::move(notes));
}

} // namespace pitchlens::synthesis
