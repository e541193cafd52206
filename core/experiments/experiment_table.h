#pragma once

#include "evaluation/report.h"
#include "experiments/experiment_plan.h"

namespace pitchlens {

struct ExperimentRow {
    PlannedRow planned;
    std::vector<ReportSummary> reports; ///< of the seeds that are done

    /// Those reports' values of one measure.
    std::vector<double> values(std::string_view key) const;

    std::size_t failures() const;
    bool isModelLabelled() const;
};

/// The results so far, which any process may read while the experiment runs.
struct ExperimentTable {
    std::string title;
    std::vector<std::string> axes;
    std::vector<Measure> scores;
    std::vector<ExperimentRow> rows;

    /// The titles, and a line for each row: the mean and standard deviation over seeds, in per cent. A row
    /// ends with a cell of remarks, which has no title.
    std::vector<std::vector<std::string>> cells() const;

    std::string asText() const;
    std::string asJson() const;
};

/// Throws Error if a finished step's report is damaged.
ExperimentTable readExperimentTable(const ExperimentPlan& plan);

} // namespace pitchlens
