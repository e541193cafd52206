#pragma once

#include "threshold_options.h"

#include "project/transcribing.h"

namespace pitchlens::cli {

struct Transcriber {
    ProjectMaker run;
    bool resolvesCents = true;
};

/// Which model finds the notes of a recording, and how.
struct ModelOptions {
    std::string model;
    std::string device;
    ThresholdOptions thresholds;
    CurveOptions curve;
    Channel channel;

    void addTo(CLI::App& command);

    /// Loads the model. Throws Error if the options do not suit it.
    Transcriber transcriber() const;
};

} // namespace pitchlens::cli
