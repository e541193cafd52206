#pragma once

#include "support/job.h"
#include "training/run_config.h"

namespace pitchlens {

/// One dataset for each folder that the user gave, with only the tracks of that use. None is empty.
struct TrainingData {
    std::vector<Dataset> training;
    std::vector<Dataset> validation; ///< there may be none
};

/// Opens a run's datasets and warns of their problems. Throws Error if one has nothing to train on.
TrainingData openTrainingData(const RunConfig& config, const Job& job);

/// "20 tracks to train on, 2 tracks to validate on".
std::string describeTracks(const TrainingData& data);

/// Differs if the tracks' names or sizes do, but not between copies of the same folders.
std::string tracksDigest(const TrainingData& data);

} // namespace pitchlens
