#pragma once

#include "timeline/mapping.h"
#include "timeline/viewport.h"

namespace pitchlens {

/// What the left mouse button does in a timeline. Points are in the mapping's coordinates.
class Tool {
public:
    virtual ~Tool() = default;

    virtual Qt::CursorShape shapeAt(const Mapping& mapping, QPointF point) const = 0;
    virtual void press(const Mapping& mapping, QPointF point) = 0;
    virtual void drag(const Mapping& mapping, QPointF point) = 0;
    virtual void release(const Mapping& mapping, QPointF point) = 0;
};

/// A click places the cursor. A drag selects a passage, or moves an end of the selection.
class PassageTool : public Tool {
public:
    explicit PassageTool(Viewport& viewport) : m_viewport(viewport) {}

    Qt::CursorShape shapeAt(const Mapping& mapping, QPointF point) const override;
    void press(const Mapping& mapping, QPointF point) override;
    void drag(const Mapping& mapping, QPointF point) override;
    void release(const Mapping& mapping, QPointF point) override;

private:
    /// If the point is on one end of the selection, the time of the other.
    std::optional<double> oppositeEnd(const Mapping& mapping, QPointF point) const;

    Viewport& m_viewport;
    double m_pressedX = 0;
    double m_anchor = 0; ///< seconds
    bool m_dragging = false;
};

} // namespace pitchlens
