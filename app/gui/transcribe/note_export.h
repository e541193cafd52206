#pragma once

#include "dialogs.h"
#include "formats/note_files.h"

namespace pitchlens {

struct ExportTarget {
    std::filesystem::path file;
    NoteFormat format = NoteFormat::Midi;
};

/// Asks where the notes of a recording should go, and whether to replace a file that is there. A known
/// ending in the typed name decides the format; any other name gets the chosen format's ending.
std::optional<ExportTarget> askForExportTarget(QWidget* parent, const std::filesystem::path& recording);

} // namespace pitchlens
