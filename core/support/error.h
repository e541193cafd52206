#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace pitchlens {

/// A failure that the user can act on. The message is one line, fit to show as it is.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// Reads "FILE: cause".
    Error(const std::filesystem::path& file, const std::string& cause)
        : std::runtime_error(file.string() + ": " + cause) {}
};

/// The exit status of a command that did all it could, but had to pass over some bad files.
constexpr int someFilesFailedStatus = 3;

} // namespace pitchlens
