#pragma once

#include "experiments/experiment_table.h"
#include "experiments/launch.h"
#include "runs/run_folder.h"

#include <QString>

namespace pitchlens {

enum class Stage { Starting, Queued, Running, Stopping, Stopped, Finished, Failed, Crashed, Unreadable };

/// How a run or an experiment stood when its folder was read.
struct RunSummary {
    Launch launch;
    LaunchRecord record; ///< without a path for a run inside an experiment
    QString name;
    Stage stage = Stage::Stopped;
    QString message; ///< how or why it ended, if it has
    std::optional<RunConfig> config;
    std::optional<ExperimentTable> table;
    std::int64_t step = 0; ///< for an experiment, how many of its commands are done
    std::int64_t steps = 0;
    double stepsPerSecond = 0;
    std::filesystem::path model; ///< the best, or else the latest, or else empty

    RunFolder folder() const { return {launch.folder}; }
    bool isExperiment() const { return !launch.experiment.empty(); }
    bool isInExperiment() const { return record.path.empty(); }
    bool isActive() const { return stage <= Stage::Stopping; }
    bool wentWrong() const { return stage >= Stage::Failed; }

    /// The lock that the process at work on it holds.
    std::filesystem::path lockFile() const;

    /// "Running · 45 % · 3 min left"
    QString briefState() const;

    /// With steps and speed.
    QString fullState() const;
};

/// All listed runs and experiments, the newest first, and after each experiment its runs. It reads a few
/// small files for each.
std::vector<RunSummary> surveyRuns();

/// The last whole lines of a text file, within `bytes`; empty if there is no such file.
QString tailOf(const std::filesystem::path& file, qint64 bytes);

} // namespace pitchlens
