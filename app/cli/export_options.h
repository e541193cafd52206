#pragma once

#include "project/exports.h"

#include <CLI/CLI.hpp>

namespace pitchlens::cli {

/// --from and --to.
struct PassageOptions {
    std::optional<double> from;
    std::optional<double> to;

    void addTo(CLI::App& command);

    /// Nothing if neither was given. Throws Error if it holds nothing of the recording.
    std::optional<Range> of(const Project& project) const;
};

/// How `transcribe` and `export` write notes.
struct NoteOptions {
    std::string format;
    PassageOptions passage;
    std::optional<double> concertPitch;
    std::optional<Metre> metre;
    bool findsBeats = false;
    ExportOptions given;

    void addTo(CLI::App& command);

    /// By --format and by the name of the one file to write, if there is one. Throws Error if they disagree.
    NoteFormat chooseFormat(const std::optional<std::filesystem::path>& file) const;

    /// Gives the project the tuning, metre and beats that were asked for, and returns the other options.
    ExportOptions applyTo(Project& project, const Job& job) const;
};

void addTuningOption(CLI::App& command, std::optional<double>& concertPitch);

} // namespace pitchlens::cli
