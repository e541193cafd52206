#pragma once

#include "synthesis/instruments/catalogue.h"
#include "synthesis/instruments/sample_library.h"

namespace pitchlens::synthesis {

/// Plays one note at a time on a bowed or blown instrument, sampled or modelled, with a random player's
/// expression.
Part playLine(const Notes& line, const Instrument& instrument, const SampleLibrary& library,
              const Stage& stage, Random& random);

/// Plays any notes evenly, as an organ, a pad or a section does.
Part playHeld(Notes notes, const Instrument& instrument, const SampleLibrary& library, const Stage& stage,
              Random& random);

} // namespace pitchlens::synthesis
