#pragma once

#include "measuring/scale.h"
#include "music/f0_track.h"
#include "music/note.h"

namespace pitchlens {

/// How long each pitch sounds. Cents count from the scale's tonic in the octave from middle C, in the tuning.
struct PitchHistogram {
    static constexpr double binWidth = 5; ///< cents

    std::vector<double> cents; ///< the middles of the bins
    std::vector<double> seconds;
    std::vector<double> degrees; ///< the scale's, in cents, over the same span
};

struct HistogramOptions {
    Range passage;
    double tuning = 0;
    Scale scale;
    bool isFolded = true; ///< to the scale's period, from 50 cents under the tonic
};

/// Of notes with their bends.
PitchHistogram histogramOf(const Notes& notes, const HistogramOptions& options);

/// Of a curve's voiced points.
PitchHistogram histogramOf(const F0Track& curve, const HistogramOptions& options);

} // namespace pitchlens
