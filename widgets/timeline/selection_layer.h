#pragma once

#include "timeline/note_layer.h"

#include <QPainter>

namespace pitchlens {

/// The selected notes, where a drag has them, and the rubber band that selects them.
class SelectionLayer : public NoteLayer {
public:
    struct Band {
        Range time;
        Range pitch;
    };

    SelectionLayer() : NoteLayer(NoteStyle::Selected) {}

    void setBand(std::optional<Band> band) {
        m_band = band;
        Q_EMIT changed();
    }

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override {
        NoteLayer::paint(painter, mapping, theme);
        if (!m_band)
            return;
        painter.setPen(theme.accent);
        painter.setBrush(withAlpha(theme.accent, 0.2));
        painter.drawRect(mapping.boxOf(m_band->time, m_band->pitch));
    }

private:
    std::optional<Band> m_band;
};

} // namespace pitchlens
