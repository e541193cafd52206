#pragma once

#include "synthesis/part.h"

#include <functional>
#include <span>

namespace pitchlens::synthesis {

/// Fills in the relative amplitudes of harmonics 1, 2, ... at a frame.
using Timbre = std::function<void(std::size_t frame, std::span<float> amplitudes)>;

/// Adds a sum of harmonics, free of aliasing, that follows `pitch` and has an RMS of `level`; both have
/// controlRate frames per second.
void addHarmonics(std::span<float> samples, int rate, std::span<const float> pitch,
                  std::span<const float> level, const Timbre& timbre);

/// The samples from one control frame up to the next.
std::span<float> frameSamples(std::span<float> samples, int rate, std::size_t frame);

} // namespace pitchlens::synthesis
