#include "evaluation/report.h"

#include "formats/table_columns.h"
#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"

namespace pitchlens {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* formatName = "pitchlens-evaluation";
constexpr int formatVersion = 1;
constexpr std::uintmax_t largestReport = 512 << 20; // bytes

/// In the words of the command line.
Json channelJson(const std::optional<Channel>& channel) {
    if (!channel)
        return nullptr;
    return *channel ? std::to_string(**channel + 1) : "mix";
}

Json datasetJson(const Dataset& dataset, const DatasetOptions& options) {
    Json json = {{"folder", std::filesystem::weakly_canonical(dataset.folder)},
                 {"layout", dataset.layout},
                 {"model_labelled", dataset.isModelLabelled()},
                 {"labelled_by", dataset.isModelLabelled() ? Json(dataset.manifest.model) : Json()},
                 {"split", options.split ? splitName(*options.split) : "all"},
                 {"official_split", dataset.hasOfficialSplit},
                 {"split_seed", options.splitSeed},
                 {"channel", channelJson(options.channel)},
                 {"pedal", options.pedal == Pedal::Applied},
                 {"columns", Json::array()},
                 {"problems", Json::array()}};
    for (const Column column : options.columns)
        json["columns"].push_back(columnName(column));
    for (const Problem& problem : dataset.problems)
        json["problems"].push_back(problem.message);
    return json;
}

/// An object with what `meanFor` gives for each measure's key.
Json meansJson(const std::function<std::optional<MeanScore>(std::string_view)>& meanFor) {
    Json json = Json::object();
    for (const Measure& measure : measures())
        if (const auto score = meanFor(measure.key))
            json[measure.key] = {
                {"mean", score->mean},
                {"interval", score->interval ? Json{score->interval->low, score->interval->high} : Json()},
                {"tracks", score->tracks}};
    return json;
}

Json failuresJson(const Evaluation& evaluation, std::optional<std::size_t> estimator) {
    Json json = Json::array();
    for (const EvaluationFailure& failure : evaluation.failures)
        if (failure.estimator == estimator)
            json.push_back({{"track", failure.track}, {"cause", failure.message}});
    return json;
}

Json estimatorJson(const Evaluation& evaluation, std::size_t index, std::uint64_t seed) {
    Json json = {{"name", evaluation.estimators[index].name}};
    json.update(evaluation.estimators[index].settings);
    json["means"] = meansJson([&](std::string_view key) { return evaluation.mean(index, key, seed); });
    if (index > 0)
        json["minus_first"] =
            meansJson([&](std::string_view key) { return evaluation.difference(index, 0, key, seed); });
    json["scored_zero"] = failuresJson(evaluation, index);
    json["tracks"] = Json::array();
    for (const TrackScores& track : evaluation.tracks)
        if (!track.scores[index].empty())
            json["tracks"].push_back({{"name", track.name}, {"scores", track.scores[index]}});
    return json;
}

} // namespace

std::string reportAsJson(const Evaluation& evaluation, const Dataset& dataset, const DatasetOptions& options,
                         std::uint64_t seed) {
    Json json = {{"format", formatName},
                 {"version", formatVersion},
                 {"pitchlens", productVersion()},
                 {"dataset", datasetJson(dataset, options)},
                 {"bootstrap",
                  {{"seed", seed}, {"resamples", bootstrapResamples}, {"confidence", bootstrapConfidence}}},
                 {"definitions", Json::object()},
                 {"scored_tracks", evaluation.tracks.size()},
                 {"unlabelled_tracks", evaluation.unlabelledTracks},
                 {"left_out", failuresJson(evaluation, std::nullopt)},
                 {"estimators", Json::array()}};
    for (const Measure& measure : measures())
        json["definitions"][measure.key] = measure.definition;
    for (std::size_t index = 0; index < evaluation.estimators.size(); ++index)
        json["estimators"].push_back(estimatorJson(evaluation, index, seed));
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

ReportSummary readReportSummary(const std::filesystem::path& path) try {
    const auto json = nlohmann::json::parse(readFile(path, largestReport));
    if (json.at("format") != formatName)
        throw Error(path, "not an evaluation report");
    if (json.at("version") > formatVersion)
        throw Error(path, "was written by a newer Pitchlens");
    const auto& estimator = json.at("estimators").at(0);
    ReportSummary summary{.failures = json.at("left_out").size() + estimator.at("scored_zero").size(),
                          .modelLabelled = json.at("dataset").at("model_labelled")};
    for (const auto& [key, score] : estimator.at("means").items())
        summary.means[key] = score.at("mean");
    return summary;
} catch (const nlohmann::json::exception&) {
    throw Error(path, "damaged, or not an evaluation report");
}

} // namespace pitchlens
