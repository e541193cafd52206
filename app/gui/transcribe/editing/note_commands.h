#pragma once

#include "transcribe/desk.h"

namespace pitchlens {

/// Undo and the clipboard.
void addEditCommands(Desk& desk, QMenu* menu);

/// All that changes the selected notes.
void addNoteCommands(Desk& desk, QMenu* menu);

// For the mouse and the inspector too.

/// Gives the selection's notes what `change` makes of each.
void changeEach(Desk& desk, const QString& name, const std::function<void(Note&)>& change);

/// Puts others in place of the selection's notes, unless they are the same.
void replaceSelection(Desk& desk, const QString& name, Notes others);

/// On that key in the tuning, as long as the selected note and in its part.
void addNoteAt(Desk& desk, double onset, int key);

} // namespace pitchlens
