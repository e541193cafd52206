#pragma once

#include "synthesis/instruments/syllables.h"
#include "synthesis/part.h"

namespace pitchlens::synthesis {

/// Sings a line with a random voice that suits its range. A note starts with its vowel and ends where the
/// next consonant begins; the f0 track also covers voiced consonants.
Part sing(const Notes& line, const std::vector<Syllable>& lyrics, const Stage& stage, Random& random);

/// Several singers on one line, labelled as one.
Part singInUnison(const Notes& line, const Stage& stage, Random& random);

} // namespace pitchlens::synthesis
