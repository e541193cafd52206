#pragma once

#include "music/f0_track.h"
#include "music/markup.h"

#include <filesystem>

// JAMS, the JSON Annotated Music Specification. Readers throw an Error that names the file.

namespace pitchlens {

/// All `note_midi` and `note_hz` annotations together, sorted.
Notes readJamsNotes(const std::filesystem::path& path);

/// The file's one `pitch_contour` or `pitch_hz` annotation.
F0Track readJamsF0(const std::filesystem::path& path);

/// Whether the file mentions a pitch curve and no notes. Quick: it does not parse the file.
bool holdsOnlyF0(const std::filesystem::path& path);

/// Saves a `note_midi` annotation for each part atomically, and any labels, beats and sections. `duration` is
/// the recording's, in seconds.
void writeJams(const std::filesystem::path& path, const Notes& notes, double duration, const Markup& markup);

} // namespace pitchlens
