#pragma once

#include "datasets/dataset.h"
#include "support/job.h"

namespace pitchlens {

/// What reading one track shows.
struct TrackReport {
    double seconds = 0; ///< of its audio; 0 if that is unreadable
    std::size_t noteCount = 0;
    std::size_t voicedFrameCount = 0; ///< of its pitch curve
    std::vector<Problem> problems;
};

enum class CheckDepth {
    Labels, ///< reads the labels and the audio's header
    Sound   ///< also compares the labels with an excerpt of the sound
};

/// One report for each track, made in parallel. A bad file is a problem in its report. Throws Cancelled.
std::vector<TrackReport> checkTracks(std::span<const Track> tracks, CheckDepth depth, const Job& job = {});

} // namespace pitchlens
