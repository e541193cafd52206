#pragma once

#include "evaluation/evaluation.h"

namespace pitchlens {

/// An evaluation's scores in rows and columns, for a view, a spreadsheet or a paper.
struct ScoreTable {
    struct Column {
        Measure measure;
        std::string system; ///< whose scores, in a table of tracks with several estimators
        std::size_t estimator = 0;
        bool isDifference = false;
    };

    struct Row {
        std::string name;
        std::vector<std::optional<MeanScore>> cells;
        bool isDifference = false;
    };

    std::string rowTitle;
    std::vector<Column> columns;
    std::vector<Row> rows;

    /// With only the columns of headline measures.
    ScoreTable headlines() const;

    /// Per cent, with two more columns for each that has intervals. No name can become a formula.
    std::string asCsv() const;

    /// A `tabular` for the booktabs package, under `remark` as a comment. No name can become a command.
    std::string asLatex(std::string_view remark) const;
};

// In both tables, `names` stand for the estimators, and each after the first also has its difference from the
// first. Scores that no track has are left out.

/// A row for each estimator, with means and their bootstrap intervals; those of differences are paired.
ScoreTable overallTable(const Evaluation& evaluation, std::span<const std::string> names, std::uint64_t seed);

/// A row for each of the evaluation's tracks.
ScoreTable trackTable(const Evaluation& evaluation, std::span<const std::string> names);

/// Per cent: "73.2 [70.1, 76.0]", or "+1.5 [−0.2, +3.1]" for a difference, or "–" for nothing.
std::string formatScore(const std::optional<MeanScore>& score, bool isDifference);

} // namespace pitchlens
