#pragma once

#include "project/project.h"

// A project as one JSON file, with a line for each note.

namespace pitchlens {

constexpr std::string_view projectEnding = ".pitchlens";
constexpr int projectVersion = 1;

/// Saves atomically. Times are kept to the microsecond and bends to the cent.
void writeProject(const std::filesystem::path& path, const Project& project);

/// Throws Error for a damaged file or one of a newer version. The recording is looked for where it lay from
/// the project, then where it lay on the disk, then beside the project. If none of these holds it, `audio` is
/// where it once was: see isRecordingOf().
Project readProject(const std::filesystem::path& path);

/// The same, and throws Error if the recording was not found.
Project readProjectWithAudio(const std::filesystem::path& path);

/// Whether a file has the size of the project's recording, or lasts as long within what encoders add.
bool isRecordingOf(const std::filesystem::path& audio, const Project& project);

} // namespace pitchlens
