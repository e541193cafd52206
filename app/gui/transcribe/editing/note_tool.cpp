#include "transcribe/editing/note_tool.h"

#include "transcribe/editing/note_commands.h"

#include "project/edits.h"

namespace pitchlens {

Qt::CursorShape NoteTool::shapeAt(const Mapping& mapping, QPointF point) const {
    if (!m_isEditing)
        return m_passages.shapeAt(mapping, point);
    const Grip grip = gripOn(noteAt(mapping, point), mapping, point);
    if (grip == Grip::Nothing)
        return m_layers.candidates.noteAt(mapping, point) ? Qt::PointingHandCursor : Qt::ArrowCursor;
    return grip == Grip::Body ? Qt::OpenHandCursor : Qt::SizeHorCursor;
}

void NoteTool::press(const Mapping& mapping, QPointF point, Qt::KeyboardModifiers keys) {
    const Note* note = noteAt(mapping, point);
    m_pressed = point;
    m_origin = {mapping.timeAt(point.x()), mapping.pitchAt(point.y())};
    m_extends = keys.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    m_isDragging = false;
    m_grip = gripOn(note, mapping, point);
    m_held = note ? *note : Note();
    m_semitones = 0;
    m_passages.press(mapping, point, keys);
}

void NoteTool::drag(const Mapping& mapping, QPointF point) {
    const bool starts = !m_isDragging && (point - m_pressed).manhattanLength() > slack;
    m_isDragging = m_isDragging || starts;
    if (!m_isEditing)
        return m_passages.drag(mapping, point);
    if (!m_isDragging)
        return;
    if (m_grip == Grip::Nothing)
        return m_layers.selection.setBand(bandTo(mapping, point));
    if (starts && std::ranges::count(*m_desk.document.selection(), m_held) == 0)
        select({m_held});
    const int semitones = m_grip == Grip::Body ? qRound(mapping.pitchAt(point.y()) - m_origin.y()) : 0;
    if (std::exchange(m_semitones, semitones) != semitones)
        Q_EMIT m_desk.auditionWanted(moved({m_held}, 0, semitones, m_desk.viewport.duration()));
    m_layers.selection.setNotes(std::make_shared<Notes>(dragged(mapping, point)));
}

void NoteTool::release(const Mapping& mapping, QPointF point) {
    if (!m_isDragging)
        return click(mapping, point);
    if (!m_isEditing)
        return m_passages.release(mapping, point);
    if (m_grip != Grip::Nothing) {
        m_layers.selection.setNotes(m_desk.document.selection());
        return replaceSelection(m_desk, m_grip == Grip::Body ? QObject::tr("Move") : QObject::tr("Resize"),
                                dragged(mapping, point));
    }
    const auto [time, pitch] = bandTo(mapping, point);
    Notes caught;
    for (const Note* note : m_layers.notes.notesIn({.time = time, .pitch = pitch, .tuning = mapping.tuning}))
        caught.push_back(*note);
    m_layers.selection.setBand({});
    select(caught);
}

bool NoteTool::doubleClick(const Mapping& mapping, QPointF point) {
    if (!m_isEditing || noteAt(mapping, point))
        return false;
    addNoteAt(m_desk, mapping.timeAt(point.x()), mapping.keyAt(mapping.pitchAt(point.y())));
    return true;
}

void NoteTool::strike(int key) {
    Q_EMIT m_desk.auditionWanted({{.offset = 0.6, .pitch = key + m_desk.document.tuning()}});
}

const Note* NoteTool::noteAt(const Mapping& mapping, QPointF point) const {
    return m_layers.notes.noteAt(mapping, point);
}

NoteTool::Grip NoteTool::gripOn(const Note* note, const Mapping& mapping, QPointF point) {
    if (!note)
        return Grip::Nothing;
    const Range box{mapping.xOf(note->onset), mapping.xOf(note->offset)};
    const double edge = std::min(slack + 1, box.length() / 4);
    return point.x() > box.to - edge ? Grip::End : point.x() < box.from + edge ? Grip::Start : Grip::Body;
}

/// A drag that stays near its column only transposes, so that the hand does not shift the time.
Notes NoteTool::dragged(const Mapping& mapping, QPointF point) const {
    const Notes& notes = *m_desk.document.selection();
    const double held = m_grip == Grip::End ? m_held.offset : m_held.onset;
    const bool keepsTime = m_grip == Grip::Body && std::abs(point.x() - m_pressed.x()) <= slack;
    const double by = keepsTime ? 0 : m_desk.snapped(held + mapping.timeAt(point.x()) - m_origin.x()) - held;
    const double duration = m_desk.viewport.duration();
    return m_grip == Grip::Body
               ? moved(notes, by, m_semitones, duration)
               : resized(notes, m_grip == Grip::Start ? by : 0, m_grip == Grip::End ? by : 0, duration);
}

SelectionLayer::Band NoteTool::bandTo(const Mapping& mapping, QPointF point) const {
    return {Range::between(m_origin.x(), mapping.timeAt(point.x())),
            Range::between(m_origin.y(), mapping.pitchAt(point.y()))};
}

void NoteTool::click(const Mapping& mapping, QPointF point) {
    Document& document = m_desk.document;
    Notes selected = *document.selection();
    if (!m_extends)
        m_passages.release(mapping, point);
    if (m_grip != Grip::Nothing && m_extends && std::erase(selected, m_held) > 0)
        return document.select(std::move(selected));
    if (m_grip != Grip::Nothing) {
        select({m_held});
        Q_EMIT m_desk.auditionWanted({m_held});
    } else if (const Note* candidate = m_layers.candidates.noteAt(mapping, point)) {
        document.edit(QObject::tr("Keep"), {{*candidate}, {*candidate}});
        Q_EMIT m_desk.auditionWanted(*document.selection());
    } else {
        select({});
    }
}

void NoteTool::select(const Notes& notes) {
    Notes all = notes;
    if (m_extends)
        for (const Note& note : *m_desk.document.selection())
            if (!std::ranges::binary_search(notes, placeOf(note), {}, placeOf))
                all.push_back(note);
    m_desk.document.select(std::move(all));
}

} // namespace pitchlens
