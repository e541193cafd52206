#pragma once

#include <string_view>

namespace pitchlens {

/// Where a network runs, as a plain value.
struct Device {
    int cudaIndex = -1; ///< negative for the CPU

    bool isCuda() const { return cudaIndex >= 0; }
};

/// Reads "auto", "cpu", "cuda" or "cuda:N". Throws Error, with the reason, if there is no such device.
Device chooseDevice(std::string_view name);

} // namespace pitchlens
