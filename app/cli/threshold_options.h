#pragma once

#include "inference/f0_model.h"
#include "inference/note_model.h"

#include <CLI/CLI.hpp>

#include <optional>

namespace pitchlens::cli {

/// The thresholds that the user set. The others are each model's own.
struct ThresholdOptions {
    std::optional<double> onset;
    std::optional<double> sounding;
    std::optional<double> shortestNote;

    void addTo(CLI::App& command);
    Thresholds forModel(const NoteModel& model) const;
};

/// The same for an f0 model.
struct CurveOptions {
    std::optional<double> voicing;
    std::optional<bool> smooth;

    void addTo(CLI::App& command);
    F0Options forModel(const F0Model& model) const;
};

} // namespace pitchlens::cli
