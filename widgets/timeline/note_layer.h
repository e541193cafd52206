#pragma once

#include "timeline/layer.h"
#include "timeline/note_look.h"

#include "music/note.h"

namespace pitchlens {

/// Each note as a box in the lane of the key that it is exported as, with its exact pitch as a curve.
/// The more notes are in view, the more simply they are drawn.
class NoteLayer : public Layer {
public:
    explicit NoteLayer(NoteStyle style = NoteStyle::Solid) : m_style(style) {}

    const Notes& notes() const { return *m_notes; }

    /// `notes` are sorted by onset. Their lanes go by their own tuning, unless one is given.
    void setNotes(std::shared_ptr<const Notes> notes, std::optional<double> tuning = {});

    double tuning() const { return m_tuning; }

    /// For use over a picture. Without one, the notes take the theme's colours.
    void setOverlayColour(std::optional<QColor> colour);

    /// From the lowest note's lane to the highest's; nothing without notes.
    std::optional<Range> pitchExtent() const;

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    std::vector<const Note*> notesInView(const Mapping& mapping) const;
    QRect boxOf(const Note& note, const Mapping& mapping) const;
    void paintAsImage(QPainter& painter, const Mapping& mapping, std::span<const Note* const> notes,
                      QColor colour) const;

    NoteStyle m_style;
    double m_tuning = 0;
    std::shared_ptr<const Notes> m_notes = std::make_shared<Notes>();
    std::vector<double> m_latestOffset; ///< of the notes up to each index, so that it can be searched
    std::optional<QColor> m_overlayColour;
};

} // namespace pitchlens
