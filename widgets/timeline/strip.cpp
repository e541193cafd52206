#include "timeline/strip.h"

#include "timeline/axes.h"
#include "timeline/wheel_turn.h"

#include <QMouseEvent>
#include <QPainter>

namespace pitchlens {
namespace {

constexpr int cursorReach = 7; // pixels on each side that the cursor and its handle may touch

} // namespace

Strip::Strip(Viewport& viewport, Tool& tool) : m_viewport(viewport), m_tool(tool) {
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&viewport, &Viewport::rangeChanged, this, qOverload<>(&QWidget::update));
    connect(&viewport, &Viewport::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&viewport, &Viewport::cursorChanged, this, [this] {
        for (const double time : {m_markedCursor, m_viewport.cursor()})
            if (m_viewport.time().contains(time))
                update(qRound(mapping().xOf(time)) - cursorReach, 0, 2 * cursorReach, height());
        m_markedCursor = m_viewport.cursor();
    });
}

Mapping Strip::mapping() const {
    return {QRectF(gutterWidth, 0, std::max(1, width() - gutterWidth), std::max(1, height())),
            m_viewport.time(), m_viewport.pitch(), m_viewport.tuning()};
}

void Strip::paintMarks(QPainter& painter) const {
    const Mapping place = mapping();
    const Theme& theme = Theme::current();
    painter.setClipRect(place.area);
    if (const auto selection = m_viewport.selection()) {
        const QRectF box = place.boxOf(*selection, place.pitch) & QRectF(rect().adjusted(0, 0, 2, 0));
        painter.fillRect(box, withAlpha(theme.accent, showsPitch() ? 0.11 : 0.3));
        for (const double x : {box.left(), box.right() - 1})
            painter.fillRect(QRectF(x, 0, 1, box.height()), theme.accent);
    }
    if (!place.time.contains(m_viewport.cursor()))
        return;
    const double x = std::round(place.xOf(m_viewport.cursor()));
    if (showsPitch()) { // light on dark, to show against any colour map
        painter.fillRect(QRectF(x - 1, 0, 3, height()), withAlpha(Qt::black, 0.45));
        painter.fillRect(QRectF(x, 0, 1, height()), Qt::white);
        return;
    }
    const QPointF tip(x + 0.5, height());
    painter.setClipping(false);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.text);
    painter.drawPolygon(QPolygonF({tip, tip - QPointF(5.5, 7), tip + QPointF(5.5, -7)}));
}

void Strip::wheelEvent(QWheelEvent* event) {
    const WheelTurn turn(*event);
    const QPointF point = event->position();
    const bool onPitch =
        showsPitch() && (event->modifiers().testFlag(Qt::ShiftModifier) || point.x() < gutterWidth);
    if (turn.zooms && onPitch)
        m_viewport.zoomPitch(turn.factor, mapping().pitchAt(point.y()));
    else if (turn.zooms)
        m_viewport.zoomTime(turn.factor, mapping().timeAt(point.x()));
    else if (onPitch)
        m_viewport.scrollPitch(turn.pages);
    else
        m_viewport.scrollTime(-turn.pages);
}

void Strip::mousePressEvent(QMouseEvent* event) {
    if (event->buttons() != event->button())
        return;
    m_button = event->button();
    m_pressedPoint = m_lastPoint = event->position();
    if (m_button == Qt::MiddleButton) {
        m_drag = Drag::Pan;
    } else if (m_button == Qt::LeftButton && m_lastPoint.x() >= gutterWidth) {
        m_drag = Drag::Tool;
        m_tool.press(mapping(), m_lastPoint, event->modifiers());
    } else if (m_button == Qt::LeftButton) {
        m_drag = Drag::PanPitch;
    }
}

void Strip::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (m_drag == Drag::Tool)
        m_tool.drag(mapping(), point);
    else if (m_drag != Drag::None)
        pan(point - std::exchange(m_lastPoint, point));
    else
        setCursor(point.x() < gutterWidth ? Qt::ArrowCursor : m_tool.shapeAt(mapping(), point));
}

void Strip::mouseReleaseEvent(QMouseEvent* event) {
    const Drag drag = event->button() == m_button ? std::exchange(m_drag, Drag::None) : Drag::None;
    const QPointF point = event->position();
    if (drag == Drag::Tool)
        m_tool.release(mapping(), point);
    else if (drag == Drag::PanPitch && showsPitch() &&
             (point - m_pressedPoint).manhattanLength() <= Tool::slack)
        m_tool.strike(mapping().keyAt(mapping().pitchAt(point.y())));
}

void Strip::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || event->position().x() < gutterWidth ||
        !m_tool.doubleClick(mapping(), event->position()))
        mousePressEvent(event);
}

void Strip::pan(QPointF distance) {
    setCursor(Qt::ClosedHandCursor);
    if (m_drag == Drag::Pan)
        m_viewport.scrollTime(-distance.x() / mapping().area.width());
    if (showsPitch())
        m_viewport.scrollPitch(distance.y() / height());
}

Ruler::Ruler(Viewport& viewport, Tool& tool) : Strip(viewport, tool) {
    setAccessibleName(tr("Ruler"));
    setFixedHeight(24);
}

void Ruler::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Theme& theme = Theme::current();
    paintTimeRuler(painter, rect(), mapping(), theme);
    paintMarks(painter);
}

Band::Band(const QString& name, Viewport& viewport, Tool& tool, Layer& layer)
    : Strip(viewport, tool), m_layer(layer) {
    setAccessibleName(name);
    setFixedHeight(20);
    connect(&layer, &Layer::changed, this, qOverload<>(&QWidget::update));
}

void Band::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Theme& theme = Theme::current();
    painter.fillRect(rect(), theme.panel);
    painter.fillRect(0, height() - 1, width(), 1, theme.border);
    useAxisFont(painter);
    painter.setPen(theme.muted);
    painter.drawText(QRect(0, 0, gutterWidth - 6, height()), Qt::AlignRight | Qt::AlignVCenter,
                     accessibleName());
    painter.setClipRect(mapping().area);
    m_layer.paint(painter, mapping(), theme);
}

} // namespace pitchlens
