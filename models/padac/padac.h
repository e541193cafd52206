#pragma once

#include "registry.h"

namespace pitchlens::padac {

/// The codec, which gives only embeddings.
Architecture codecArchitecture();

/// Its encoder and quantiser with a probe: a note model.
Architecture probeArchitecture();

} // namespace pitchlens::padac
