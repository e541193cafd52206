#pragma once

#include "music/f0_track.h"

#include <functional>
#include <optional>

// The scores of mir_eval.melody: a frame's pitch is right if it is less than 50 cents from the reference's.

namespace pitchlens {

/// Each from 0 to 1.
struct MelodyScores {
    double rawPitchAccuracy = 0;  ///< of the voiced frames, those with the right pitch, called voiced or not
    double rawChromaAccuracy = 0; ///< the same with mistakes of whole octaves forgiven
    double voicingRecall = 0;     ///< of the voiced frames, those called voiced
    double voicingFalseAlarm = 0; ///< of the unvoiced frames, those called voiced
    double overallAccuracy = 0;   ///< of all frames, those with the right voicing and, if voiced, pitch
};

/// Scores the reference's frames, with the estimate interpolated in cents; an empty estimate is silence.
/// Unvoiced stretches must be written out: a gap in the estimate is bridged. Takes linear time.
MelodyScores scoreMelody(const F0Track& reference, const F0Track& estimate);

/// One frame of the reference, and what the estimate says at its time.
struct MelodyFrame {
    bool voiced = false;
    bool calledVoiced = false;
    std::optional<double> centsSharp; ///< of the estimate, if the frame is voiced and it names a pitch

    bool hasRightPitch() const;
    bool hasRightChroma() const;
};

/// Hands over the frames that scoreMelody() counts, in order.
void compareMelodies(const F0Track& reference, const F0Track& estimate,
                     const std::function<void(const MelodyFrame&)>& take);

} // namespace pitchlens
