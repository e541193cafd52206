#pragma once

#include <algorithm>
#include <cmath>

namespace pitchlens {

/// Whether two series of items with a `time` agree so closely that mir_eval compares them without resampling.
template <typename Series>
bool haveSameTimes(const Series& reference, const Series& estimate) {
    return std::ranges::equal(reference, estimate, [](const auto& wanted, const auto& given) {
        return std::abs(given.time - wanted.time) <= 1e-8 + 1e-5 * std::abs(wanted.time);
    });
}

} // namespace pitchlens
