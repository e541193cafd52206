#pragma once

#include "runs/recipe_description.h"
#include "runs/run_folder.h"
#include "support/job.h"

namespace pitchlens {

/// The recipe's defaults, then a preset's values, then the shape of a model to start from. Each of the last
/// two may be empty. Throws Error if there is no such preset or model.
Settings startingSettings(const RecipeDescription& recipe, const std::string& preset,
                          const std::filesystem::path& init);

struct TrainingRequest {
    RunConfig config; ///< settings that it lacks take their defaults
    RunFolder folder;
    ExistingRun existing = ExistingRun::Refuse;
    std::optional<double> timeLimit;                  ///< in seconds, from this call
    std::function<void(const std::string&)> onNotice; ///< gets the lines of the log but for warnings
};

/// Trains until the run is finished, the job is stopped or the time is up, and says which. Every process of
/// the group calls it alike; only the first one reports. It sets the whole process's threads and allocator.
///
/// Throws Error on failure. However it ends, the folder's checkpoint is whole and finite.
RunStatus train(const RecipeDescription& recipe, const TrainingRequest& request, const Job& job);

} // namespace pitchlens
