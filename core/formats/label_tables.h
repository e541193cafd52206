#pragma once

#include "music/f0_track.h"
#include "music/markup.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>

// Notes and pitch curves as tables: ours, and those that spreadsheets, Sonic Visualiser, Tony and Audacity
// save. Readers throw an Error that names the file, the line and the cause.

namespace pitchlens {

enum class Column { Skip, Onset, Offset, Duration, Pitch, Hz, Velocity, Level, Confidence, Voiced, Bend };

/// What each column of a table holds, from the left. Empty where the table itself must tell.
using Columns = std::vector<Column>;

/// Reads a list such as "onset,hz,duration". Throws Error.
Columns parseColumns(std::string_view list);

/// Sorted notes. `columns` serves a table whose header does not tell, or that has none.
Notes readNoteTable(const std::filesystem::path& path, const Columns& columns = {});

/// If the table lists only voiced frames, those that it leaves out come back as unvoiced.
F0Track readF0Table(const std::filesystem::path& path, const Columns& columns = {});

/// For a file whose name does not say which of the two it holds.
std::variant<Notes, F0Track> readLabelTable(const std::filesystem::path& path, const Columns& columns = {});

/// Whether a table of notes gets a last column with each note's bend, as whole cents between spaces.
enum class Bends { Omitted, Included };

/// Saves `onset,offset,pitch,velocity,confidence` atomically, with `part,label` if there are several parts or
/// any labels.
void writeNoteTable(const std::filesystem::path& path, const Notes& notes, Bends bends = Bends::Omitted,
                    std::span<const NamedPart> parts = {});

/// Saves `time,frequency,confidence,voiced` atomically.
void writeF0Table(const std::filesystem::path& path, const F0Track& track);

/// The same in flat memory: `produce` hands the points, in order, to the function that it is given.
void streamF0Table(const std::filesystem::path& path, const std::function<void(const F0Sink&)>& produce);

constexpr std::string_view noteTableEnding = ".notes.csv";
constexpr std::string_view f0TableEnding = ".f0.csv";

} // namespace pitchlens
