#pragma once

#include "metrics/matching.h"
#include "music/note.h"
#include "support/range.h"

namespace pitchlens {

/// The notes of an estimate and its reference, parted as matchNotes() pairs them. Each list is sorted.
struct NoteComparison {
    Range heard; ///< the seconds that the estimate covers

    Notes hits;       ///< of the estimate
    Notes falseNotes; ///< the rest of the estimate
    Notes misses;     ///< of the reference
    Notes others;     ///< the rest of the reference: found, or starting outside `heard`

    std::vector<double> wholeHits; ///< the onsets of the estimate's notes that also end in time
};

/// Both are sorted. Throws Error as matchNotes() does.
NoteComparison compareNotes(const Notes& reference, const Notes& estimate, Range heard);

struct PassageScores {
    int hits = 0;
    int falseNotes = 0;
    int misses = 0;
    PrecisionRecall notes;
    double offsetF1 = 0;
    double frameF1 = 0;
};

/// Counts the notes that start in the passage, so that no edge of it parts a pair. Frames count what sounds
/// in it. Throws Error as scoreFrames() does.
PassageScores scorePassage(const NoteComparison& comparison, Range passage);

} // namespace pitchlens
