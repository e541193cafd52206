#pragma once

#include "audio/mono_reader.h"

namespace pitchlens {

/// A recording's tuning from the peaks of its spectrum, before any note is known: semitones above A4 = 440
/// Hz, from -0.5 to 0.5. It reads on until the peaks agree, for two minutes at most, and gives 0 if they
/// never do.
double spectralTuning(MonoReader& audio, int rate);

} // namespace pitchlens
