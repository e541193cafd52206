#include "command.h"
#include "common_options.h"
#include "console.h"
#include "dataset_options.h"

#include "datasets/track_check.h"
#include "support/text.h"
#include "support/text_table.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <set>

namespace pitchlens::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
    std::filesystem::path folder;
    DatasetOptions dataset;
    bool quick = false;
    bool json = false;
    bool quiet = false;
};

std::string_view kindName(Problem::Kind kind) {
    constexpr std::array<std::string_view, 6> names{"missing", "unreadable",      "past-the-end",
                                                    "doubled", "shifted-in-time", "shifted-in-pitch"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string describeLabels(const Dataset& dataset) {
    if (std::ranges::none_of(dataset.tracks, &Track::isLabelled))
        return "none";
    std::string words(originName(dataset.manifest.origin));
    if (dataset.isModelLabelled())
        words += " by " + dataset.manifest.model;
    if (dataset.manifest.seed)
        words += fmt::format(" with seed {}", *dataset.manifest.seed);
    return words;
}

/// The totals of one split, or of all.
std::vector<std::string> totalsRow(const Dataset& dataset, std::span<const TrackReport> reports,
                                   std::optional<Split> split) {
    TrackReport total;
    std::multiset<std::string> groups;
    for (std::size_t index = 0; index < reports.size(); ++index) {
        if (split && dataset.tracks[index].split != split)
            continue;
        groups.insert(dataset.tracks[index].group);
        total.seconds += reports[index].seconds;
        total.noteCount += reports[index].noteCount;
        total.voicedFrameCount += reports[index].voicedFrameCount;
    }
    return {std::string(split ? splitName(*split) : "all"),
            std::to_string(groups.size()),
            std::to_string(std::set(groups.begin(), groups.end()).size()),
            fmt::format("{:.1f}", total.seconds / 60),
            std::to_string(total.noteCount),
            std::to_string(total.voicedFrameCount)};
}

void printSummary(const Dataset& dataset, std::span<const TrackReport> reports, const Options& options) {
    const std::string split =
        dataset.hasOfficialSplit ? "official" : fmt::format("by seed {}", options.dataset.splitSeed);
    fmt::print(
        "{}\n",
        formatTable({{"Layout", dataset.layout}, {"Labels", describeLabels(dataset)}, {"Split", split}}, 2));

    std::vector<std::vector<std::string>> rows{{"", "tracks", "groups", "minutes", "notes", "voiced frames"}};
    for (const Split each : {Split::Train, Split::Validation, Split::Test})
        rows.push_back(totalsRow(dataset, reports, each));
    rows.push_back(totalsRow(dataset, reports, std::nullopt));
    fmt::print("{}\n", formatTable(rows));

    fmt::print("{}\n",
               dataset.problems.empty() ? "No problems found" : counted(dataset.problems.size(), "problem"));
    for (const Problem& problem : dataset.problems)
        fmt::print("  {}\n", printable(problem.message));
}

void printJson(const Dataset& dataset, std::span<const TrackReport> reports, const Options& options) {
    Json document{{"version", 1},
                  {"layout", dataset.layout},
                  {"labels", describeLabels(dataset)},
                  {"model_labelled", dataset.isModelLabelled()},
                  {"official_split", dataset.hasOfficialSplit},
                  {"split_seed", options.dataset.splitSeed},
                  {"tracks", Json::array()},
                  {"problems", Json::array()}};
    for (std::size_t index = 0; index < reports.size(); ++index) {
        const Track& track = dataset.tracks[index];
        document["tracks"].push_back({{"name", track.name},
                                      {"audio", track.audio.string()},
                                      {"split", splitName(track.split)},
                                      {"group", track.group},
                                      {"seconds", reports[index].seconds},
                                      {"notes", reports[index].noteCount},
                                      {"voiced_frames", reports[index].voicedFrameCount}});
    }
    for (const Problem& problem : dataset.problems)
        document["problems"].push_back({{"kind", kindName(problem.kind)}, {"message", problem.message}});
    fmt::print("{}\n", document.dump(2, ' ', false, Json::error_handler_t::replace));
}

void summarise(const Options& options) {
    Dataset dataset = openDataset(options.folder, options.dataset);
    const auto reports = checkTracks(dataset.tracks, options.quick ? CheckDepth::Labels : CheckDepth::Sound,
                                     consoleJob("checking " + options.folder.string(), options.quiet));
    clearProgress();
    for (const TrackReport& report : reports)
        dataset.problems.insert(dataset.problems.end(), report.problems.begin(), report.problems.end());
    (options.json ? printJson : printSummary)(dataset, reports, options);
}

} // namespace

void addDatasetCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("dataset", "Summarise a dataset and check its labels");
    command.add_option("folder", options->folder, "A published dataset, or a folder of audio")->required();
    command.add_flag("--quick", options->quick, "Do not compare the labels with the sound");
    command.add_flag("--json", options->json, "Print every track and problem as JSON");
    addSplitOption(command, options->dataset);
    addDatasetOptions(command, options->dataset);
    addWorkOptions(command, options->quiet);
    command.callback([options] { summarise(*options); });
}

} // namespace pitchlens::cli
