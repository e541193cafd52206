#pragma once

#include "support/random.h"
#include "training/recipe.h"

#include <complex>
#include <span>

namespace pitchlens::pesto {

using Spectrum = std::span<const std::complex<float>>;

/// One frame's example. "views" is 3 × (bins − 2 × margin) decibels: the frame as it is, augmented, and
/// augmented after being raised by "shift" bins.
///
/// Augmenting adds `background`, unless that is empty, at a random gain; and then noise and a gain in
/// decibels, each with the probability `chance`.
Example viewsOf(Spectrum frame, Spectrum background, double chance, Random& random);

} // namespace pitchlens::pesto
