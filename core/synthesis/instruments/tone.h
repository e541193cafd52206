#pragma once

#include "synthesis/part.h"

#include <cstdint>
#include <optional>
#include <span>

namespace pitchlens::synthesis {

/// The sound of one held note, measured so that it can be played with exact labels.
struct Tone {
    std::vector<std::int16_t> samples;
    double unit = 0;  ///< times a sample gives an RMS of 1 at the tone's loudest
    double pitch = 0; ///< as it sounds
    double onset = 0; ///< seconds to where it is first clearly heard
    double end = 0;   ///< seconds to where it has died away or its samples run out
};

/// Nothing if the samples are silent.
std::optional<Tone> makeTone(std::span<const float> samples, int rate, double pitch);

/// The pitch at which the samples sound, or nothing if that is not clearly one pitch within 70 cents of
/// `key`.
std::optional<double> measurePitch(std::span<const float> samples, int rate, int key);

/// How a tone is played.
struct Touch {
    double gain = 1;
    double release = 0.03; ///< time constant in seconds of the decay after the offset
    double skip = 0;       ///< seconds of attack left out, as in a slur
    double fadeIn = 0;     ///< seconds, centred on the onset
    double damping = 0;    ///< extra decay in nepers per second
    double corner = 1e5;   ///< Hz above which the sound falls by 6 dB an octave
};

/// Adds the tone at the note's time and along its pitch curve, and shortens the note if the tone ends first.
void playTone(std::span<float> samples, int rate, const Tone& tone, const Touch& touch, Note& note);

} // namespace pitchlens::synthesis
