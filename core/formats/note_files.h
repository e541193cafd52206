#pragma once

#include "formats/label_tables.h"
#include "formats/midi.h"

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>

namespace pitchlens {

enum class NoteFormat { Midi, Csv, Jams, SonicVisualiser, Audacity };

struct NoteFormatNames {
    std::string_view option; ///< on the command line
    std::string_view ending;
    std::string_view title;
};

/// In the order of NoteFormat.
constexpr std::array<NoteFormatNames, 5> noteFormats{{{"mid", ".mid", "MIDI"},
                                                      {"csv", noteTableEnding, "Table of notes"},
                                                      {"jams", ".jams", "JAMS"},
                                                      {"sv", ".sv.csv", "Table for Sonic Visualiser"},
                                                      {"audacity", ".txt", "Labels for Audacity"}}};

/// From an option, or from the ending of a file's name; in any letter case.
std::optional<NoteFormat> noteFormatNamed(std::string_view name);

inline std::string_view fileEnding(NoteFormat format) {
    return noteFormats[static_cast<std::size_t>(format)].ending;
}

/// Saves atomically. `duration` is the recording's, in seconds.
void writeNotes(const std::filesystem::path& path, NoteFormat format, const Notes& notes, double duration,
                const Markup& markup = {}, const MidiOptions& options = {});

/// Sorted notes from MIDI (drums left out), JAMS or a table. Throws Error.
Notes readNotes(const std::filesystem::path& path, const Columns& columns = {}, Pedal pedal = Pedal::Applied);

} // namespace pitchlens
