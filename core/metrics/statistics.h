#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace pitchlens {

struct Interval {
    double low = 0;
    double high = 0;
};

constexpr int bootstrapResamples = 2000;
constexpr double bootstrapConfidence = 0.95;

/// 0 for no values.
double meanOf(std::span<const double> values);

/// The sample standard deviation. One value has none.
std::optional<double> deviationOf(std::span<const double> values);

/// The percentile bootstrap interval of the mean. One value has none. The interval of the differences between
/// two systems' values, track by track, is the paired one.
std::optional<Interval> bootstrapInterval(std::span<const double> values, std::uint64_t seed);

} // namespace pitchlens
