#pragma once

#include "plots/plot_canvas.h"

class QRubberBand;

namespace pitchlens {

/// The mouse and the keys on a canvas while it shows a cloud: dragging pans, the wheel zooms, a click picks a
/// point, and dragging with Shift picks many. The arrow keys step through the points, and Escape picks none.
class CloudGestures : public QObject {
public:
    explicit CloudGestures(PlotCanvas& canvas);

    std::function<void(const QList<int>& points)> onPicked;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Cloud& cloud() const { return *m_canvas.figure().cloud; }
    QList<int> pointAt(QPointF pixel) const;
    QList<int> pointsIn(const QRectF& pixels) const;
    void drag(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    bool press(int key);
    void zoomAbout(QPointF pixel, double factor);

    PlotCanvas& m_canvas;
    QRubberBand* m_band;
    QPoint m_pressed;
    PlotCanvas::Zoom m_pressedView;
    bool m_hasDragged = false;
};

} // namespace pitchlens
