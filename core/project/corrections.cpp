#include "project/corrections.h"

#include <cmath>

namespace pitchlens {
namespace {

constexpr double samePitch = 0.5;    // semitones
constexpr double shortestStub = 0.1; // seconds

/// Finds the notes of a sorted list that stand in another's place, for others whose onsets rise.
class Claims {
public:
    explicit Claims(const Notes& notes) : m_next(notes.begin()), m_end(notes.end()) {}

    /// The earliest onset of those, or infinity.
    double firstAgainst(const Note& note) {
        std::erase_if(m_near, [&](const Note* claim) { return claim->offset <= note.onset; });
        for (; m_next != m_end && m_next->onset <= note.onset; ++m_next)
            if (m_next->offset > note.onset)
                m_near.push_back(&*m_next);
        for (const Note* claim : m_near)
            if (meets(*claim, note))
                return claim->onset;
        for (auto claim = m_next; claim != m_end && claim->onset < note.offset; ++claim)
            if (meets(*claim, note))
                return claim->onset;
        return HUGE_VAL;
    }

private:
    static bool meets(const Note& one, const Note& other) {
        const double shared = std::min(one.offset, other.offset) - std::max(one.onset, other.onset);
        return std::abs(one.pitch - other.pitch) <= samePitch &&
               shared >= std::min(one.duration(), other.duration()) / 2;
    }

    Notes::const_iterator m_next;
    Notes::const_iterator m_end;
    std::vector<const Note*> m_near;
};

Notes retaken(Notes notes, const std::vector<Retake>& retakes) {
    for (const auto& [time, others] : retakes) {
        const auto first = std::ranges::lower_bound(notes, time.from, {}, &Note::onset);
        const auto last = std::ranges::upper_bound(notes, time.to, {}, &Note::onset);
        notes.insert(notes.erase(first, last), others->begin(), others->end());
    }
    return notes;
}

void addNotes(Notes& notes, const Notes& more) {
    const auto first = notes.insert(notes.end(), more.begin(), more.end());
    std::ranges::inplace_merge(notes, first, {}, placeOf);
}

/// One copy of each.
void removeNotes(Notes& notes, const Notes& unwanted) {
    std::vector<bool> goes(notes.size());
    for (const Note& note : unwanted) {
        for (const Note& other : std::ranges::equal_range(notes, placeOf(note), {}, placeOf))
            if (const auto index = &other - notes.data(); other == note && !goes[index]) {
                goes[index] = true;
                break;
            }
    }
    std::erase_if(notes, [&](const Note& note) -> bool { return goes[&note - notes.data()]; });
}

} // namespace

bool Marks::isChecked(double seconds) const {
    const auto passage = std::ranges::lower_bound(checked, seconds, {}, &Range::to);
    return passage != checked.end() && passage->contains(seconds);
}

void Marks::setChecked(Range passage, bool on) {
    std::vector<Range> kept;
    for (const Range other : checked) {
        if (other.to < passage.from || other.from > passage.to) {
            kept.push_back(other);
        } else if (on) {
            passage = passage.joined(other);
        } else {
            for (const Range rest : {Range{other.from, passage.from}, {passage.to, other.to}})
                if (rest.length() > 0)
                    kept.push_back(rest);
        }
    }
    if (on)
        kept.push_back(passage);
    std::ranges::sort(kept, {}, &Range::from);
    checked = std::move(kept);
}

Notes Corrections::applyTo(const Notes& found) const {
    Notes shown = retaken(found, marks.retakes);
    Claims own(notes), gone(removed);
    for (Note& note : shown) {
        const double claimed = std::min(own.firstAgainst(note), gone.firstAgainst(note));
        if (claimed < note.onset + shortestStub || marks.isChecked(note.onset))
            note.offset = note.onset;
        else if (claimed < note.offset)
            note = note.within({note.onset, claimed});
    }
    std::erase_if(shown, [](const Note& note) { return note.duration() <= 0; });
    addNotes(shown, notes);
    return shown;
}

F0Track Corrections::applyTo(const F0Track& found) const {
    F0Track curve = found;
    for (const CurvePatch& patch : marks.curvePatches) {
        constexpr double rounding = 1e-4; // seconds: a project's times are rounded
        const auto first =
            std::ranges::lower_bound(curve, patch->front().time - rounding, {}, &F0Point::time);
        const auto last = std::ranges::upper_bound(curve, patch->back().time + rounding, {}, &F0Point::time);
        if (!found.empty())
            curve.insert(curve.erase(first, last), patch->begin(), patch->end());
    }
    return curve;
}

Notes Corrections::candidatesAmong(const Notes& faint, const Notes& shown) const {
    Notes candidates;
    Claims taken(shown), gone(removed);
    for (const Note& note : faint)
        if (std::isinf(taken.firstAgainst(note)) && std::isinf(gone.firstAgainst(note)) &&
            !marks.isChecked(note.onset))
            candidates.push_back(note);
    return candidates;
}

Change::Change(const Corrections& before, NoteEdit edit, Marks marks)
    : m_given(std::move(edit.given)), m_before(before.marks), m_after(std::move(marks)) {
    sortNotes(edit.taken);
    sortNotes(m_given);
    for (Note& note : m_given) {
        note.isCorrected = true;
        note.confidence = 1;
    }
    // An own note that only moves leaves no mark, so that it can pass over others.
    const bool areFewer = m_given.size() < edit.taken.size();
    for (const Note& note : edit.taken) {
        if (!note.isCorrected || areFewer)
            m_removed.push_back({note.onset, note.offset, note.pitch});
        if (note.isCorrected)
            m_ownTaken.push_back(note);
    }
}

void Change::apply(Corrections& corrections) const {
    removeNotes(corrections.notes, m_ownTaken);
    addNotes(corrections.notes, m_given);
    addNotes(corrections.removed, m_removed);
    corrections.marks = m_after;
}

void Change::revert(Corrections& corrections) const {
    removeNotes(corrections.notes, m_given);
    addNotes(corrections.notes, m_ownTaken);
    removeNotes(corrections.removed, m_removed);
    corrections.marks = m_before;
}

} // namespace pitchlens
