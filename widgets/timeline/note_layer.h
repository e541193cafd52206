#pragma once

#include "timeline/layer.h"
#include "timeline/note_look.h"

#include "music/note.h"

namespace pitchlens {

/// Each note as a box in the lane of the key that it is exported as, with its exact pitch as a curve. Each
/// part has a colour, and on a screen corrected notes are filled with it. The more notes are on a screen, the
/// more simply they are drawn.
class NoteLayer : public Layer {
public:
    explicit NoteLayer(NoteStyle style = NoteStyle::Solid) : m_style(style) {}

    const Notes& notes() const { return *m_notes; }

    /// `notes` are sorted by onset.
    void setNotes(std::shared_ptr<const Notes> notes);

    /// For use over a picture. Without one, the notes take the theme's colours.
    void setOverlayColour(std::optional<QColor> colour);

    /// From half a semitone under the lowest note to as much over the highest; nothing without notes.
    std::optional<Range> pitchExtent() const;

    /// Those whose boxes touch the mapping's time and pitch.
    std::vector<const Note*> notesIn(const Mapping& mapping) const;

    /// The one whose box is at a point, or a few pixels from it. Null if there is none, or the layer is
    /// hidden.
    const Note* noteAt(const Mapping& mapping, QPointF point) const;

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    NoteLook lookFor(const Note& note, const Mapping& mapping, const Theme& theme) const;
    void paintAsImage(QPainter& painter, const Mapping& mapping, std::span<const Note* const> notes,
                      const Theme& theme) const;
    QColor plainColour(const NoteLook& look) const;

    NoteStyle m_style;
    std::shared_ptr<const Notes> m_notes = std::make_shared<Notes>();
    std::vector<double> m_latestOffset; ///< of the notes up to each index, so that it can be searched
    std::optional<QColor> m_overlayColour;
};

} // namespace pitchlens
