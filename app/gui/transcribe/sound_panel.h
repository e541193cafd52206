#pragma once

#include "transcribe/player.h"

namespace pitchlens {

/// The inspector's page for what is heard, and how fast. Its commands go into `menu`.
QWidget* makeSoundPanel(Player& player, Desk& desk, QMenu* menu);

} // namespace pitchlens
