#include "timeline/tool.h"

namespace pitchlens {

Qt::CursorShape PassageTool::shapeAt(const Mapping& mapping, QPointF point) const {
    return oppositeEnd(mapping, point) ? Qt::SizeHorCursor : Qt::CrossCursor;
}

void PassageTool::press(const Mapping& mapping, QPointF point, Qt::KeyboardModifiers /*keys*/) {
    m_pressedX = point.x();
    m_anchor = oppositeEnd(mapping, point).value_or(mapping.timeAt(point.x()));
    m_dragging = false;
}

void PassageTool::drag(const Mapping& mapping, QPointF point) {
    m_dragging = m_dragging || std::abs(point.x() - m_pressedX) > slack;
    if (m_dragging)
        m_viewport.select(Range::between(m_anchor, mapping.timeAt(point.x())));
}

void PassageTool::release(const Mapping& mapping, QPointF point) {
    const auto selection = m_viewport.selection();
    const double time = m_dragging && selection ? selection->from : mapping.timeAt(point.x());
    if (selection && !selection->contains(time))
        m_viewport.select({});
    m_viewport.seek(time);
}

std::optional<double> PassageTool::oppositeEnd(const Mapping& mapping, QPointF point) const {
    const auto selection = m_viewport.selection();
    if (selection && std::abs(point.x() - mapping.xOf(selection->from)) <= slack)
        return selection->to;
    if (selection && std::abs(point.x() - mapping.xOf(selection->to)) <= slack)
        return selection->from;
    return {};
}

} // namespace pitchlens
