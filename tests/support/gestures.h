#pragma once

#include <QApplication>
#include <QTest>
#include <QWheelEvent>
#include <QWindow>

// Mouse gestures that enter through the window, as a user's do. Points are in the widget's coordinates.

namespace pitchlens::test {

inline QPoint inWindow(const QWidget* widget, QPointF point) {
    return widget->mapTo(widget->window(), point.toPoint());
}

inline void hover(const QWidget* widget, QPointF point) {
    QTest::mouseMove(widget->window()->windowHandle(), inWindow(widget, point));
}

inline void click(const QWidget* widget, QPointF point) {
    QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, {}, inWindow(widget, point));
}

inline void click(const QWidget* widget) {
    click(widget, widget->rect().center());
}

inline void drag(const QWidget* widget, QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton) {
    QWindow* window = widget->window()->windowHandle();
    QTest::mousePress(window, button, {}, inWindow(widget, from));
    hover(widget, (from + to) / 2);
    hover(widget, to);
    QTest::mouseRelease(window, button, {}, inWindow(widget, to));
}

/// Positive notches turn away from the user.
inline void turnWheel(const QWidget* widget, QPointF point, int notches, Qt::KeyboardModifiers keys = {}) {
    QWheelEvent event(inWindow(widget, point), widget->mapToGlobal(point), {}, {0, 120 * notches}, {}, keys,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(widget->window()->windowHandle(), &event);
}

} // namespace pitchlens::test
