#pragma once

#include "support/job.h"

#include <filesystem>
#include <vector>

namespace pitchlens {

/// The outline of a recording over all its channels, in a few thousand slices whatever its length.
struct WaveformPeaks {
    struct Slice {
        float peak = 0; ///< half the distance from the lowest sample to the highest
        float rms = 0;  ///< about the mean, so that a DC offset does not show
    };

    std::vector<Slice> slices;
    double sliceSeconds = 1;
    double seconds = 0; ///< how much was read: in the end, the recording's true length
};

/// Reads the whole file, giving `onPartial` the outline so far a few dozen times. A damaged file is
/// reported as a warning. Throws Error or Cancelled.
WaveformPeaks measurePeaks(const std::filesystem::path& path,
                           const std::function<void(const WaveformPeaks&)>& onPartial, const Job& job = {});

} // namespace pitchlens
