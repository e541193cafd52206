#pragma once

#include "dialogs.h"
#include "transcribe/desk.h"

#include "project/exports.h"
#include "project/page.h"

// Each starts from what its last argument holds, and changes that. It returns false if the user cancels.

namespace pitchlens {

/// The chosen metre goes into `beats`.
bool askHowToExport(const Desk& desk, const QString& title, Beats& beats, ExportOptions& options);

/// Asks only if a passage is selected.
bool askForPassage(const Desk& desk, const QString& title, std::optional<Range>& passage);

/// `time` gets what is to be drawn.
bool askForPage(const Desk& desk, std::optional<Range>& time, PageSize& size);

struct FolderOrder {
    QString recordings;
    QString output;
    NoteFormat format = NoteFormat::Midi;
    Bending bending = MidiOptions().bending;
};

bool askForFolders(QWidget* parent, const QString& model, FolderOrder& order);

/// In the order of NoteFormat.
QList<FileType> noteTypes();

} // namespace pitchlens
