#pragma once

#include "transcribe/player.h"

namespace pitchlens {

/// The inspector's page for what is heard, and how fast.
QWidget* makeSoundPanel(Player& player, const Document& document);

} // namespace pitchlens
