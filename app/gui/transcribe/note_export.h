#pragma once

#include "formats/note_files.h"

#include <QString>

#include <optional>

class QWidget;

namespace pitchlens {

struct ExportTarget {
    std::filesystem::path file;
    NoteFormat format = NoteFormat::Midi;
};

/// Asks where the notes of a recording should go, and whether to replace a file that is there. A known
/// ending in the typed name decides the format; any other name gets the chosen format's ending.
std::optional<ExportTarget> askForExportTarget(QWidget* parent, const std::filesystem::path& recording);

/// Asks a question whose safe answer, Cancel, is the default.
bool confirm(QWidget* parent, const QString& question, const QString& details, const QString& yes);

} // namespace pitchlens
