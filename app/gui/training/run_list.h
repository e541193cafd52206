#pragma once

#include "training/run_summary.h"

#include <QListWidget>

namespace pitchlens {

/// The runs and experiments, each with its state. Several can be chosen.
class RunList : public QListWidget {
    Q_OBJECT

public:
    RunList();

    /// The same folders stay chosen.
    void setRuns(std::vector<RunSummary> runs);
    const std::vector<RunSummary>& runs() const { return m_runs; }

    /// In the order of choosing.
    std::vector<RunSummary> chosen() const;

    /// Returns whether the folder is listed.
    bool choose(const std::filesystem::path& folder);

private:
    std::vector<RunSummary> m_runs;
};

} // namespace pitchlens
