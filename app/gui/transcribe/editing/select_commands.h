#pragma once

#include "transcribe/desk.h"

namespace pitchlens {

/// Steps from note to note, and selects many.
void addSelectCommands(Desk& desk, QMenu* menu);

/// Moves the cursor, and selects a passage, from the keyboard.
void addCursorCommands(Desk& desk, QMenu* menu);

/// The shown notes that start in a passage.
Notes notesStartingIn(const Document& document, Range passage);

} // namespace pitchlens
