#include "timeline/pane.h"

#include "timeline/axes.h"

#include "music/pitch.h"

#include <QMouseEvent>
#include <QPainter>

namespace pitchlens {

Pane::Pane(Viewport& viewport, Tool& tool, std::vector<Layer*> layers)
    : Strip(viewport, tool), m_layers(std::move(layers)) {
    setMinimumSize(4 * gutterWidth, 80);
    connect(&viewport, &Viewport::rangeChanged, this, &Pane::invalidate);
    for (const Layer* layer : m_layers)
        connect(layer, &Layer::changed, this, &Pane::invalidate);
}

void Pane::paintEvent(QPaintEvent* event) {
    const Theme& theme = Theme::current();
    const Mapping place = mapping();
    if (const QSize pixels = size() * devicePixelRatio(); m_picture.size() != pixels) {
        m_picture = QImage(pixels, QImage::Format_RGB32);
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_stale = true;
    }
    if (std::exchange(m_stale, false)) {
        QPainter painter(&m_picture);
        paintLayers(painter, m_layers, place, theme);
    }
    QPainter painter(this);
    painter.drawImage(0, 0, m_picture);
    if (event->rect().left() < gutterWidth)
        paintKeyboard(painter, QRectF(0, 0, gutterWidth, height()), place, theme,
                      m_pointer ? std::optional(place.keyAt(place.pitchAt(m_pointer->y()))) : std::nullopt);
    paintMarks(painter);
}

void Pane::mouseMoveEvent(QMouseEvent* event) {
    Strip::mouseMoveEvent(event);
    setPointer(mapping().area.contains(event->position()) ? std::optional(event->position()) : std::nullopt);
}

void Pane::leaveEvent(QEvent*) {
    setPointer({});
}

void Pane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        invalidate();
    Strip::changeEvent(event);
}

void Pane::invalidate() {
    m_stale = true;
    update();
    if (m_pointer)
        Q_EMIT pointed();
}

void Pane::setPointer(std::optional<QPointF> point) {
    m_pointer = point;
    update(0, 0, gutterWidth, height());
    Q_EMIT pointed();
}

} // namespace pitchlens
