#pragma once

#include "inference/note_model.h"
#include "metrics/measures.h"
#include "project/project.h"
#include "support/job.h"

namespace pitchlens {

struct FineTuningRequest {
    std::filesystem::path folder;  ///< new or empty; it gets the two datasets and the run
    std::string model;             ///< to start from: a name or a file
    std::filesystem::path program; ///< pitchlens-cli
    std::function<std::shared_ptr<const NoteModel>(const std::string&)> load;
    std::vector<std::string> arguments; ///< more of them for `train`
};

struct FineTuning {
    static constexpr double leastSeconds = 30; ///< of checked music

    std::filesystem::path run;
    std::filesystem::path model; ///< named after the folder
    double trainedSeconds = 0;
    double heldOutSeconds = 0;
    Scores before; ///< on the music that was held out, at each model's own thresholds
    Scores after;
};

/// Throws Error, saying how much is needed.
void requireEnoughChecked(std::span<const Project> projects);

/// Cuts the projects' checked passages into pieces of up to ten seconds, holds every fourth out, and trains
/// on the others. Throws Error or Cancelled.
FineTuning fineTune(std::span<const Project> projects, const FineTuningRequest& request, const Job& job = {});

/// Rows of a name, the score before and the score after, in per cent.
std::vector<std::vector<std::string>> comparisonOf(const FineTuning& result);

} // namespace pitchlens
