#pragma once

#include "formats/label_tables.h"

#include <QStringList>

class QWidget;

namespace pitchlens {

/// The first few cells of each column that has any.
using TablePreview = std::vector<QStringList>;

/// Nothing if the file is MIDI, JAMS or a table that says what its columns hold. Throws Error if it is
/// unreadable, or a table that cannot be one of notes.
std::optional<TablePreview> previewIfAmbiguous(const std::filesystem::path& file);

/// Asks what the columns of a table of notes hold. It proposes nothing, as a wrong guess would go unnoticed.
std::optional<Columns> askForColumns(QWidget* parent, const QString& fileName, const TablePreview& preview);

} // namespace pitchlens
