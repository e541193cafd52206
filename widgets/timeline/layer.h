#pragma once

#include "theme.h"
#include "timeline/mapping.h"

#include <QObject>

#include <span>

namespace pitchlens {

/// Something drawn against time and pitch. It knows no widget, so it can paint on an image or a page too.
class Layer : public QObject {
    Q_OBJECT

public:
    bool isVisible() const { return m_visible; }
    void setVisible(bool visible);

    /// The painter is clipped to the mapping's area, and is restored afterwards.
    virtual void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) = 0;

Q_SIGNALS:
    void changed();

private:
    bool m_visible = true;
};

/// The visible ones, the first at the back.
void paintLayers(QPainter& painter, std::span<Layer* const> layers, const Mapping& mapping,
                 const Theme& theme);

/// The ground of a piano roll: a stripe for each black key, and lines at the ruler's ticks.
class LaneLayer : public Layer {
public:
    /// Without the lines, where beats take their place.
    void setTicked(bool ticked);

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    bool m_isTicked = true;
};

} // namespace pitchlens
