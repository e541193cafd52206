#pragma once

#include "datasets/dataset.h"

namespace pitchlens {

/// Gives a tenth of the groups to testing and a tenth to validation, at least one each if there are three.
/// Adding a group to the dataset moves at most a few others.
void splitBySeed(std::span<Track> tracks, std::uint64_t seed);

/// For a dataset that names only its test tracks: takes for validation the training tracks whose group is
/// tested too or, if there are none, a tenth of the training groups.
void setValidationAside(std::span<Track> tracks, std::uint64_t seed);

} // namespace pitchlens
