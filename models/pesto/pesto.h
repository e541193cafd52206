#pragma once

#include "registry.h"

namespace pitchlens::pesto {

/// Riou et al.'s self-supervised f0 model in both its versions, with Zhang's attention blocks.
Architecture architecture();

} // namespace pitchlens::pesto
