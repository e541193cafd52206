#pragma once

#include "formats/label_tables.h"
#include "formats/midi.h"

#include <filesystem>
#include <optional>
#include <string_view>

namespace pitchlens {

enum class NoteFormat { Midi, Csv, Jams };

/// From "mid", "csv" or "jams", or from a file's ending with its dot; in any letter case.
std::optional<NoteFormat> noteFormatNamed(std::string_view name);

/// ".mid", ".notes.csv" or ".jams".
std::string_view fileEnding(NoteFormat format);

/// Saves atomically. `duration` is the recording's, in seconds.
void writeNotes(const std::filesystem::path& path, NoteFormat format, const Notes& notes, double duration);

/// Sorted notes from MIDI (drums left out), JAMS or a table. Throws Error.
Notes readNotes(const std::filesystem::path& path, const Columns& columns = {}, Pedal pedal = Pedal::Applied);

} // namespace pitchlens
