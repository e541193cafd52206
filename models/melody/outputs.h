#pragma once

#include "harmonic/features.h"
#include "harmonic/network.h"
#include "music/f0_decoder.h"
#include "training/recipe.h"

// What the network's maps mean. Each frame gives several points of the curve. For each point and key there is
// a logit of the pitch being there, its distance from the key, and a logit of its being voiced if it is.

namespace pitchlens::melody {

constexpr int pointsPerFrame = 3;
constexpr FrameGrid pointGrid{harmonic::frameGrid.rate, harmonic::frameGrid.hop / pointsPerFrame};
constexpr harmonic::Heads heads{.count = 3 * pointsPerFrame};
constexpr F0Options defaultOptions{.voicing = 0.5, .smooth = true};

/// `pitches` is batch × points, in fractional MIDI, and 0 where unvoiced.
Losses lossesOf(const torch::Tensor& maps, const torch::Tensor& pitches);

/// Fills `points` from the start of the maps for a batch of one.
void storeF0Frames(const torch::Tensor& maps, std::span<F0Frame> points);

} // namespace pitchlens::melody
