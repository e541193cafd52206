#pragma once

#include "datasets/dataset.h"
#include "support/job.h"

#include <map>

namespace pitchlens {

/// How labels spread over pitch and polyphony, in seconds.
struct LabelStatistics {
    std::map<int, double> byKey;
    std::map<int, double> byPolyphony; ///< by the number of notes that sound at once, from 1

    void add(const Notes& notes);
    LabelStatistics& operator+=(const LabelStatistics& other);
};

/// A track's notes or else the steady stretches of its pitch curve; none without labels. Throws Error.
Notes labelsAsNotes(const Track& track);

/// Reads the tracks in parallel. It passes over bad labels, which checkTracks() reports. Throws Cancelled.
LabelStatistics measureLabels(std::span<const Track> tracks, const Job& job = {});

} // namespace pitchlens
