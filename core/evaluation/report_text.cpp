#include "evaluation/report.h"

#include "support/text.h"
#include "support/text_table.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace pitchlens {
namespace {

using Row = std::vector<std::string>;

constexpr const char* noValue = "–";

/// Names are often long paths, so columns carry numbers: "#1".
std::string tagOf(std::size_t estimator) {
    return fmt::format("#{}", estimator + 1);
}

std::string heading(const Evaluation& evaluation, const Dataset& dataset) {
    std::vector<Row> rows = {
        {"Dataset", fmt::format("{} ({}), {} scored", dataset.folder.string(), dataset.layout,
                                counted(evaluation.tracks.size(), "track"))}};
    for (std::size_t index = 0; index < evaluation.estimators.size(); ++index)
        rows.push_back({tagOf(index), evaluation.estimators[index].name});
    return formatTable(rows, 2);
}

std::string trackTable(const Evaluation& evaluation) {
    std::vector<Row> rows = {{"Track"}};
    for (const TrackScores& track : evaluation.tracks)
        rows.push_back({track.name});
    for (const Measure& measure : measures())
        for (std::size_t index = 0; measure.headline && index < evaluation.estimators.size(); ++index) {
            const auto isScored = [&](const TrackScores& track) {
                return track.scores[index].contains(measure.key);
            };
            if (std::ranges::none_of(evaluation.tracks, isScored))
                continue;
            auto row = rows.begin();
            row->push_back(evaluation.estimators.size() == 1
                               ? std::string(measure.title)
                               : fmt::format("{} {}", measure.title, tagOf(index)));
            for (const TrackScores& track : evaluation.tracks)
                (++row)->push_back(
                    isScored(track)
                        ? fmt::format("{:.1f}", 100 * track.scores[index].find(measure.key)->second)
                        : noValue);
        }
    return formatTable(rows);
}

/// The mean and its interval, as two cells so that each lines up.
void appendCells(Row& row, const std::optional<MeanScore>& score) {
    row.push_back(score ? fmt::format("{:.1f}", 100 * score->mean) : noValue);
    row.push_back(score && score->interval ? fmt::format("[{:.1f}, {:.1f}]", 100 * score->interval->low,
                                                         100 * score->interval->high)
                                           : "");
}

std::string meanTable(const Evaluation& evaluation, std::uint64_t seed) {
    const std::size_t count = evaluation.estimators.size();
    std::vector<Row> rows = {{"Mean"}};
    for (std::size_t index = 0; index < count; ++index)
        rows[0].insert(rows[0].end(), {tagOf(index), ""});
    for (std::size_t index = 1; index < count; ++index)
        rows[0].insert(rows[0].end(), {tagOf(index) + " − " + tagOf(0), ""});

    for (const Measure& measure : measures()) {
        Row row = {std::string(measure.title)};
        bool scored = false;
        for (std::size_t index = 0; index < count; ++index) {
            const auto mean = evaluation.mean(index, measure.key, seed);
            appendCells(row, mean);
            scored = scored || mean;
        }
        for (std::size_t index = 1; index < count; ++index)
            appendCells(row, evaluation.difference(index, 0, measure.key, seed));
        if (scored)
            rows.push_back(row);
    }
    return formatTable(rows);
}

std::string remarks(const Evaluation& evaluation, const Dataset& dataset) {
    std::vector<Row> lines = {
        {fmt::format("Per cent, with {:.0f} % bootstrap intervals over tracks{}.", 100 * bootstrapConfidence,
                     evaluation.estimators.size() > 1 ? ", paired for differences" : "")}};
    if (dataset.isModelLabelled())
        lines.push_back(
            {fmt::format("The reference is model-labelled: these scores measure agreement with {}.",
                         dataset.manifest.model)});
    if (evaluation.unlabelledTracks > 0)
        lines.push_back({"Left out for lack of labels: " + counted(evaluation.unlabelledTracks, "track")});
    if (!dataset.problems.empty())
        lines.push_back({fmt::format("The dataset has {}; `pitchlens-cli dataset` lists them all.",
                                     counted(dataset.problems.size(), "problem"))});

    std::map<std::optional<std::size_t>, std::vector<std::string>> failedTracks;
    for (const EvaluationFailure& failure : evaluation.failures)
        failedTracks[failure.estimator].push_back(failure.track);
    for (const auto& [estimator, names] : failedTracks)
        lines.push_back(
            {fmt::format("{}: {} ({})",
                         estimator ? "Scored zero, for lack of a usable estimate in " + tagOf(*estimator)
                                   : "Left out as unusable",
                         counted(names.size(), "track"), fmt::join(names, ", "))});
    return formatTable(lines);
}

} // namespace

std::string reportAsText(const Evaluation& evaluation, const Dataset& dataset, std::uint64_t seed) {
    return fmt::format("{}\n{}\n{}\n{}", heading(evaluation, dataset), trackTable(evaluation),
                       meanTable(evaluation, seed), remarks(evaluation, dataset));
}

} // namespace pitchlens
