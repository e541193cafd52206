#include "synthesis/instruments/syllables.h"

#include "music/pitch.h"

#include <algorithm>
#include <string_view>

namespace pitchlens::synthesis {

namespace {

constexpr Consonant consonants[] = {
    {'m', 0.085, 0.55, 1, {260, 1000, 2200}},
    {'n', 0.075, 0.55, 0.95, {270, 1500, 2500}},
    {'l', 0.07, 0.6, 0.55, {330, 1250, 2700}},
    {'r', 0.06, 0.45, 0.5, {340, 1200, 1700}},
    {'w', 0.075, 0.55, 0.5, {300, 650, 2200}},
    {'y', 0.075, 0.6, 0.35, {260, 2150, 3000}},
    {'v', 0.065, 0.25, 0.9, {250, 1100, 2200}, 0.03, 4500},
    {'z', 0.085, 0.22, 0.9, {250, 1500, 2600}, 0.12, 6000},
    {'s', 0.115, 0, 0.5, {320, 1500, 2600}, 0.22, 6300},
    {'x', 0.115, 0, 0.5, {300, 1900, 2600}, 0.25, 3600}, // "sh"
    {'f', 0.095, 0, 0.5, {340, 1050, 2200}, 0.04, 4000},
    {'h', 0.08, 0.06, 0.2, {}, 0.07, 1500},
    {'b', 0.065, 0.15, 1, {220, 900, 2200}, 0.12, 800, true},
    {'d', 0.065, 0.1, 1, {230, 1700, 2600}, 0.22, 3500, true},
    {'g', 0.07, 0.1, 1, {230, 1900, 2300}, 0.22, 2000, true},
    {'p', 0.1, 0, 0.5, {350, 900, 2200}, 0.18, 900, true},
    {'t', 0.1, 0, 0.5, {350, 1700, 2600}, 0.28, 4500, true},
    {'k', 0.105, 0, 0.5, {330, 1900, 2300}, 0.28, 2200, true},
    {'\'', 0.05, 0.12, 0.2}, // a catch of the glottis
};

constexpr std::string_view vowelLetters = "aeiouAEOUy";
constexpr Formants vowels[] = {{750, 1220, 2550}, {450, 1950, 2600}, {280, 2250, 2950}, {470, 830, 2500},
                               {310, 760, 2300},  {660, 1700, 2450}, {560, 1780, 2500}, {590, 900, 2450},
                               {520, 1350, 2450}, {290, 1800, 2200}};

const Consonant* consonant(char letter) {
    const auto* found = std::ranges::find(consonants, letter, &Consonant::letter);
    return found == std::end(consonants) ? nullptr : found;
}

/// From four letters: a consonant, two vowels and a consonant, with spaces for consonants left out.
Syllable spelled(std::string_view letters) {
    return {consonant(letters[0]), vowels[vowelLetters.find(letters[1])],
            vowels[vowelLetters.find(letters[2])], consonant(letters[3])};
}

Syllable madeUp(Random& random) {
    const char vowel = random.pick(vowelLetters);
    const std::array letters{random.pick(consonants).letter, vowel,
                             random.chance(0.25) ? random.pick(std::string_view("iuU")) : vowel,
                             random.chance(0.3) ? random.pick(std::string_view("nnmlrstkdz")) : ' '};
    return spelled({letters.data(), letters.size()});
}

} // namespace

std::vector<Syllable> writeLyrics(const Notes& line, Random& random) {
    const std::string_view sol = random.chance(0.7) ? "sOu " : "sool";
    const std::string_view ti = random.pick(std::array{"sii ", "xii ", "tii "});
    const std::string_view re = random.pick(std::array{"rEi ", "ree ", "lAi "});
    const std::array<std::string_view, 12> solFa{"dOu ", "dOu ", re,  re,     "mii ", "faa ",
                                                 "faa ", sol,    sol, "laa ", "laa ", ti};
    const int tonic = random.integer(0, 11);
    const Syllable refrain =
        spelled(random.pick(std::array{"laa ", "laa ", "daa ", "naa ", "duu ", "maa ", "luu ", "baa "}));
    const double text = random.uniform();
    const bool vocalise = text > 0.9;
    const double melisma = vocalise ? 1 : random.chance(0.5) ? 0.05 : random.uniform(0.1, 0.5);
    const Formants hum{270, 1100, 2300};
    const Syllable open = random.chance(0.35) ? Syllable{consonant('h'), hum, hum}
                                              : spelled(random.pick(std::array{"'aa ", "'uu ", "'oo "}));

    std::vector<Syllable> syllables;
    for (std::size_t n = 0; n < line.size(); ++n) {
        const bool joined = n > 0 && line[n].onset - line[n - 1].offset < 1e-3;
        if (joined && random.chance(line[n - 1].duration() < 0.14 ? std::max(melisma, 0.7) : melisma)) {
            Syllable held = syllables.back();
            // The same vowel again; on the same pitch, only a catch tells the notes apart.
            held.first =
                line[n].pitch == line[n - 1].pitch || random.chance(0.15) ? consonant('\'') : nullptr;
            syllables.back().vowelEnd = held.vowel;
            syllables.back().last = nullptr;
            syllables.push_back(held);
        } else if (text < 0.4) {
            syllables.push_back(spelled(solFa[(nearestKey(line[n].pitch) + tonic) % 12]));
        } else {
            syllables.push_back(vocalise ? open : text < 0.5 ? refrain : madeUp(random));
        }
    }
    return syllables;
}

} // namespace pitchlens::synthesis
