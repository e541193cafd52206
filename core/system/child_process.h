#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace pitchlens {

// Exit statuses, as a shell gives them.
constexpr int cannotStartStatus = 127;
constexpr int firstSignalStatus = 128; ///< plus the number of the signal that ended it
constexpr int stoppedStatus = 130;     ///< of a command that was asked to stop

struct ChildProcess {
    std::filesystem::path program; ///< absolute
    std::vector<std::string> arguments;
    std::filesystem::path workingFolder;
    std::filesystem::path outputFile; ///< is replaced by its standard output; standard error stays ours
};

/// Runs it, without a shell, and returns its exit status. It is interrupted when `stop` is requested. Except
/// on macOS, it does not outlive this process.
int runToEnd(const ChildProcess& child, std::stop_token stop);

} // namespace pitchlens
