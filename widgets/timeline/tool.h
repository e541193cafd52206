#pragma once

#include "timeline/mapping.h"
#include "timeline/viewport.h"

namespace pitchlens {

/// What the left mouse button does in a timeline. Points are in the mapping's coordinates.
class Tool {
public:
    static constexpr double slack = 4; ///< pixels by which a click may miss or slip

    virtual ~Tool() = default;

    virtual Qt::CursorShape shapeAt(const Mapping& mapping, QPointF point) const = 0;
    virtual void press(const Mapping& mapping, QPointF point, Qt::KeyboardModifiers keys) = 0;
    virtual void drag(const Mapping& mapping, QPointF point) = 0;
    virtual void release(const Mapping& mapping, QPointF point) = 0;

    /// Comes in place of the second press. Returns false to get that press after all.
    virtual bool doubleClick(const Mapping& /*mapping*/, QPointF /*point*/) { return false; }

    /// A key of the keyboard at the side has been clicked.
    virtual void strike(int /*key*/) {}
};

/// A click places the cursor. A drag selects a passage, or moves an end of the selection.
class PassageTool : public Tool {
public:
    explicit PassageTool(Viewport& viewport) : m_viewport(viewport) {}

    Qt::CursorShape shapeAt(const Mapping& mapping, QPointF point) const override;
    void press(const Mapping& mapping, QPointF point, Qt::KeyboardModifiers keys) override;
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
