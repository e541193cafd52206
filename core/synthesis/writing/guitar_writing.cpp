#include "synthesis/writing/guitar_writing.h"

#include "synthesis/part.h"
#include "synthesis/signal.h"
#include "synthesis/writing/lines.h"

#include <array>

namespace pitchlens::synthesis {

namespace {

constexpr std::array openStrings{40, 45, 50, 55, 59, 64};

/// A note on each string that can reach one from `fret`, from the chord's bass up.
std::vector<int> fingering(const Harmony& harmony, int beat, int fret, Random& random) {
    std::vector<int> keys{harmony.bassKey(beat, openStrings[0] + std::max(fret - 2, 0))};
    const double omitted = random.chance(0.5) ? 0 : 0.25;
    for (const int open : openStrings) {
        const std::vector<int> reached = harmony.chordKeys(beat, {open + fret, open + fret + 4});
        if (!reached.empty() && reached[0] > keys.back() && (keys.size() < 2 || !random.chance(omitted)))
            keys.push_back(reached[0]);
    }
    keys.resize(std::min(keys.size(), openStrings.size()));
    return keys;
}

enum class RightHand { Strumming, Picking, Comping };

/// The places in `keys` of the strings that one stroke sounds, in order.
std::vector<int> stroke(RightHand hand, int strings, int slot, Random& random) {
    if (hand == RightHand::Picking) {
        const int string = slot % 4 == 0 ? 0 : random.integer(std::min(1, strings - 1), strings - 1);
        return random.chance(0.15) ? std::vector{string, strings - 1} : std::vector{string};
    }
    int first = 0;
    int last = strings - 1;
    if (hand == RightHand::Comping) {
        const bool thumb = slot % 4 == 0;
        first = thumb ? 0 : std::max(1, strings - 4);
        last = thumb && random.chance(0.6) ? 0 : last;
    } else if (slot % 2 == 1) {
        first = std::max<int>(0, strings - random.integer(2, 5));
    } else if (random.chance(0.3)) {
        last = std::min<int>(last, random.integer(1, 3));
    }
    std::vector<int> order;
    for (int string = first; string <= last; ++string)
        order.push_back(string);
    if (hand == RightHand::Strumming && slot % 2 == 1)
        std::ranges::reverse(order);
    return order;
}

} // namespace

Notes writeGuitarChords(const Harmony& harmony, Random& random) {
    const auto hand = static_cast<RightHand>(random.integer(0, 2));
    const int slotsPerBeat = harmony.beatSeconds() > 0.5 && random.chance(0.5) ? 4 : 2;
    const double swing = random.chance(0.3) ? random.uniform(0.1, 0.33) : 0;
    const double density = hand == RightHand::Picking ? 0.9 : random.uniform(0.3, 0.9);
    const double choking = hand == RightHand::Picking || random.chance(0.5) ? 0 : random.uniform(0.2, 1);
    const double sweep =
        hand == RightHand::Strumming ? random.logUniform(0.003, 0.018) : random.uniform(0, 0.006);
    const double loudness = random.uniform(60, 100);
    std::array<bool, 8> pattern{};
    for (std::size_t slot = 0; slot < pattern.size(); ++slot)
        pattern[slot] = slot == 0 || random.chance(density);

    Notes notes;
    std::vector<int> keys;
    int fret = random.chance(0.4) ? 0 : random.integer(1, 9);
    for (int beat = 0, chordEnd = 0; beat < harmony.beatCount(); ++beat) {
        if (beat == chordEnd) {
            fret = std::clamp<int>(fret + random.integer(-2, 2), 0, 11);
            keys = fingering(harmony, beat, fret, random);
            for (++chordEnd; chordEnd < harmony.beatCount() && !harmony.chordChangesAt(chordEnd);)
                ++chordEnd;
        }
        for (int slot = beat * slotsPerBeat; slot < (beat + 1) * slotsPerBeat; ++slot) {
            if (pattern[slot % pattern.size()] == random.chance(0.08))
                continue;
            double time = harmony.time((slot + slot % 2 * swing) / slotsPerBeat) + random.uniform(0, 0.02);
            const double end = random.chance(choking) ? time + random.uniform(0.09, 0.25)
                                                      : harmony.time(chordEnd) - random.uniform(0, 0.1);
            const double velocity = random.normal(loudness - slot % 2 * 10, 8);
            for (const int string : stroke(hand, std::ssize(keys), slot, random)) {
                notes.push_back({time, std::max(end + random.normal(0, 0.015), time + 0.07),
                                 static_cast<double>(keys[string]),
                                 midiVelocity(random.normal(velocity, 8))});
                time += sweep * random.uniform(0.5, 1.5);
            }
        }
    }
    return mergeUnisons(std::move(notes));
}

Notes writePluckedSolo(const Harmony& harmony, Range range, Random& random) {
    Notes notes = writeMelody(harmony, {range.window(26, random), 0.085, random.uniform(0.03, 0.3)}, random);
    const double stopped = random.uniform(0, 0.7);
    const double doubled = random.chance(0.3) ? 0.3 : 0;
    Notes seconds;
    for (Note& note : notes) {
        if (random.chance(stopped))
            note.offset = note.onset + std::max(0.07, note.duration() * random.uniform(0.4, 0.9));
        else if (random.chance(0.15))
            note.offset += random.uniform(0.03, 0.3);
        if (random.chance(doubled)) {
            seconds.push_back(note);
            seconds.back().pitch = range.fold(harmony.step(note.pitch, -random.pick(std::array{2, 3, 5, 7})));
        }
    }
    notes.insert(notes.end(), seconds.begin(), seconds.end());
    return mergeUnisons(std::move(notes));
}

void addFretting(Notes& notes, Random& random) {
    const double share = random.uniform(0.05, 0.5);
    for (Note& note : notes) {
        if (!note.bend.empty() || note.duration() < 0.25 || !random.chance(share))
            continue;
        const double kind = random.uniform();
        const double approach = kind < 0.3 ? random.uniform(0.3, 1.2) : 0;
        const double approachTime = random.uniform(0.04, std::min(0.15, note.duration() / 4));
        const double fall = kind > 0.85 ? random.uniform(0.5, 3) : 0;
        const double vibrato = kind > 0.2 && kind < 0.9 ? random.uniform(0.06, 0.35) : 0;
        const double hz = random.uniform(4, 7);
        traceBend(note, [&](double time) {
            const double age = time - note.onset;
            return note.pitch - approach * (1 - smoothStep(age / approachTime)) -
                   fall * smoothStep((time - note.offset + 0.06) / 0.12) +
                   vibrato * smoothStep(age / 0.3) * std::sin(twoPi * hz * age);
        });
    }
}

} // namespace pitchlens::synthesis
