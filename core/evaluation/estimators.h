#pragma once

#include "datasets/dataset.h"
#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "support/job.h"

#include <nlohmann/json.hpp>

namespace pitchlens {

/// Whatever is to be scored: a model, or the files that some program wrote.
struct Estimator {
    std::string name;
    nlohmann::ordered_json settings; ///< all that a report needs to make the same estimates again
    bool readsAudio = false;         ///< then a failure is the recording's fault, not the estimator's

    /// Each is empty if it makes no such estimates. They run on any thread, and throw Error or Cancelled.
    std::function<Notes(const Track&, const Job&)> notes;
    std::function<F0Track(const Track&, const Job&)> f0;
};

Estimator modelEstimator(const std::string& name, const std::shared_ptr<const NoteModel>& model,
                         const Thresholds& thresholds);

/// Gives the curve, and its solo notes.
Estimator f0Estimator(const std::string& name, const std::shared_ptr<const F0Model>& model,
                      const F0Options& options);

/// Reads NAME.notes.csv, NAME.mid, NAME.jams and NAME.f0.csv in `folder`. NAME is the track's name, its
/// recording's path within the dataset or, if no other recording shares it, the recording's name alone.
/// Throws Error if no track has an estimate.
Estimator folderEstimator(const std::filesystem::path& folder, const Dataset& dataset, Pedal pedal);

} // namespace pitchlens
