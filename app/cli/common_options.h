#pragma once

#include "audio/mono_reader.h"

#include <CLI/CLI.hpp>

// Options that mean the same in every command. Each target must outlive the parse.

namespace pitchlens::cli {

/// --threads, which takes effect at once, and --quiet.
void addWorkOptions(CLI::App& command, bool& quiet);

/// Holds a name for chooseDevice(); "auto" by default.
void addDeviceOption(CLI::App& command, std::string& device);

CLI::Option* addChannelOption(CLI::App& command, Channel& channel);
CLI::Option* addSeedOption(CLI::App& command, std::uint64_t& seed);
void addForceOption(CLI::App& command, bool& force);

/// Throws Error if the file is there, unless `force`.
void refuseExisting(const std::filesystem::path& output, bool force);

} // namespace pitchlens::cli
