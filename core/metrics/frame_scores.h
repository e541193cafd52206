#pragma once

#include "metrics/matching.h"
#include "music/note.h"

// The scores of mir_eval.multipitch: a pitch is right within half a semitone of one in the reference's frame.
// Both functions throw Error if a frame holds over 500 pitches.

namespace pitchlens {

/// What sounds at one moment.
struct PitchFrame {
    double time = 0;             ///< seconds
    std::vector<double> pitches; ///< fractional MIDI, in any order
};

/// The errors are shares of the reference's pitches, so they can exceed 1.
struct FrameScores : PrecisionRecall {
    double accuracy = 0;
    double substitutionError = 0;
    double missError = 0;
    double falseAlarmError = 0;
    double totalError = 0;
};

struct MultiPitchScores {
    FrameScores pitch;
    FrameScores chroma; ///< with mistakes of whole octaves forgiven
};

/// Those scores take most of the time. Skipped, they count no hits.
enum class Chroma { Scored, Skipped };

/// Both in order of time. Each frame of the reference meets the nearest one of the estimate.
MultiPitchScores scoreMultiPitch(std::span<const PitchFrame> reference, std::span<const PitchFrame> estimate);

/// Looks at the notes every 10 ms, from 0 to the reference's last offset. Bends are ignored, and pitches are
/// held to the 20 to 5,000 Hz that mir_eval admits. The time taken follows the notes' number, not their
/// length.
MultiPitchScores scoreFrames(const Notes& reference, const Notes& estimate, Chroma chroma = Chroma::Scored);

} // namespace pitchlens
