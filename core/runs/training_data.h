#pragma once

#include "runs/run_config.h"
#include "support/job.h"

namespace pitchlens {

/// One dataset for each folder that the user gave, with only the tracks of that use. None is empty.
struct TrainingData {
    std::vector<Dataset> training;
    std::vector<Dataset> validation; ///< there may be none
};

/// Opens a run's datasets and warns of their problems. Throws Error if one has nothing to train on.
TrainingData openTrainingData(const RunConfig& config, const Job& job);

/// Those whose notes can be read. Each of the others is named in a warning.
std::vector<Track> tracksWithNotes(const std::vector<Dataset>& datasets, const Job& job);

/// Those whose audio opens and is not empty, likewise.
std::vector<Track> tracksWithSound(std::vector<Track> tracks, const Job& job);

/// At most so many, evenly spaced.
std::vector<Track> spreadOver(const std::vector<Track>& tracks, std::size_t most);

/// "20 tracks to train on, 2 tracks to validate on".
std::string describeTracks(const TrainingData& data);

/// Differs if the tracks' names or sizes do, but not between copies of the same folders.
std::string tracksDigest(const TrainingData& data);

} // namespace pitchlens
