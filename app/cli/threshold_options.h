#pragma once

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

} // namespace pitchlens::cli
