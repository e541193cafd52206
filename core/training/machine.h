#pragma once

#include "runs/run_config.h"
#include "training/device.h"

#include <exception>

namespace pitchlens {

/// Sets this process's threads as the run asks, and picks its device: among several processes, the GPU of
/// its rank on the machine.
Device claimDevice(const RunConfig& config);

/// Has the process keep the memory of freed tensors. Given back, its pages would fault again at each use.
void keepFreedMemory();

/// Sets the allocator and the arithmetic of the process for many steps of the same shapes.
void tuneForSteps();

/// One line for the user, without LibTorch's backtrace. For lack of memory it says what to change.
std::string explainFailure(const std::exception& failure);

} // namespace pitchlens
