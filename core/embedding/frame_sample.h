#pragma once

#include "datasets/dataset.h"
#include "embedding/matrix.h"
#include "support/job.h"

namespace pitchlens {

struct SampleOptions {
    static constexpr int mostFrames = 200'000;

    int frames = 10'000;
    bool monophonic = false; ///< only where the labels have exactly one note
    int pitches = 0;         ///< only the so many commonest keys; 0 for all
    std::uint64_t seed = 0;
};

/// A place in a track, and what its labels say there.
struct Moment {
    int track = 0;
    double time = 0;
    std::optional<int> voices; ///< unknown without labels
    std::optional<int> key;    ///< of the highest note
};

/// Moments that do not depend on any model, so that the maps of two models have the same points.
struct FrameSample {
    std::vector<Track> tracks;
    std::vector<std::string>
        instruments;             ///< for each track; empty where its name and its dataset do not tell
    std::vector<Moment> moments; ///< by track and time
    bool isModelLabelled = false;
};

/// A bad track is left out with a warning. Throws Error if too few moments are left for a map.
FrameSample sampleFrames(const Dataset& dataset, const SampleOptions& options, const Job& job = {});

/// A CSV row for each moment, with its place if there are any.
std::string formatPoints(const FrameSample& sample, std::span<const Place> places);

} // namespace pitchlens
