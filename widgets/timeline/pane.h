#pragma once

#include "timeline/layer.h"
#include "timeline/strip.h"

namespace pitchlens {

/// Layers beside a keyboard. Their picture is kept, so that moving the cursor costs next to nothing.
class Pane : public Strip {
    Q_OBJECT

public:
    /// The first layer is at the back.
    Pane(Viewport& viewport, Tool& tool, std::vector<Layer*> layers);

    /// Where the mouse pointer is, if it is over the layers.
    std::optional<QPointF> pointer() const { return m_pointer; }

Q_SIGNALS:
    /// The pointer has moved, or what lies under it has changed.
    void pointed();

protected:
    bool showsPitch() const override { return true; }
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void invalidate();
    void setPointer(std::optional<QPointF> point);

    std::vector<Layer*> m_layers;
    QImage m_picture;
    bool m_stale = true;
    std::optional<QPointF> m_pointer;
};

} // namespace pitchlens
