#pragma once

#include "registry.h"

/// Our own note model.
namespace pitchlens::harmonic {

Architecture architecture();

} // namespace pitchlens::harmonic
