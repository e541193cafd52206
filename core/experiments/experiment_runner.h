#pragma once

#include "experiments/experiment_plan.h"
#include "support/job.h"

namespace pitchlens {

/// Choices that do not change what a step is, and may differ when an experiment is continued.
struct ExperimentSetup {
    std::filesystem::path program; ///< pitchlens-cli
    std::string device = "auto";
    bool quiet = false;
    std::function<void(const std::string&)> onStep; ///< gets a line as each step starts
};

/// Runs the steps that are not done, one at a time, each as a process that prints its own progress and
/// errors. A step that fails is a warning, and stops only those that need it. Returns how many are still not
/// done. Throws Error if another process is running an experiment in the plan's folder, and Cancelled.
std::size_t runExperiment(const ExperimentPlan& plan, const ExperimentSetup& setup, const Job& job = {});

} // namespace pitchlens
