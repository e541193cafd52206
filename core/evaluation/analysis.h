#pragma once

#include "evaluation/evaluation.h"
#include "metrics/f0_errors.h"
#include "metrics/matching.h"
#include "metrics/note_errors.h"

// An evaluation that also says where the errors lie, and what other thresholds would give.

namespace pitchlens {

constexpr std::array sweptThresholds{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};

/// The mean over tracks at each swept threshold, while the other thresholds stay the model's own.
using ThresholdCurve = std::array<PrecisionRecall, sweptThresholds.size()>;

struct ThresholdCurves {
    Thresholds own;
    ThresholdCurve notesByOnset{};
    ThresholdCurve framesBySounding{};
};

/// Of one estimator, over all scored tracks. A missing or bad estimate counts as empty.
struct Findings {
    NoteErrors notes;
    F0Errors f0;
    std::optional<ThresholdCurves> curves; ///< of a note model
};

struct Analysis {
    Evaluation evaluation;
    std::vector<Findings> findings; ///< one for each estimator
};

struct NamedModel {
    std::string name;
    std::shared_ptr<const NoteModel> model;
    std::shared_ptr<const F0Model> f0Model; ///< in its place
};

/// As evaluate(), of the models at their own thresholds and then the other estimators. Each note model hears
/// each recording once.
Analysis analyse(const Dataset& dataset, std::span<const NamedModel> models, std::vector<Estimator> others,
                 const Job& job = {});

} // namespace pitchlens
