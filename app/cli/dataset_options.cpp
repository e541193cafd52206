#include "dataset_options.h"

#include "console.h"

#include "support/text.h"

#include <fmt/format.h>

namespace pitchlens::cli {

void addDatasetOptions(CLI::App& command, DatasetOptions& options) {
    command.add_option_function<std::string>(
        "--channel", [&options](const std::string& text) { options.channel.emplace(parseChannel(text)); },
        "mix, left, right or a number from 1 (default: the voice in MIR-1K, else mix)");
    command.add_option_function<std::string>(
        "--columns", [&options](const std::string& text) { options.columns = parseColumns(text); },
        "What label tables without a telling header hold, such as onset,hz,duration");
    command.add_flag_callback(
        "--no-pedal", [&options] { options.pedal = Pedal::Ignored; },
        "End MIDI notes at the key's release, not the sustain pedal's");
    command
        .add_option("--split-seed", options.splitSeed, "Seed of the split, where there is no official one")
        ->capture_default_str();
}

void addSplitOption(CLI::App& command, DatasetOptions& options) {
    command.add_option_function<std::string>(
        "--split", [&options](const std::string& text) { options.split = parseSplit(text); },
        "train, validation, test or all (the default)");
}

Dataset openDatasetWithWarnings(const std::filesystem::path& folder, const DatasetOptions& options) {
    constexpr std::size_t mostWarnings = 20;
    Dataset dataset = openDataset(folder, options);
    const std::size_t shown = std::min(mostWarnings, dataset.problems.size());
    for (const Problem& problem : std::span(dataset.problems).first(shown))
        printNotice("warning: " + problem.message);
    if (const std::size_t rest = dataset.problems.size() - shown; rest > 0)
        printNotice(
            fmt::format("warning: {}; `pitchlens-cli dataset` lists all", counted(rest, "more problem")));
    return dataset;
}

} // namespace pitchlens::cli
