#pragma once

#include "music/note.h"
#include "support/random.h"

#include <array>

namespace pitchlens::synthesis {

/// The first three resonances of a man's vocal tract, in Hz.
using Formants = std::array<double, 3>;

struct Consonant {
    char letter = 0;
    double seconds = 0;
    double voicing = 0;  ///< the voice's level, against the vowel's
    double muffling = 0; ///< 0 for an open mouth to 1 for a closed one
    Formants formants{}; ///< zeros leave the vowel's
    double noise = 0;    ///< the level of its hiss or burst, against the vowel's
    double noiseHz = 0;
    bool plosive = false;
};

struct Syllable {
    const Consonant* first = nullptr;
    Formants vowel{};
    Formants vowelEnd{}; ///< differs in a diphthong
    const Consonant* last = nullptr;
};

/// One syllable for each note: sol-fa names, one repeated syllable, a bare vowel, humming or made-up words.
std::vector<Syllable> writeLyrics(const Notes& line, Random& random);

} // namespace pitchlens::synthesis
