#pragma once

#include "timeline/layers.h"
#include "timeline/tool.h"
#include "transcribe/desk.h"

namespace pitchlens {

/// The mouse in the panes. A click on a note selects and plays it. Dragging selects a passage or, while
/// editing, moves notes, moves their ends, or draws a rubber band.
class NoteTool : public Tool {
public:
    NoteTool(Desk& desk, Layers& layers) : m_desk(desk), m_layers(layers), m_passages(desk.viewport) {}

    void setEditing(bool editing) { m_isEditing = editing; }

    Qt::CursorShape shapeAt(const Mapping& mapping, QPointF point) const override;
    void press(const Mapping& mapping, QPointF point, Qt::KeyboardModifiers keys) override;
    void drag(const Mapping& mapping, QPointF point) override;
    void release(const Mapping& mapping, QPointF point) override;
    bool doubleClick(const Mapping& mapping, QPointF point) override;
    void strike(int key) override;

private:
    enum class Grip { Nothing, Start, Body, End };

    const Note* noteAt(const Mapping& mapping, QPointF point) const;
    static Grip gripOn(const Note* note, const Mapping& mapping, QPointF point);
    Notes dragged(const Mapping& mapping, QPointF point) const;
    SelectionLayer::Band bandTo(const Mapping& mapping, QPointF point) const;
    void click(const Mapping& mapping, QPointF point);
    void select(const Notes& notes);

    Desk& m_desk;
    Layers& m_layers;
    PassageTool m_passages;
    bool m_isEditing = false;

    // Of the gesture under way.
    QPointF m_pressed;
    QPointF m_origin; ///< seconds and pitch
    bool m_extends = false;
    bool m_isDragging = false;
    Grip m_grip = Grip::Nothing;
    Note m_held;
    int m_semitones = 0;
};

} // namespace pitchlens
