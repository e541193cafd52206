#include "transcribe/measuring/note_table.h"

#include "timeline/axes.h"

#include "measuring/vibrato.h"
#include "music/tuning.h"

#include <QScopedValueRollback>

namespace pitchlens {
namespace {

enum NoteColumn { Start, Duration, Key, Cents, Hz, Velocity, Rate, Width, Confidence, Part, Label };

QList<TableColumn> columns() {
    return {
        {NoteTable::tr("Start"), true},
        {NoteTable::tr("Length"), true, NoteTable::tr("In seconds")},
        {NoteTable::tr("Note"), true},
        {NoteTable::tr("Cents"), true, NoteTable::tr("From that key, in the recording's tuning")},
        {NoteTable::tr("Hz"), true},
        {NoteTable::tr("Velocity"), true},
        {NoteTable::tr("Vibrato"), true, NoteTable::tr("Its rate; empty under two cycles")},
        {NoteTable::tr("Width"), true, NoteTable::tr("Of the vibrato. It is more exact with a pitch curve.")},
        {NoteTable::tr("Confidence"), true},
        {NoteTable::tr("Part")},
        {NoteTable::tr("Label")}};
}

TableCell numberCell(double value, int decimals) {
    return {QString::number(value, 'f', decimals), value};
}

TableCell cellOf(const Note& note, int column, const F0Track& curve, const Markup& markup) {
    const double tuning = markup.tuning.value_or(0);
    switch (column) {
    case Start:
        return {formatTime(note.onset, 3), note.onset};
    case Duration:
        return numberCell(note.duration(), 3);
    case Key:
        return {QString::fromStdString(keyName(keyOf(note, tuning))), note.pitch};
    case Cents:
        return {formatCents(centsOf(note.pitch, tuning)), centsOf(note.pitch, tuning)};
    case Hz:
        return numberCell(hzFromPitch(note.pitch), 1);
    case Velocity:
        return numberCell(note.playedVelocity(), 0);
    case Confidence:
        return note.isCorrected ? TableCell{NoteTable::tr("corrected"), 2, {}, &Theme::muted}
                                : numberCell(note.confidence, 2);
    case Part:
        return {QString::fromStdString(markup.parts[note.part].name)};
    case Label:
        return {QString::fromStdString(note.label)};
    default:
        const auto vibrato = vibratoOf(note, curve);
        if (!vibrato)
            return {};
        return column == Rate ? TableCell{NoteTable::tr("%1 Hz").arg(vibrato->rate, 0, 'f', 1), vibrato->rate}
                              : TableCell{NoteTable::tr("±%1 ¢").arg(qRound(vibrato->width)), vibrato->width};
    }
}

} // namespace

NoteTable::NoteTable(Desk& desk) : DataTable(tr("Note table")), m_desk(desk) {
    setSelectionMode(ExtendedSelection);
    connect(this, &DataTable::choiceChanged, this, &NoteTable::selectChosen);
}

void NoteTable::refresh() {
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    const Document& document = m_desk.document;
    if (m_notes != document.notes() || m_curve != document.curve()) {
        m_notes = document.notes();
        m_curve = document.curve();
        m_selection.reset();
        setContents(columns(), m_notes->size(),
                    [notes = m_notes, curve = m_curve, markup = document.project().markup()](
                        int row, int column) { return cellOf((*notes)[row], column, *curve, markup); });
    }
    if (std::exchange(m_selection, document.selection()) == document.selection())
        return;
    std::vector<int> rows;
    for (const Note& selected : *m_selection)
        for (const Note& note : std::ranges::equal_range(*m_notes, placeOf(selected), {}, placeOf))
            if (note == selected)
                rows.push_back(&note - m_notes->data());
    chooseRows(rows);
}

void NoteTable::selectChosen() {
    if (m_isRefreshing || m_notes != m_desk.document.notes())
        return;
    Notes notes;
    for (const int row : chosenRows())
        notes.push_back((*m_notes)[row]);
    if (notes.size() == 1) {
        m_desk.viewport.revealNote(notes.front().onset, notes.front().pitch);
        m_desk.viewport.seek(notes.front().onset);
        Q_EMIT m_desk.auditionWanted(notes);
    }
    m_desk.document.select(std::move(notes));
    m_selection = m_desk.document.selection();
}

} // namespace pitchlens
