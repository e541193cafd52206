#pragma once

#include "threshold_options.h"

#include "project/project.h"
#include "support/job.h"

namespace pitchlens::cli {

struct Transcriber {
    std::function<Project(const std::filesystem::path& audio, const Job&)> run;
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

    /// Loads the model. Throws Error if the options do not suit it. It must not outlive them.
    Transcriber transcriber() const;
};

} // namespace pitchlens::cli
