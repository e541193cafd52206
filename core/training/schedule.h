#pragma once

#include "runs/settings.h"

namespace pitchlens {

/// The learning rate of a step, counted from 1.
double scheduledRate(const Settings& settings, std::int64_t step);

} // namespace pitchlens
