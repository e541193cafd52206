#pragma once

#include "timeline/layer.h"

#include "music/note.h"

namespace pitchlens {

/// Each note as a box in the lane of the key that it is exported as, with its exact pitch as a curve.
/// The more notes are in view, the more simply they are drawn.
class NoteLayer : public Layer {
public:
    const Notes& notes() const { return *m_notes; }

    /// `notes` are sorted by onset.
    void setNotes(std::shared_ptr<const Notes> notes);

    /// For use over a picture. Without one, the notes take the theme's colours.
    void setOverlayColour(std::optional<QColor> colour);

    /// From the lowest note's lane to the highest's; nothing without notes.
    std::optional<Range> pitchExtent() const;

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    std::vector<const Note*> notesInView(const Mapping& mapping) const;

    std::shared_ptr<const Notes> m_notes = std::make_shared<Notes>();
    std::vector<double> m_latestOffset; ///< of the notes up to each index, so that it can be searched
    std::optional<QColor> m_overlayColour;
};

} // namespace pitchlens
