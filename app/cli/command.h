#pragma once

#include <CLI/CLI.hpp>

// Each command has a file of its own, which declares its options and runs it in the subcommand's callback.
// A failure is an exception; a command that has reported its failures itself throws CLI::RuntimeError.

namespace pitchlens::cli {

void addTranscribeCommand(CLI::App& app);

void addF0Command(CLI::App& app);

void addExportCommand(CLI::App& app);

void addFigureCommand(CLI::App& app);

void addFineTuneCommand(CLI::App& app);

void addModelsCommand(CLI::App& app);

void addDatasetCommand(CLI::App& app);

void addSynthCommand(CLI::App& app);

void addTrainCommand(CLI::App& app);

void addLaunchCommand(CLI::App& app);

void addEvaluateCommand(CLI::App& app);

void addLabelCommand(CLI::App& app);

void addExperimentCommand(CLI::App& app);

void addEmbedCommand(CLI::App& app);

void addFiltersCommand(CLI::App& app);

} // namespace pitchlens::cli
