#pragma once

#include "evaluation/results.h"
#include "plots/figure.h"

// The plots of an evaluation. An estimator has one colour in all, and is left out where it has nothing to
// show.

namespace pitchlens {

/// Precision and recall, and then F1: of notes by onset threshold, and of frames by sounding threshold.
QList<Figure> thresholdFigures(const Results& results);

struct ErrorKind {
    const char* name;
    std::size_t NoteOutcomes::* count;
};

constexpr ErrorKind errorKinds[] = {{"Octave", &NoteOutcomes::octave},
                                    {"Missed", &NoteOutcomes::missed},
                                    {"Extra", &NoteOutcomes::extra},
                                    {"Split", &NoteOutcomes::split}};

Figure errorsByKind(const Results& results);

/// The sum of those kinds on each key.
Figure errorsByPitch(const Results& results, std::span<const ErrorKind> kinds);

/// The error in cents, what became of the voiced frames, and voicing.
QList<Figure> f0Figures(const Results& results);

} // namespace pitchlens
