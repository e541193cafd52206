#pragma once

#include "music/note.h"

#include <map>

namespace pitchlens {

/// What became of some notes. The reference has `right + octave + missed` of them, and the estimate
/// `right + octave + split + extra`.
struct NoteOutcomes {
    std::size_t right = 0;  ///< as for the note F1
    std::size_t octave = 0; ///< begun in time, but one or two octaves off
    std::size_t missed = 0;
    std::size_t split = 0; ///< a further start within a note that was found
    std::size_t extra = 0;

    std::size_t references() const { return right + octave + missed; }

    NoteOutcomes& operator+=(const NoteOutcomes& other);
    bool operator==(const NoteOutcomes&) const = default;
};

struct NoteErrors {
    /// By the reference's nearest key, or the estimate's for an extra note.
    std::map<int, NoteOutcomes> byKey;

    NoteOutcomes total() const;
    NoteErrors& operator+=(const NoteErrors& other);
};

/// Takes O(n log n), and throws Error as matchNotes() does.
NoteErrors findNoteErrors(const Notes& reference, const Notes& estimate);

} // namespace pitchlens
