#pragma once

#include "evaluation/evaluation.h"

// An evaluation for people and for programs. `seed` is that of the bootstrap intervals.

namespace pitchlens {

/// A table of the tracks' headline scores, and one of all means with each estimator's difference from the
/// first.
std::string reportAsText(const Evaluation& evaluation, const Dataset& dataset, std::uint64_t seed);

/// Every score, and what is needed to repeat them. `options` are those that the dataset was opened with.
std::string reportAsJson(const Evaluation& evaluation, const Dataset& dataset, const DatasetOptions& options,
                         std::uint64_t seed);

/// What a saved JSON report says of its first estimator.
struct ReportSummary {
    Scores means;
    std::size_t failures = 0;
    bool modelLabelled = false; ///< the reference is
};

/// Throws Error if the file is damaged or of a newer version.
ReportSummary readReportSummary(const std::filesystem::path& path);

} // namespace pitchlens
