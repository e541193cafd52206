#pragma once

#include "timeline/layers.h"

namespace pitchlens {

/// The inspector's page for how the layers look. It follows them.
QWidget* makeDisplayPanel(Layers& layers);

} // namespace pitchlens
