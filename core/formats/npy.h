#pragma once

#include <filesystem>
#include <functional>
#include <span>

// NumPy's .npy format, version 1.0. Saves are atomic.

namespace pitchlens {

/// One dimension of float64.
void writeNpy(const std::filesystem::path& path, std::span<const double> values);

using RowSink = std::function<void(std::span<const float>)>;

/// Two dimensions of float32: the rows, all of one width, that `produce` hands to the function that it is
/// given.
void writeNpyRows(const std::filesystem::path& path, const std::function<void(const RowSink&)>& produce);

} // namespace pitchlens
