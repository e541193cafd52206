#pragma once

#include "datasets/dataset.h"

#include <nlohmann/json.hpp>

namespace pitchlens {

/// How a run reads its datasets, in the words of the command line.
struct DataChoices {
    std::string split = "train";
    std::string channel; ///< empty for the layout's own
    std::string columns;
    bool pedal = true;
    std::uint64_t splitSeed = 0;

    /// Throws Error for a word that means nothing.
    DatasetOptions options() const;
};

/// All that defines a run: its config.json. Paths are absolute.
struct RunConfig {
    std::string recipe;
    std::string preset; ///< a record only: `settings` is complete
    nlohmann::json settings = nlohmann::json::object();
    std::uint64_t seed = 0;
    std::vector<std::filesystem::path> data;
    std::vector<std::filesystem::path> validation; ///< used whole, in place of the splits of `data`
    DataChoices choices;
    std::filesystem::path init; ///< a model to start from
    std::string tracks;         ///< a digest of the tracks' names and sizes, which train() fills in

    // These may change when a run is resumed.
    std::string device = "auto";
    int threads = 0; ///< 0 for one a core
};

void writeRunConfig(const std::filesystem::path& file, const RunConfig& config);

/// Throws Error if the file is damaged, foreign or of a newer version.
RunConfig readRunConfig(const std::filesystem::path& file);

/// Throws Error, naming the difference, unless `wanted` continues `saved`. It may have more steps, and the
/// same tracks in other folders.
void requireSameRun(const RunConfig& saved, const RunConfig& wanted);

} // namespace pitchlens
