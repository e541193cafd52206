#pragma once

#include "training/device.h"

#include <c10/core/TensorOptions.h>

namespace pitchlens {

c10::Device torchDevice(Device device);

/// Whether the processor or GPU has bfloat16 instructions. Without them, float32 is faster.
bool hasFastBfloat16(Device device);

/// Where, and in what type, a trained convolutional network runs fastest without losing accuracy.
c10::TensorOptions inferencePlacement(Device device);

/// While this lives, convolutions and matrix products of this thread run in bfloat16 if `enabled`, and in
/// their inputs' type if not. Scopes nest.
class MixedPrecision {
public:
    MixedPrecision(Device device, bool enabled);
    ~MixedPrecision();

    MixedPrecision(const MixedPrecision&) = delete;
    MixedPrecision& operator=(const MixedPrecision&) = delete;

private:
    c10::DeviceType m_type;
    bool m_wasEnabled;
};

} // namespace pitchlens
