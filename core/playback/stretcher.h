#pragma once

#include <array>
#include <functional>

namespace pitchlens {

/// Sound is made in blocks of this many samples, within which notes and their pitches do not change.
constexpr int blockLength = 64;

using StereoBlock = std::array<std::array<float, blockLength>, 2>;
using BlockSource = std::function<void(StereoBlock&)>;

/// The source at a lower speed and its own pitch, without delay. Throws Error in a build without Rubber Band.
BlockSource stretched(BlockSource source, int rate, double speed);

} // namespace pitchlens
