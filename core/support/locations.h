#pragma once

#include <filesystem>
#include <string_view>

namespace pitchlens {

std::string_view productVersion();

/// The folder of the running program.
std::filesystem::path programFolder();

/// Another of our programs, with the ending that programs have on this system.
std::filesystem::path programBeside(std::string_view name);

/// One of our loadable modules.
std::filesystem::path moduleFile(std::string_view name);

/// What ships with the programs: models, presets, the demo piece.
std::filesystem::path resourceFolder();

/// What the user keeps: $XDG_DATA_HOME/pitchlens. It may not exist yet.
std::filesystem::path userDataFolder();

/// What can be computed again: $XDG_CACHE_HOME/pitchlens. It may not exist yet.
std::filesystem::path userCacheFolder();

} // namespace pitchlens
