#include "project/edits.h"

#include "music/activations.h"
#include "music/tuning.h"

#include <cmath>
#include <map>

namespace pitchlens {
namespace {

Note joined(const Notes& notes) {
    constexpr double sliceSeconds = 0.02;
    Note whole = std::ranges::max(notes, {}, &Note::duration);
    whole.onset = notes.front().onset;
    whole.offset = std::ranges::max(notes, {}, &Note::offset).offset;
    whole.velocity = notes.front().velocity;
    whole.bend.clear();
    for (const Note& note : notes)
        if (whole.label.empty())
            whole.label = note.label;
    if (std::ranges::all_of(notes,
                            [&](const Note& note) { return note.bend.empty() && note.pitch == whole.pitch; }))
        return whole;
    const int slices = std::ceil(whole.duration() / sliceSeconds);
    for (int slice = 0; slice < slices; ++slice) {
        const double time = whole.onset + whole.duration() * (slice + 0.5) / slices;
        const Note& source = *std::prev(std::ranges::upper_bound(notes, time, {}, &Note::onset));
        whole.bend.push_back(source.pitchAt(time) - whole.pitch);
    }
    return whole;
}

bool formsALine(const Notes& notes) {
    constexpr double slack = 0.05; // seconds of overlap
    return std::ranges::adjacent_find(notes, [](const Note& one, const Note& next) {
               return next.onset < one.offset - slack || one.part != next.part;
           }) == notes.end();
}

/// The frequency that the first point of a passage is to continue: that of the last voiced point in the
/// second before it, or else the passage's median.
double anchorOf(const F0Track& curve, F0Track::const_iterator first, const F0Track& passage) {
    for (auto point = first; point != curve.begin() && first->time - point[-1].time < 1; --point)
        if (point[-1].voiced)
            return point[-1].frequency;
    std::vector<double> voiced;
    for (const F0Point& point : passage)
        if (point.voiced)
            voiced.push_back(point.frequency);
    std::ranges::sort(voiced);
    return voiced.empty() ? 1 : voiced[voiced.size() / 2];
}

} // namespace

Notes moved(Notes notes, double seconds, double semitones, double duration) {
    constexpr Range pitches{lowestKey - 0.5, lowestKey + keyCount + 11.5};
    if (notes.empty())
        return notes;
    const double latest = std::ranges::max_element(notes, {}, &Note::offset)->offset;
    seconds = std::clamp(seconds, -notes.front().onset, std::max(0.0, duration - latest));
    const auto [lowest, highest] = std::ranges::minmax_element(notes, {}, &Note::pitch);
    if (!pitches.contains((semitones < 0 ? lowest : highest)->pitch + semitones))
        semitones = 0;
    for (Note& note : notes) {
        note.onset += seconds;
        note.offset += seconds;
        note.pitch += semitones;
    }
    return notes;
}

Notes resized(Notes notes, double startBy, double endBy, double duration) {
    for (Note& note : notes) {
        const double shortest = std::min(shortestEditedNote, note.duration());
        const double onset = std::max(0.0, std::min(note.onset + startBy, note.offset - shortest));
        const double offset =
            std::max(onset + shortest, std::min(note.offset + endBy, std::max(duration, note.offset)));
        note = note.within({onset, offset});
    }
    sortNotes(notes);
    return notes;
}

Notes splitAt(const Notes& notes, double moment) {
    Notes pieces;
    for (const Note& note : notes) {
        if (!Range{note.onset + shortestEditedNote, note.offset - shortestEditedNote}.contains(moment)) {
            pieces.push_back(note);
            continue;
        }
        pieces.push_back(note.within({note.onset, moment}));
        pieces.push_back(note.within({moment, note.offset}));
        pieces.back().label.clear();
    }
    sortNotes(pieces);
    return pieces;
}

Notes merged(const Notes& notes, double tuning) {
    const bool isLine = formsALine(notes);
    std::map<std::pair<int, int>, Notes> groups;
    for (const Note& note : notes)
        groups[{note.part, isLine ? 0 : keyOf(note, tuning)}].push_back(note);
    Notes wholes;
    for (const auto& [place, group] : groups)
        wholes.push_back(group.size() > 1 ? joined(group) : group.front());
    sortNotes(wholes);
    return wholes;
}

F0Track repaired(const F0Track& curve, Range passage, CurveRepair repair) {
    constexpr Range audible{10, 12000}; // Hz
    const auto first = std::ranges::lower_bound(curve, passage.from, {}, &F0Point::time);
    F0Track points(first, std::ranges::upper_bound(curve, passage.to, {}, &F0Point::time));
    double previous = points.empty() ? 0 : anchorOf(curve, first, points);
    for (F0Point& point : points) {
        point.voiced = point.voiced && repair != CurveRepair::Erase;
        if (!point.voiced)
            continue;
        const double octaves = repair == CurveRepair::MendOctaves
                                   ? std::round(std::log2(previous / point.frequency))
                               : repair == CurveRepair::OctaveUp ? 1
                                                                 : -1;
        if (const double hz = point.frequency * std::exp2(octaves); audible.contains(hz))
            point.frequency = hz;
        previous = point.frequency;
    }
    return points;
}

} // namespace pitchlens
