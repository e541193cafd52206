#pragma once

#include "music/f0_decoder.h"
#include "pesto/network.h"

namespace pitchlens::pesto {

/// Our own runs hear every recording at this rate.
constexpr int ownRate = 16000;

/// Frames × classCount on the CPU, for frames × bins decibels.
torch::Tensor probabilitiesOf(const Network& network, const torch::Tensor& decibels);

/// The decibels of a frame of each of twelve harmonic tones, MIDI 60 to 71.
torch::Tensor calibrationTones(Transform transform);

/// Training fixes pitch only up to a constant.
struct Calibration {
    double shift = 0;  ///< semitones by which the network's classes are too high
    double spread = 0; ///< the median distance from that over the tones; over a semitone, training has failed
};

Calibration calibrate(const Network& network, const torch::Tensor& tones);

/// Fills `frames`. Their confidence is the share of the power that lies on the harmonics of their pitch.
void storeF0Frames(const torch::Tensor& probabilities, const torch::Tensor& decibels, double shift,
                   std::span<F0Frame> frames);

} // namespace pitchlens::pesto
