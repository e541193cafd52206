#pragma once

#include "metrics/matching.h"
#include "music/note.h"

// The scores of mir_eval.transcription and mir_eval.transcription_velocity, at their default tolerances.

namespace pitchlens {

/// A right note starts within 50 ms of its reference and lies within 50 cents of it. These ask for more.
struct NoteCriteria {
    bool offset = false;   ///< it ends within 50 ms, or a fifth of the reference's duration if that is more
    bool velocity = false; ///< its velocity, after a linear fit, is within a tenth of the reference's range
};

struct NoteScores : PrecisionRecall {
    double overlap =
        0; ///< the mean, over right notes, of the time shared with the reference ÷ the time of either
};

/// The right notes, each with its reference, in the reference's order. The notes need not be sorted.
/// Takes O(n log n); throws Error if over 2,000 estimated notes start within the tolerance of one reference.
std::vector<Match> matchNotes(const Notes& reference, const Notes& estimate, NoteCriteria criteria = {});

NoteScores scoreNotes(const Notes& reference, const Notes& estimate, NoteCriteria criteria = {});

} // namespace pitchlens
