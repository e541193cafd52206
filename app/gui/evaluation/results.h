#pragma once

#include "datasets/dataset_list.h"
#include "services.h"

#include "evaluation/analysis.h"
#include "evaluation/score_table.h"

namespace pitchlens {

/// What is to be scored.
struct EvaluationOrder {
    DatasetEntry dataset;
    std::optional<Split> split;
    QStringList models;    ///< names or files
    QStringList estimates; ///< folders

    DatasetOptions options() const;

    /// The line for a shell that gives the same scores.
    QString command() const;
};

/// An installed model's name, or the last two parts of a path: runs call their models alike.
QString shortName(const QString& modelOrFolder);

/// All that the workspace shows of an evaluation. It is made off the GUI thread, and then only read.
struct Results {
    static constexpr std::uint64_t seed = 0; ///< of the bootstrap intervals, as in the command

    EvaluationOrder order;
    Dataset dataset;
    Analysis analysis;
    QStringList names; ///< of the estimators, numbered if there are several

    // With the estimators' numbers for the screen, and with their names for files.
    ScoreTable overall;
    ScoreTable tracks;
    ScoreTable namedOverall;
    ScoreTable namedTracks;

    /// What was scored and how, in one line.
    QString description() const;
};

using ResultsPointer = std::shared_ptr<const Results>;

/// Throws Error or Cancelled.
ResultsPointer carryOut(const EvaluationOrder& order, const ModelSource& models, const Job& job);

} // namespace pitchlens
