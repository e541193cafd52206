#pragma once

#include "support/random.h"
#include "synthesis/part.h"

namespace pitchlens::synthesis {

struct Room {
    double decay = 1;  ///< seconds for the middle frequencies to fall by 60 dB
    double direct = 6; ///< decibels by which the direct sound exceeds the room's
};

/// The direct sound at sample 0, early reflections, and a tail whose treble dies first.
std::vector<float> roomResponse(const Room& room, int rate, Random& random);

/// Gives the sound the fine peaks and dips of another instrument's body, so that no sample is heard the same
/// twice.
void recolour(std::vector<float>& samples, int rate, Random& random);

/// Makes a recording of dry sound: a random room, microphone, noise, compression and level. Nothing is
/// delayed, so labels stay true. `distance` is the chance of a microphone far from the players.
void record(std::vector<float>& samples, const Stage& stage, double distance, Random& random);

/// Scales the samples to that peak.
void normalise(std::vector<float>& samples, double decibels);

} // namespace pitchlens::synthesis
