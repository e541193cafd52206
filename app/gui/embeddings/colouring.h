#pragma once

#include "plots/cloud.h"

#include "embedding/frame_sample.h"

namespace pitchlens {

enum class Colouring { Pitch, PitchClass, Instrument, Track, Time };

/// The groups of a sample's moments, without their places.
Cloud colouredCloud(const FrameSample& sample, Colouring colouring);

/// "take-1 at 0:03.25 · C4 · violin".
QString describeMoment(const FrameSample& sample, const Moment& moment);

} // namespace pitchlens
