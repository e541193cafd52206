#pragma once

#include "synthesis/instruments/sample_library.h"
#include "synthesis/writing/midi_library.h"

#include <string_view>

namespace pitchlens::synthesis {

/// What a scene is made from.
struct Studio {
    const SampleLibrary& samples;
    const MidiLibrary& midi;
    Stage stage;
    double start = 0; ///< seconds between which the music lies
    double end = 0;
};

/// A kind of clip: who plays what.
struct Scene {
    std::string_view name;
    double weight;   ///< its share of the clips by default
    double distance; ///< the chance that it is recorded from afar
    Part (*play)(const Studio&, Random&);
};

std::span<const Scene> scenes();

} // namespace pitchlens::synthesis
