#pragma once

#include "runs/run_config.h"
#include "system/work_lock.h"

#include <map>
#include <optional>

namespace pitchlens {

enum class RunState {
    Crashed, ///< its process ended without a word
    Running,
    Finished,
    Stopped,
    OutOfTime,
    Failed
};

struct RunStatus {
    RunState state = RunState::Running;
    std::int64_t step = 0; ///< of the checkpoint, where a resumed run goes on
    std::string message;
};

/// The places in a run folder. Any process may read it at any time.
struct RunFolder {
    std::filesystem::path path;

    std::filesystem::path configFile() const { return path / "config.json"; }
    std::filesystem::path statusFile() const { return path / "status.json"; }
    std::filesystem::path metricsFile() const { return path / "metrics.jsonl"; }
    std::filesystem::path logFile() const { return path / "log.txt"; }
    std::filesystem::path lockFile() const { return path / "run.lock"; }
    std::filesystem::path checkpointFile() const { return path / "checkpoint.safetensors"; }
    std::filesystem::path latestModel() const { return path / "latest.safetensors"; }
    std::filesystem::path bestModel() const { return path / "best.safetensors"; }
    std::filesystem::path snapshot(std::int64_t step) const;
    std::filesystem::path mediaFolder(std::int64_t step) const;

    /// Those that are there, by step.
    std::map<std::int64_t, std::filesystem::path> snapshots() const;

    /// Nothing if no run has started here. Throws as readRunConfig() does.
    std::optional<RunConfig> config() const;

    /// Throws Error if no run has started here.
    RunStatus status() const;
};

/// What to do with a run that the folder already holds.
enum class ExistingRun { Refuse, Resume, Replace };

/// The one process that writes a run folder.
class RunWriter {
public:
    /// Takes the folder and saves `config` there. Throws Error, having lost nothing, if another process has
    /// it, or if it holds a run or other files that `existing` does not allow for.
    RunWriter(RunFolder folder, const RunConfig& config, ExistingRun existing);

    /// Any thread may call this.
    void log(std::string_view line);

    void addMetrics(const nlohmann::ordered_json& line);

    /// Returns the length of the metrics, all of which are now on the disk.
    std::uintmax_t flushMetrics();

    /// Drops what was added after flushMetrics() returned `length`.
    void rewindMetrics(std::uintmax_t length);

    void setStatus(const RunStatus& status);

private:
    RunFolder m_folder;
    WorkLock m_lock;
    std::optional<OpenFile> m_log;
    std::optional<OpenFile> m_metrics;
};

} // namespace pitchlens
