#pragma once

#include "registry.h"

namespace pitchlens::filterbank {

Architecture architecture();

} // namespace pitchlens::filterbank
