#pragma once

#include "synthesis/instruments/catalogue.h"
#include "synthesis/instruments/sample_library.h"

namespace pitchlens::synthesis {

/// Plays notes on a hammered, plucked or mallet instrument, sampled or modelled, with the noises of its
/// action and body. The labels are the notes as they sound: tuned, and ended where they have died away.
Part playStruck(Notes notes, const Instrument& instrument, const SampleLibrary& library, const Stage& stage,
                Random& random);

} // namespace pitchlens::synthesis
