#include "evaluation/evaluation.h"

#include "support/error.h"
#include "support/parallel.h"

#include <fmt/format.h>

#include <algorithm>

namespace pitchlens {
namespace {

bool canScore(const Estimator& estimator, const Track& track) {
    return (estimator.notes && track.loadNotes) || (estimator.f0 && track.loadF0);
}

void checkComparable(const Dataset& dataset, const Estimator& estimator) {
    if (dataset.tracks.empty())
        throw Error(dataset.folder, "has no track in that split");
    if (std::ranges::none_of(dataset.tracks, [&](const Track& track) { return canScore(estimator, track); }))
        throw Error(dataset.folder, fmt::format("has no {} labels to compare {} with",
                                                estimator.notes ? "note" : "f0", estimator.name));
}

struct TrackOutcome {
    std::vector<Scores> scores; ///< empty if the track is left out
    std::vector<EvaluationFailure> failures;
};

/// Scores one kind of label, notes or f0, for the estimators that have it. Throws Error if the track is bad.
template <typename Labels>
void scoreLabels(const Track& track, const std::function<Labels()>& load,
                 std::span<const Estimator> estimators,
                 std::function<Labels(const Track&, const Job&)> Estimator::* estimate,
                 Scores (*measure)(const Labels&, const Labels&), const Job& job, TrackOutcome& outcome) {
    if (!load || std::ranges::none_of(estimators, [&](const Estimator& one) { return bool(one.*estimate); }))
        return;
    const Labels reference = load();
    for (std::size_t index = 0; index < estimators.size(); ++index) {
        const Estimator& estimator = estimators[index];
        if (!(estimator.*estimate))
            continue;
        try {
            const Labels estimated = (estimator.*estimate)(track, job.step(index, estimators.size()));
            outcome.scores[index].merge(measure(reference, estimated));
        } catch (const Error& error) {
            if (estimator.readsAudio)
                throw;
            outcome.scores[index].merge(measure(reference, {}));
            outcome.failures.push_back({track.name, index, error.what()});
        }
    }
}

TrackOutcome scoreTrack(const Track& track, std::span<const Estimator> estimators, const Job& job) try {
    TrackOutcome outcome{.scores = std::vector<Scores>(estimators.size())};
    scoreLabels(track, track.loadNotes, estimators, &Estimator::notes, measureNotes, job, outcome);
    scoreLabels(track, track.loadF0, estimators, &Estimator::f0, measureF0, job, outcome);
    return outcome;
} catch (const Error& error) {
    return {.failures = {{.track = track.name, .message = error.what()}}};
}

std::optional<MeanScore> summarise(const std::vector<double>& values, std::uint64_t seed) {
    if (values.empty())
        return std::nullopt;
    return MeanScore{meanOf(values), bootstrapInterval(values, seed), values.size()};
}

} // namespace

std::optional<MeanScore> Evaluation::mean(std::size_t estimator, std::string_view key,
                                          std::uint64_t seed) const {
    std::vector<double> values;
    for (const TrackScores& track : tracks)
        if (const auto score = track.scores[estimator].find(key); score != track.scores[estimator].end())
            values.push_back(score->second);
    return summarise(values, seed);
}

std::optional<MeanScore> Evaluation::difference(std::size_t estimator, std::size_t baseline,
                                                std::string_view key, std::uint64_t seed) const {
    std::vector<double> values;
    for (const TrackScores& track : tracks)
        if (track.scores[estimator].contains(key) && track.scores[baseline].contains(key))
            values.push_back(track.scores[estimator].find(key)->second -
                             track.scores[baseline].find(key)->second);
    return summarise(values, seed);
}

Evaluation evaluate(const Dataset& dataset, std::vector<Estimator> estimators, const Job& job) {
    for (const Estimator& estimator : estimators)
        checkComparable(dataset, estimator);
    std::vector<const Track*> tracks;
    for (const Track& track : dataset.tracks)
        if (std::ranges::any_of(estimators, [&](const Estimator& one) { return canScore(one, track); }))
            tracks.push_back(&track);

    std::vector<TrackOutcome> outcomes(tracks.size());
    parallelSteps(tracks.size(), job, [&](std::size_t index, const Job& step) {
        outcomes[index] = scoreTrack(*tracks[index], estimators, step);
        for (const EvaluationFailure& failure : outcomes[index].failures)
            job.warn(fmt::format("{}; {} {}", failure.message, failure.track,
                                 failure.estimator ? "scores zero" : "is left out"));
    });

    Evaluation evaluation{.estimators = std::move(estimators),
                          .unlabelledTracks = dataset.tracks.size() - tracks.size()};
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        auto& [scores, failures] = outcomes[index];
        if (!scores.empty())
            evaluation.tracks.push_back({tracks[index]->name, std::move(scores)});
        evaluation.failures.insert(evaluation.failures.end(), failures.begin(), failures.end());
    }
    return evaluation;
}

} // namespace pitchlens
