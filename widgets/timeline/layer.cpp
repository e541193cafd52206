#include "timeline/layer.h"

#include "timeline/axes.h"

#include "music/pitch.h"

#include <QPainter>

namespace pitchlens {

void Layer::setVisible(bool visible) {
    m_visible = visible;
    Q_EMIT changed();
}

void paintLayers(QPainter& painter, std::span<Layer* const> layers, const Mapping& mapping,
                 const Theme& theme) {
    painter.fillRect(mapping.area, theme.canvas);
    for (Layer* layer : layers) {
        if (!layer->isVisible())
            continue;
        painter.save();
        painter.setClipRect(mapping.area, Qt::IntersectClip);
        layer->paint(painter, mapping, theme);
        painter.restore();
    }
}

void LaneLayer::setTicked(bool ticked) {
    m_isTicked = ticked;
    Q_EMIT changed();
}

void LaneLayer::paint(QPainter& painter, const Mapping& mapping, const Theme& theme) {
    const QRectF& area = mapping.area;
    const QColor line = withAlpha(theme.muted, 0.18);
    for (int key = mapping.keyAt(mapping.pitch.from); key <= mapping.keyAt(mapping.pitch.to); ++key) {
        const QRectF lane = mapping.boxOf(mapping.time, mapping.laneOf(key)) & area;
        if (isBlackKey(key))
            painter.fillRect(lane, withAlpha(theme.muted, 0.07));
        if (key % 12 == 0 && !lane.isEmpty())
            painter.fillRect(QRectF(area.left(), lane.bottom(), area.width(), 1), line);
    }
    for (const Tick& tick : timeTicks(mapping))
        if (m_isTicked && !tick.label.isEmpty())
            painter.fillRect(QRectF(mapping.xOf(tick.time), area.top(), 1, area.height()), line);
}

} // namespace pitchlens
