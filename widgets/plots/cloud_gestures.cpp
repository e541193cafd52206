#include "plots/cloud_gestures.h"

#include "plots/cloud_plottable.h"

#include <QRubberBand>
#include <QToolTip>

namespace pitchlens {
namespace {

constexpr double reachPixels = 9;
constexpr double zoomPerNotch = 1.25;
constexpr Range zoomLimits{1e-4, 4}; // of the cloud's width

} // namespace

CloudGestures::CloudGestures(PlotCanvas& canvas)
    : QObject(&canvas), m_canvas(canvas), m_band(new QRubberBand(QRubberBand::Rectangle, &canvas)) {
    canvas.installEventFilter(this);
}

bool CloudGestures::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (!m_canvas.figure().cloud)
        return false;
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        m_pressed = static_cast<QMouseEvent*>(event)->pos();
        m_pressedView = m_canvas.shown();
        m_hasDragged = false;
        return true;
    case QEvent::MouseMove:
        drag(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel: {
        const auto* wheel = static_cast<QWheelEvent*>(event);
        zoomAbout(wheel->position(), std::pow(zoomPerNotch, -wheel->angleDelta().y() / 120.0));
        return true;
    }
    case QEvent::KeyPress:
        return press(static_cast<QKeyEvent*>(event)->key());
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QList<int> nearby = pointAt(help->pos());
        const QString name =
            nearby.empty() ? ""
                           : Qt::convertFromPlainText(cloud().groups[cloud().groupOfPoint[nearby[0]]].name);
        QToolTip::showText(help->globalPos(), name, &m_canvas);
        return true;
    }
    default:
        return false;
    }
}

QList<int> CloudGestures::pointAt(QPointF pixel) const {
    const QTransform toPixels = pixelTransform(m_canvas);
    const QList<int> nearby =
        pointsIn({pixel - QPointF(reachPixels, reachPixels), QSizeF(2 * reachPixels, 2 * reachPixels)});
    if (nearby.empty())
        return {};
    return {std::ranges::min(
        nearby, {}, [&](int point) { return QLineF(toPixels.map(cloud().points[point]), pixel).length(); })};
}

QList<int> CloudGestures::pointsIn(const QRectF& pixels) const {
    const QRectF area = pixelTransform(m_canvas).inverted().mapRect(pixels);
    QList<int> inside;
    for (int point = 0; point < cloud().points.size(); ++point)
        if (area.contains(cloud().points[point]))
            inside << point;
    return inside;
}

void CloudGestures::drag(const QMouseEvent& event) {
    const QPoint way = event.pos() - m_pressed;
    if (event.buttons() == Qt::NoButton ||
        (!m_hasDragged && way.manhattanLength() < QApplication::startDragDistance()))
        return;
    if (!std::exchange(m_hasDragged, true))
        m_band->setVisible(event.modifiers().testFlag(Qt::ShiftModifier));
    if (m_band->isVisible())
        return m_band->setGeometry(QRect(m_pressed, event.pos()).normalized());
    const auto [x, y] = m_pressedView;
    const QSize size = m_canvas.axisRect()->size();
    m_canvas.zoomTo(
        {{x.shifted(-way.x() * x.length() / size.width()), y.shifted(way.y() * y.length() / size.height())}});
}

void CloudGestures::release(const QMouseEvent& event) {
    if (m_band->isVisible())
        onPicked(pointsIn(m_band->geometry()));
    else if (!m_hasDragged && event.button() == Qt::LeftButton)
        onPicked(pointAt(event.position()));
    m_band->hide();
    m_hasDragged = true; // so that the second release of a double click does nothing
}

bool CloudGestures::press(int key) {
    const int count = cloud().points.size();
    if ((key == Qt::Key_Left || key == Qt::Key_Right) && count > 0)
        onPicked({(cloud().selected.value(0, 0) + (key == Qt::Key_Right ? 1 : count - 1)) % count});
    else if (key == Qt::Key_Escape)
        onPicked({});
    else
        return false;
    return true;
}

void CloudGestures::zoomAbout(QPointF pixel, double factor) {
    const auto [x, y] = m_canvas.shown();
    const double share = x.length() / boundsOf(cloud()).width();
    factor = std::clamp(share * factor, zoomLimits.from, zoomLimits.to) / share;
    const QPointF anchor = pixelTransform(m_canvas).inverted().map(pixel);
    m_canvas.zoomTo({{x.scaled(factor, anchor.x()), y.scaled(factor, anchor.y())}});
}

} // namespace pitchlens
