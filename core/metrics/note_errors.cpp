#include "metrics/note_errors.h"

#include "metrics/note_scores.h"
#include "music/pitch.h"

#include <algorithm>
#include <optional>

namespace pitchlens {
namespace {

Notes without(Notes notes, std::span<const Match> matches, int Match::* side) {
    std::vector<bool> isMatched(notes.size());
    for (const Match& match : matches)
        isMatched[match.*side] = true;
    Notes rest;
    for (std::size_t index = 0; index < notes.size(); ++index)
        if (!isMatched[index])
            rest.push_back(std::move(notes[index]));
    return rest;
}

/// Removes from both the pairs that match once the estimate is moved by `semitones`, and returns their
/// references.
Notes takeMatches(Notes& reference, Notes& estimate, int semitones) {
    Notes moved = estimate;
    for (Note& note : moved)
        note.pitch += semitones;
    const std::vector<Match> matches = matchNotes(reference, moved);
    Notes taken;
    for (const Match& match : matches)
        taken.push_back(reference[match.reference]);
    reference = without(std::move(reference), matches, &Match::reference);
    estimate = without(std::move(estimate), matches, &Match::estimate);
    return taken;
}

/// The key of the found note that `note` begins within, at its pitch. Each key's notes are sorted.
std::optional<int> keySplitBy(const Note& note, const std::map<int, Notes>& foundByKey) {
    const int key = nearestKey(note.pitch);
    for (auto entry = foundByKey.lower_bound(key - 1); entry != foundByKey.upper_bound(key + 1); ++entry) {
        const Notes& found = entry->second;
        const auto next = std::ranges::lower_bound(found, note.onset, {}, &Note::onset);
        if (next != found.begin() && note.onset < next[-1].offset &&
            std::abs(note.pitch - next[-1].pitch) <= 0.5)
            return entry->first;
    }
    return std::nullopt;
}

} // namespace

NoteOutcomes& NoteOutcomes::operator+=(const NoteOutcomes& other) {
    right += other.right;
    octave += other.octave;
    missed += other.missed;
    split += other.split;
    extra += other.extra;
    return *this;
}

NoteOutcomes NoteErrors::total() const {
    NoteOutcomes sum;
    for (const auto& [key, outcomes] : byKey)
        sum += outcomes;
    return sum;
}

NoteErrors& NoteErrors::operator+=(const NoteErrors& other) {
    for (const auto& [key, outcomes] : other.byKey)
        byKey[key] += outcomes;
    return *this;
}

NoteErrors findNoteErrors(const Notes& reference, const Notes& estimate) {
    NoteErrors errors;
    Notes unfound = reference;
    Notes unexplained = estimate;

    Notes found = takeMatches(unfound, unexplained, 0);
    sortNotes(found);
    std::map<int, Notes> foundByKey;
    for (const Note& note : found) {
        ++errors.byKey[nearestKey(note.pitch)].right;
        foundByKey[nearestKey(note.pitch)].push_back(note);
    }
    for (const int semitones : {-12, 12, -24, 24})
        for (const Note& note : takeMatches(unfound, unexplained, semitones))
            ++errors.byKey[nearestKey(note.pitch)].octave;
    for (const Note& note : unfound)
        ++errors.byKey[nearestKey(note.pitch)].missed;
    for (const Note& note : unexplained)
        if (const auto key = keySplitBy(note, foundByKey))
            ++errors.byKey[*key].split;
        else
            ++errors.byKey[nearestKey(note.pitch)].extra;
    return errors;
}

} // namespace pitchlens
