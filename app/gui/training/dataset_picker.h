#pragma once

#include "datasets/dataset_list.h"

#include "runs/run_config.h"

#include <QWidget>

class QGridLayout;

namespace pitchlens {

/// The user's datasets, each of which can be ticked to train on or to validate on.
class DatasetPicker : public QWidget {
    Q_OBJECT

public:
    explicit DatasetPicker(const DatasetList& datasets);

    /// Ticks the datasets of a configuration, listed or not, and no others.
    void choose(const RunConfig& config);

    /// Fills in the datasets and how they are read. Throws Error if none is ticked, or if they disagree.
    void fill(RunConfig& config) const;

Q_SIGNALS:
    void changed();

private:
    struct Row {
        DatasetEntry entry;
        bool trains = false;
        bool validates = false;
    };

    void followList();
    void rebuild();

    const DatasetList& m_datasets;
    std::vector<Row> m_rows;
    QGridLayout* m_grid;
};

} // namespace pitchlens
