#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

// The queue of runs and experiments. It is only files, and a process for each launch that waits for its
// turn, so it goes on without whoever added to it.

namespace pitchlens {

/// A command that fills a folder.
struct Launch {
    std::filesystem::path folder;       ///< of a run, or of an experiment's results; absolute
    std::vector<std::string> arguments; ///< of pitchlens-cli; none if the folder is only to be listed
    std::string device = "auto";        ///< launches on one device take turns
    std::filesystem::path experiment;   ///< its file; empty for a run
    std::map<std::string, std::filesystem::path> inputs; ///< the experiment's
    std::int64_t added = 0; ///< when the folder was first listed, in microseconds since 1970
    std::int64_t turn = 0;  ///< it waits for those with a lower one
};

enum class LaunchState { Starting, Waiting, Running, Over };

/// Where the latest launch for a folder is kept, in the user's data folder. Failures throw Error.
struct LaunchRecord {
    std::filesystem::path path;

    static LaunchRecord of(const std::filesystem::path& folder);
    static std::vector<LaunchRecord> all();

    std::filesystem::path launchFile() const { return path / "launch.json"; }
    std::filesystem::path lockFile() const { return path / "launch.lock"; }
    std::filesystem::path outputFile() const { return path / "output.txt"; }
    std::filesystem::path errorFile() const { return path / "errors.txt"; }
    std::filesystem::path exitFile() const { return path / "exit-status.txt"; }

    /// Puts `launch` at the end of the queue, in place of an earlier one that is over.
    void enqueue(Launch launch) const;

    void skipQueue() const;

    Launch read() const;
    LaunchState state() const;

    /// As runToEnd() returns it. Nothing before the end, or if the launch's own process was killed.
    std::optional<int> exitStatus() const;

    /// Waits for its turn, runs `program` with its arguments and records how that ended.
    void carryOut(const std::filesystem::path& program, const std::stop_token& stop) const;
};

} // namespace pitchlens
