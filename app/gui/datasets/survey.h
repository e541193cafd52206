#pragma once

#include "datasets/dataset_list.h"
#include "workspace.h"

#include "datasets/label_statistics.h"
#include "datasets/track_check.h"

namespace pitchlens {

/// A track, or a troubled file that belongs to none.
struct SurveyRow {
    QString name;
    const Track* track = nullptr;
    TrackReport report; ///< with the problems of all its files
};

/// What is known of a dataset so far. It is made off the GUI thread, and then only read.
struct Survey {
    DatasetEntry entry;
    std::shared_ptr<const Dataset> dataset;
    std::vector<SurveyRow> rows;     ///< the tracks first, in their order
    std::optional<CheckDepth> depth; ///< nothing while the tracks are only listed
    LabelStatistics statistics;

    /// The first rows of a label table that does not tell what its columns hold, if there is one.
    QList<QStringList> unclearTable;
};

using SurveyPointer = std::shared_ptr<const Survey>;

/// Lists the tracks. Throws Error.
SurveyPointer beginSurvey(const DatasetEntry& entry);

/// Goes one step further: reads the labels, or then compares them with the sound. Throws Cancelled.
SurveyPointer deepenSurvey(const Survey& survey, const Job& job);

/// The track with its labels as the reference. It reads them, and throws Error.
RecordingRequest requestFor(const Dataset& dataset, const Track& track);

/// "1 track", "1,200 tracks".
QString countedText(std::size_t count, const QString& noun);

} // namespace pitchlens
