#pragma once

#include "datasets/dataset_list.h"

#include "synthesis/synthesiser.h"

class QWidget;

// Each returns nothing if the user cancels.

namespace pitchlens {

/// A folder among the user's data that does not exist yet, named after `stem`.
QString unusedDatasetFolder(const QString& stem);

struct SynthesisOrder {
    QString folder;
    int minutes = 5; ///< enough for a `tiny` run, and made in seconds
    QString kind;    ///< empty for all
    int seed = 0;
    bool usesSoundFonts = true;

    /// Makes the clips that the folder does not hold yet. Throws Error or Cancelled.
    void carryOut(const Job& job) const;
};

std::optional<SynthesisOrder> askForSynthesis(QWidget* parent, SynthesisOrder order);

struct LabellingOrder {
    QString folder;
    QString model;
};

std::optional<LabellingOrder> askForLabelling(QWidget* parent, const DatasetEntry& source,
                                              const std::vector<std::string>& models, LabellingOrder order);

/// `sample` holds the first rows of a table whose columns are to be named, or none.
std::optional<DatasetEntry> askHowToRead(QWidget* parent, DatasetEntry entry,
                                         const QList<QStringList>& sample);

} // namespace pitchlens
