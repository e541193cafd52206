#pragma once

#include "workspace.h"

namespace pitchlens {

/// What Transcribe shows before a recording is open.
QWidget* makeWelcomePage(const Shell& shell);

} // namespace pitchlens
