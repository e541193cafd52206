#pragma once

#include "measuring/scale.h"
#include "music/f0_track.h"
#include "music/markup.h"

#include <memory>

// The user's work is kept apart from what a model found, and is laid over whatever a model finds next.

namespace pitchlens {

/// The notes that start in a passage, as another model or other thresholds found them.
struct Retake {
    Range time;
    std::shared_ptr<const Notes> notes;

    bool operator==(const Retake&) const = default;
};

/// Takes the place of the pitch curve from its first point to its last. It is not empty.
using CurvePatch = std::shared_ptr<const F0Track>;

/// All of the user's work but single notes. It is cheap to copy.
struct Marks : Markup {
    std::vector<Range> checked;           ///< sorted and apart; only corrected notes start in them
    std::vector<Retake> retakes;          ///< the latest last
    std::vector<CurvePatch> curvePatches; ///< likewise
    Scale scale;

    bool isChecked(double seconds) const;
    void setChecked(Range passage, bool on);

    bool operator==(const Marks&) const = default;
};

/// Some of the notes that are shown give way to others.
struct NoteEdit {
    Notes taken;
    Notes given;
};

struct Corrections {
    Notes notes;   ///< sorted; the user's own
    Notes removed; ///< sorted; no model's note is shown in their places
    Marks marks;

    /// What `found` becomes. A note that shares half its length, or half the other's, with an own or a
    /// removed note within 50 cents is left out, or ends there if it began well before. All lists are sorted.
    Notes applyTo(const Notes& found) const;
    F0Track applyTo(const F0Track& found) const;

    /// Those of `faint` that are not at the place of a shown or removed note, nor in a checked passage.
    Notes candidatesAmong(const Notes& faint, const Notes& shown) const;

    bool operator==(const Corrections&) const = default;
};

/// One step of the user's work, which can be undone. Its size is that of the edit.
class Change {
public:
    Change(const Corrections& before, NoteEdit edit, Marks marks);

    void apply(Corrections& corrections) const;
    void revert(Corrections& corrections) const;

    /// The edit's, as the corrections hold them.
    const Notes& given() const { return m_given; }

private:
    Notes m_ownTaken;
    Notes m_given;
    Notes m_removed;
    Marks m_before;
    Marks m_after;
};

} // namespace pitchlens
