#pragma once

#include "registry.h"

/// Basic Pitch (Bittner et al., 2022), for its authors' published weights.
namespace pitchlens::basic_pitch {

Architecture architecture();

} // namespace pitchlens::basic_pitch
