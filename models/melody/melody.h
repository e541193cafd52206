#pragma once

#include "registry.h"

namespace pitchlens::melody {

/// Our f0 model: a narrower harmonic network that follows one voice or instrument, also over accompaniment.
Architecture architecture();

} // namespace pitchlens::melody
