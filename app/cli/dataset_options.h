#pragma once

#include "datasets/dataset.h"

#include <CLI/CLI.hpp>

// What the commands that read datasets share. Each target must outlive the parse.

namespace pitchlens::cli {

/// --channel, --columns, --no-pedal and --split-seed.
void addDatasetOptions(CLI::App& command, DatasetOptions& options);

/// --split, for a command that uses one split or all.
void addSplitOption(CLI::App& command, DatasetOptions& options);

/// Opens a dataset and prints its problems as warnings.
Dataset openDatasetWithWarnings(const std::filesystem::path& folder, const DatasetOptions& options);

} // namespace pitchlens::cli
