#include "synthesis/scenes.h"

#include "synthesis/instruments/percussion.h"
#include "synthesis/instruments/struck.h"
#include "synthesis/instruments/sustained.h"
#include "synthesis/instruments/voice.h"
#include "synthesis/writing/guitar_writing.h"
#include "synthesis/writing/keyboard_writing.h"
#include "synthesis/writing/lines.h"

#include <algorithm>
#include <array>

namespace pitchlens::synthesis {

namespace {

using Repertoire = MidiLibrary::Repertoire;

/// Bass, tenor, alto and soprano.
constexpr std::array<Range, 4> choirRanges{{{40, 60}, {48, 67}, {55, 74}, {60, 80}}};

Harmony songHarmony(const Studio& studio, Random& random) {
    const Pace pace{random.logUniform(0.33, 0.95), random.pick(std::array{2, 4, 4}), random.uniform(0, 0.15)};
    return {studio.start, studio.end, pace, random};
}

Harmony choraleHarmony(const Studio& studio, Random& random) {
    return {studio.start, studio.end, {random.logUniform(0.35, 1.2), 1, random.uniform(0, 0.15)}, random};
}

/// Any notes, on any instrument.
Part play(Notes notes, const Instrument& instrument, const Studio& studio, Random& random) {
    const Action action = instrument.action;
    const bool struck = action == Action::Hammered || action == Action::Plucked || action == Action::Mallet;
    return (struck ? playStruck : playHeld)(std::move(notes), instrument, studio.samples, studio.stage,
                                            random);
}

Part playTune(const Harmony& harmony, const Instrument& instrument, const Studio& studio, Random& random) {
    const MelodyStyle style{instrument.range.window(24, random), random.logUniform(0.07, 0.35),
                            random.uniform(0.02, 0.25), random.uniform(0.1, 0.45)};
    return playLine(writeMelody(harmony, style, random), instrument, studio.samples, studio.stage, random);
}

Part singTune(const Harmony& harmony, const Studio& studio, Random& random) {
    const Range compass = random.chance(0.45) ? Range{42, 68} : Range{54, random.chance(0.15) ? 85 : 78};
    const MelodyStyle style{compass.window(15, random), random.logUniform(0.12, 0.3),
                            random.uniform(0.08, 0.4), random.uniform(0.1, 0.35)};
    const Notes line = writeMelody(harmony, style, random);
    return sing(line, writeLyrics(line, random), studio.stage, random);
}

Part accompany(const Harmony& harmony, const Studio& studio, Random& random) {
    const double choice = random.uniform();
    if (choice < 0.3) {
        const Instrument& guitar = pickWeighted(guitars(), random);
        return play(writeGuitarChords(harmony, random), guitar, studio, random);
    }
    const Instrument& instrument =
        choice < 0.7 ? grandPiano : pickWeighted(choice < 0.87 ? otherKeyboards() : pads(), random);
    const int low = std::max<int>(instrument.range.low, random.integer(33, 48));
    Notes notes = writeAccompaniment(harmony, {low, low + 36}, random);
    if (instrument.action == Action::Hammered && random.chance(0.6))
        addPedal(notes, harmony, random);
    return play(std::move(notes), instrument, studio, random);
}

Part playKeyboard(const Instrument& instrument, const Studio& studio, Random& random) {
    const bool pedals = instrument.action == Action::Hammered;
    if (studio.midi.has(Repertoire::Keyboard) && random.chance(pedals ? 0.42 : 0.15))
        return play(
            studio.midi.excerpt(Repertoire::Keyboard, studio.start, studio.end, instrument.range, random),
            instrument, studio, random);
    const Harmony harmony = songHarmony(studio, random);
    Notes notes = writeKeyboardPiece(harmony, instrument.range, random);
    if (pedals && random.chance(0.6))
        addPedal(notes, harmony, random);
    return play(std::move(notes), instrument, studio, random);
}

Part piano(const Studio& studio, Random& random) {
    return playKeyboard(grandPiano, studio, random);
}

Part keyboard(const Studio& studio, Random& random) {
    return playKeyboard(pickWeighted(otherKeyboards(), random), studio, random);
}

Part guitar(const Studio& studio, Random& random) {
    const bool isGuitar = random.chance(0.85);
    const Instrument& instrument = pickWeighted(isGuitar             ? guitars()
                                                : random.chance(0.6) ? otherPluckedStrings()
                                                                     : basses(),
                                                random);
    const Harmony harmony = songHarmony(studio, random);
    Notes notes;
    if (isGuitar && studio.midi.has(Repertoire::Guitar) && random.chance(0.45))
        notes = studio.midi.excerpt(Repertoire::Guitar, studio.start, studio.end, instrument.range, random);
    else if (isGuitar && random.chance(0.6))
        notes = writeGuitarChords(harmony, random);
    else
        notes = writePluckedSolo(harmony, instrument.range, random);
    if (instrument.action == Action::Plucked && random.chance(0.6))
        addFretting(notes, random);
    return play(std::move(notes), instrument, studio, random);
}

const Instrument& instrumentFor(Range range, bool bowed, Random& random) {
    while (true) {
        const Instrument& instrument = pickWeighted(melodyInstruments(), random);
        if (instrument.range.low <= range.low + 2 && instrument.range.high >= range.high - 2 &&
            (!bowed || instrument.action == Action::Bowed))
            return instrument;
    }
}

Part ensemble(const Studio& studio, Random& random) {
    std::vector<Range> ranges(choirRanges.begin(), choirRanges.end());
    if (random.chance(0.2))
        ranges.push_back({67, 91});
    if (random.chance(0.15))
        ranges[0] = {30, 52};
    for (int absent = random.pick(std::array{0, 0, 0, 1, 2}); absent > 0; --absent)
        ranges.erase(ranges.begin() + random.integer(0, std::ssize(ranges) - 1));
    const Harmony harmony = choraleHarmony(studio, random);
    const std::vector<Notes> lines = writeChorale(harmony, ranges, random);
    const bool sections = random.chance(0.12);
    const bool strings = random.chance(0.15);
    const double independence = random.chance(0.65) ? 0 : 0.6;
    Part mix{studio.stage.silence()};
    for (std::size_t n = 0; n < lines.size(); ++n) {
        const Instrument& instrument =
            sections ? pickWeighted(pads(), random) : instrumentFor(ranges[n], strings, random);
        const Notes line =
            random.chance(independence) ? writeMelody(harmony, {ranges[n], 0.11}, random) : lines[n];
        const Part part = playLine(line, instrument, studio.samples, studio.stage, random);
        mixIn(mix, part, random.uniform(-4.5, 4.5));
    }
    return mix;
}

Part withAccompaniment(const Part& lead, const Harmony& harmony, const Studio& studio, Random& random) {
    Part mix{studio.stage.silence()};
    mixIn(mix, lead, random.uniform(-2, 8));
    mixIn(mix, accompany(harmony, studio, random));
    return mix;
}

Part solo(const Studio& studio, Random& random) {
    const Harmony harmony = songHarmony(studio, random);
    const Part lead = playTune(harmony, pickWeighted(melodyInstruments(), random), studio, random);
    return random.chance(0.35) ? withAccompaniment(lead, harmony, studio, random) : lead;
}

Part voice(const Studio& studio, Random& random) {
    const Harmony harmony(studio.start, studio.end, {.beat = random.logUniform(0.3, 0.75)}, random);
    const Part lead = singTune(harmony, studio, random);
    return random.chance(0.15) ? withAccompaniment(lead, harmony, studio, random) : lead;
}

Part choir(const Studio& studio, Random& random) {
    const std::vector<Range> ranges(choirRanges.begin() + random.integer(0, 1),
                                    choirRanges.end() - random.integer(0, 1));
    const Harmony harmony = choraleHarmony(studio, random);
    Part mix{studio.stage.silence()};
    for (const Notes& line : writeChorale(harmony, ranges, random)) {
        const Part section = singInUnison(line, studio.stage, random);
        mixIn(mix, section, random.uniform(-3, 3));
    }
    return mix;
}

/// One line on a struck or plucked instrument.
Part riff(const Studio& studio, Random& random) {
    const std::array groups{std::span<const Instrument>(&grandPiano, 1), guitars(), otherKeyboards(),
                            otherPluckedStrings(), basses()};
    const Instrument& instrument = pickWeighted(random.pick(groups), random);
    const MelodyStyle style{instrument.range.window(20, random), random.logUniform(0.1, 0.35)};
    return play(writeMelody(songHarmony(studio, random), style, random), instrument, studio, random);
}

Part rhythmSection(const Harmony& harmony, const Studio& studio, Random& random) {
    Part mix{studio.stage.silence()};
    const auto add = [&](const Part& part, double low, double high) {
        mixIn(mix, part, random.uniform(low, high));
    };
    add(playDrums(harmony, studio.samples, studio.stage, random), -9, 3);
    const Instrument& bass = pickWeighted(basses(), random);
    add(play(writeBassLine(harmony, bass.range, random), bass, studio, random), -4, 3);
    if (random.chance(0.9))
        add(accompany(harmony, studio, random), -4, 2);
    return mix;
}

Part backing(const Studio& studio, Random& random) {
    return rhythmSection(songHarmony(studio, random), studio, random);
}

Part band(const Studio& studio, Random& random) {
    const Harmony harmony = songHarmony(studio, random);
    Part mix = rhythmSection(harmony, studio, random);
    if (random.chance(0.5)) {
        const Part lead = singTune(harmony, studio, random);
        mixIn(mix, lead, random.uniform(-1, 5));
    } else if (random.chance(0.7)) {
        const Part lead = playTune(harmony, pickWeighted(melodyInstruments(), random), studio, random);
        mixIn(mix, lead, random.uniform(-2, 4));
    }
    return mix;
}

Part noise(const Studio& studio, Random& random) {
    const double choice = random.uniform();
    if (choice < 0.45)
        return playDrums(songHarmony(studio, random), studio.samples, studio.stage, random);
    if (choice < 0.65)
        return applaud(studio.stage, random);
    return choice < 0.85 ? makeClatter(studio.stage, random.logUniform(0.1, 1.5), random)
                         : Part{studio.stage.silence()};
}

} // namespace

std::span<const Scene> scenes() {
    static constexpr Scene all[] = {
        {"piano", 28, 0.45, piano},      {"keyboard", 5, 0.35, keyboard}, {"guitar", 14, 0.12, guitar},
        {"ensemble", 17, 0.3, ensemble}, {"solo", 6, 0.35, solo},         {"voice", 19, 0.1, voice},
        {"choir", 2, 0.6, choir},        {"band", 4, 0.15, band},         {"backing", 1, 0.15, backing},
        {"riff", 1, 0.15, riff},         {"noise", 3, 0.3, noise},
    };
    return all;
}

} // namespace pitchlens::synthesis
