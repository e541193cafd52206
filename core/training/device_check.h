#pragma once

#include "runs/recipe_description.h"
#include "runs/run_config.h"
#include "support/job.h"

#include <map>

namespace pitchlens {

/// How one batch's losses and gradients on a device compare with those of the CPU in float32.
struct DeviceCheck {
    /// By name: the norm of the difference, as a share of the CPU's norm.
    using Errors = std::map<std::string, double>;

    /// A device sums in another order, and a few activations at a kink then take the other side.
    static constexpr double tolerance = 0.01;

    std::string learner; ///< what was timed
    Errors inFloat32;
    Errors asConfigured; ///< in the precision that the run would have
    double secondsPerStep = 0;

    /// Whether all errors in float32 are within the tolerance, and the others finite.
    bool agrees() const;
};

/// Compares with dropout off, then times whole steps. It writes only the feature cache. Throws Error.
DeviceCheck checkDevice(const RecipeDescription& recipe, const RunConfig& config, const Job& job);

} // namespace pitchlens
