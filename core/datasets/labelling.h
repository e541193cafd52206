#pragma once

#include "datasets/dataset.h"
#include "inference/note_model.h"
#include "support/job.h"

namespace pitchlens {

struct LabellingRequest {
    std::filesystem::path folder; ///< of the new dataset
    std::string modelName;        ///< for the record; the model itself is known by its fingerprint
    Thresholds thresholds;
    bool startAgain = false; ///< discards the labels of an earlier run over the same recordings
};

/// Numbers of tracks.
struct LabellingResult {
    std::size_t labelled = 0;
    std::size_t kept = 0;   ///< an earlier run labelled them
    std::size_t failed = 0; ///< each is named in a warning of the job
};

/// Makes a plain dataset, marked as model-labelled, of links to the source's recordings and the model's
/// notes. A single channel is copied, by way of memory. It only reads the source. A track is either whole or
/// unlabelled, so a second call continues a stopped one. Throws Error, having changed nothing, if the folder
/// holds anything but a run of the same request.
LabellingResult labelDataset(const Dataset& source, const NoteModel& model, const LabellingRequest& request,
                             const Job& job = {});

} // namespace pitchlens
