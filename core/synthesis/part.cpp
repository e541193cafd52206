#include "synthesis/part.h"

#include "music/activations.h"
#include "music/pitch.h"
#include "synthesis/signal.h"

#include <algorithm>

namespace pitchlens::synthesis {

void mixIn(Part& mix, const Part& part, double decibels) {
    const double loudness = activeLevel(part.samples);
    if (loudness == 0)
        return;
    mix.f0 = mix.notes.empty() ? part.f0 : part.notes.empty() ? mix.f0 : F0Track{};
    addScaled(mix.samples, part.samples, gainFromDecibels(decibels) / loudness);
    mix.notes.insert(mix.notes.end(), part.notes.begin(), part.notes.end());
}

void moveOffset(Note& note, double offset) {
    const Note before = note;
    note.offset = offset;
    if (!note.bend.empty())
        traceBend(note, [&](double time) { return before.pitchAt(time); });
}

Notes mergeUnisons(Notes notes) {
    constexpr double together = 0.05; // seconds
    constexpr double unison = 0.5;    // semitones
    sortNotes(notes);
    Notes merged;
    for (Note& note : notes) {
        const auto held = std::find_if(merged.rbegin(), merged.rend(), [&](const Note& earlier) {
            return earlier.offset > note.onset && std::abs(earlier.pitch - note.pitch) < unison;
        });
        if (held != merged.rend()) {
            const double end = std::max(held->offset, note.offset);
            if (note.onset - held->onset < together) {
                moveOffset(*held, end);
                held->velocity = std::max(held->velocity, note.velocity);
                continue;
            }
            moveOffset(*held, note.onset);
            moveOffset(note, end);
        }
        merged.push_back(std::move(note));
    }
    return merged;
}

Notes notesWithin(Notes notes, double seconds) {
    constexpr double shortest = 0.02;
    std::erase_if(notes, [&](const Note& note) {
        const int key = nearestKey(note.pitch);
        return key < lowestKey || key >= lowestKey + keyCount || note.onset < 0 ||
               std::min(note.offset, seconds) - note.onset < shortest;
    });
    for (Note& note : notes)
        if (note.offset > seconds)
            moveOffset(note, seconds);
    return notes;
}

} // namespace pitchlens::synthesis
