#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace pitchlens {

struct ChildProcess {
    std::filesystem::path program; ///< absolute
    std::vector<std::string> arguments;
    std::filesystem::path workingFolder;
    std::filesystem::path outputFile; ///< is replaced by its standard output; standard error stays ours
};

/// Runs it, without a shell, and returns its exit status: 128 + the signal if one ended it, and 127 if it
/// could not start. It gets SIGTERM when `stop` is requested, and when this process dies.
int runToEnd(const ChildProcess& child, std::stop_token stop);

} // namespace pitchlens
