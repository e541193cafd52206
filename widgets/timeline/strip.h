#pragma once

#include "timeline/layer.h"
#include "timeline/tool.h"

#include <QWidget>

namespace pitchlens {

/// One row of a timeline: a gutter, then the time axis that all rows share. The wheel scrolls, Ctrl with it
/// zooms, the middle button pans, and the left one works the tool.
class Strip : public QWidget {
public:
    static constexpr int gutterWidth = 58;

    Strip(Viewport& viewport, Tool& tool);

    Mapping mapping() const;

protected:
    /// The selection and the cursor.
    void paintMarks(QPainter& painter) const;

    /// Whether the strip has a pitch axis, which Shift or the gutter then gives the wheel.
    virtual bool showsPitch() const = 0;

    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    enum class Drag { None, Tool, Pan, PanPitch };

    void pan(QPointF distance);

    Viewport& m_viewport;
    Tool& m_tool;
    Drag m_drag = Drag::None;
    Qt::MouseButton m_button = Qt::NoButton;
    QPointF m_pressedPoint;
    QPointF m_lastPoint;
    double m_markedCursor = 0; ///< seconds
};

class Ruler : public Strip {
public:
    Ruler(Viewport& viewport, Tool& tool);

protected:
    bool showsPitch() const override { return false; }
    void paintEvent(QPaintEvent* event) override;
};

/// A low row of one layer, such as the beats, with its accessible name in the gutter.
class Band : public Strip {
public:
    Band(const QString& name, Viewport& viewport, Tool& tool, Layer& layer);

protected:
    bool showsPitch() const override { return false; }
    void paintEvent(QPaintEvent* event) override;

private:
    Layer& m_layer;
};

} // namespace pitchlens
