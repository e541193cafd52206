#pragma once

#include "evaluation/estimators.h"
#include "metrics/measures.h"
#include "metrics/statistics.h"

namespace pitchlens {

struct TrackScores {
    std::string name;
    std::vector<Scores> scores; ///< one for each estimator; empty where it estimates nothing that is labelled
};

/// A file that could not be used.
struct EvaluationFailure {
    std::string track;
    /// Whose estimate is missing or bad; it then counts as empty. Without one, the track's own labels or
    /// recording are bad, and it is left out for every estimator.
    std::optional<std::size_t> estimator;
    std::string message;
};

/// A mean over tracks, each of equal weight.
struct MeanScore {
    double mean = 0;
    std::optional<Interval> interval;
    std::size_t tracks = 0;
};

struct Evaluation {
    std::vector<Estimator> estimators;
    std::vector<TrackScores> tracks; ///< in the dataset's order
    std::vector<EvaluationFailure> failures;
    std::size_t unlabelledTracks = 0; ///< those without labels of a kind that is estimated

    /// Nothing if no track has that score. `seed` is the bootstrap's.
    std::optional<MeanScore> mean(std::size_t estimator, std::string_view key, std::uint64_t seed) const;

    /// The estimator's score minus the baseline's, track by track, with the paired interval.
    std::optional<MeanScore> difference(std::size_t estimator, std::size_t baseline, std::string_view key,
                                        std::uint64_t seed) const;
};

/// Scores all estimators on the same tracks, several tracks at once. Each failure is also a warning of the
/// job. Throws Error if an estimator has nothing to be compared with, and Cancelled.
Evaluation evaluate(const Dataset& dataset, std::vector<Estimator> estimators, const Job& job = {});

} // namespace pitchlens
