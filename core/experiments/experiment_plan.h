#pragma once

#include "experiments/experiment.h"

#include <set>

namespace pitchlens {

/// One run of a command. Its folder's name holds a digest of all that decides its result, that of earlier
/// steps included. So grid points that ask for the same share it, and a changed declaration never meets an
/// old result.
struct PlannedStep {
    std::string title; ///< "train model (rate=0.001, seed=2)", with only the settings that it depends on
    std::filesystem::path folder;
    std::vector<std::string> arguments; ///< of pitchlens-cli, in the folder of the experiment's file
    std::set<std::size_t> needs;        ///< earlier steps

    /// What the command printed; for an evaluation, its JSON report.
    std::filesystem::path outputFile() const;

    /// Where a `train` step keeps its run.
    std::filesystem::path runFolder() const { return folder / "run"; }

    /// Saved when the command has finished.
    std::filesystem::path recordFile() const { return folder / "done.json"; }
    bool isDone() const { return std::filesystem::exists(recordFile()); }
};

/// One declared evaluation at one point of the grid.
struct PlannedRow {
    std::vector<std::string> labels; ///< one for each axis
    std::string evaluation;
    std::set<std::size_t> steps; ///< one for each seed, or a single one if the seed changes nothing
};

struct ExperimentPlan {
    Experiment experiment;
    std::filesystem::path folder;
    std::vector<PlannedStep> steps; ///< each after those it needs; every row's first seed before any second
    std::vector<PlannedRow> rows;

    /// Locked by the one process that runs experiments in the folder.
    std::filesystem::path lockFile() const { return folder / "experiment.lock"; }
};

/// Works out the steps, whose results go under `folder`, and changes nothing. Throws Error for a missing
/// input, an unknown name, or more than 10,000 steps over the grid and the seeds.
ExperimentPlan planExperiment(const Experiment& experiment, const std::filesystem::path& folder,
                              const std::map<std::string, std::filesystem::path>& inputs = {});

} // namespace pitchlens
