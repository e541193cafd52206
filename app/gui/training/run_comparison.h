#pragma once

#include "training/run_summary.h"

#include <QStringList>

namespace pitchlens {

/// One thing that defines a run, with its value in each of some runs.
struct ComparedSetting {
    QString name;
    QStringList values; ///< empty where a run has no such setting

    bool differs() const { return values.count(values.first()) < values.size(); }
};

/// Those that differ come first.
QList<ComparedSetting> compareRuns(const std::vector<RunSummary>& runs);

} // namespace pitchlens
