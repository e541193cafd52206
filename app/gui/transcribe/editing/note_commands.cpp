#include "transcribe/editing/note_commands.h"

#include "music/tuning.h"
#include "project/edits.h"

#include <QMenu>

namespace pitchlens {
namespace {

constexpr double usualDuration = 0.4; // seconds, of a new note
constexpr int velocityStep = 8;

/// Seconds from a moment to the next place on the grid in that direction, or else a small step.
double nudge(const Desk& desk, double moment, int direction) {
    constexpr double pixelsInView = 300;
    const Beats& beats = desk.document.marks().beats;
    if (desk.snapDivisions == 0 || !beats.hasTempo())
        return direction * std::clamp(desk.viewport.time().length() / pixelsInView, 0.005, 0.05);
    const double place = std::round(beats.beatAt(moment) * desk.snapDivisions + 0.51 * direction);
    return beats.secondsAt(place / desk.snapDivisions) - moment;
}

void paste(Desk& desk, Notes notes) {
    const double shift = desk.snapped(desk.viewport.cursor()) - notes.front().onset;
    for (Note& note : notes)
        note.part = std::min<int>(note.part, desk.document.marks().parts.size() - 1);
    desk.document.edit(QObject::tr("Paste"),
                       {{}, moved(std::move(notes), shift, 0, desk.viewport.duration())});
}

void addMoveCommands(Desk& desk, QMenu* menu) {
    const auto addTransposition = [&](const QString& text, const char* keys, int semitones) {
        desk.addCommand(menu, text, keys, desk.withNotes(), [&desk, semitones] {
            replaceSelection(desk, QObject::tr("Transpose"),
                             moved(*desk.document.selection(), 0, semitones, desk.viewport.duration()));
            Q_EMIT desk.auditionWanted(*desk.document.selection());
        });
    };
    addTransposition(QObject::tr("A Semitone &Up"), "Alt+Up", 1);
    addTransposition(QObject::tr("A Semitone &Down"), "Alt+Down", -1);
    addTransposition(QObject::tr("An &Octave Up"), "Alt+Shift+Up", 12);
    addTransposition(QObject::tr("An Octa&ve Down"), "Alt+Shift+Down", -12);
    menu->addSeparator();

    const auto addNudges = [&](const QString& earlier, const QString& later, const QString& keys, bool start,
                               bool end) {
        for (const int direction : {-1, 1})
            desk.addCommand(
                menu, direction < 0 ? earlier : later, keys + (direction < 0 ? "+Left" : "+Right"),
                desk.withNotes(), [=, &desk] {
                    const Notes& notes = *desk.document.selection();
                    const double by =
                        nudge(desk, start ? notes.front().onset : notes.front().offset, direction);
                    const double duration = desk.viewport.duration();
                    if (start && end)
                        replaceSelection(desk, QObject::tr("Move"), moved(notes, by, 0, duration));
                    else
                        replaceSelection(desk, QObject::tr("Resize"),
                                         resized(notes, start ? by : 0, end ? by : 0, duration));
                });
    };
    addNudges(QObject::tr("&Earlier"), QObject::tr("&Later"), "Alt", true, true);
    addNudges(QObject::tr("Start Earlier"), QObject::tr("Start Later"), "Ctrl+Shift", true, false);
    addNudges(QObject::tr("End Earlier"), QObject::tr("End Later"), "Alt+Shift", false, true);
}

} // namespace

void addEditCommands(Desk& desk, QMenu* menu) {
    Document& document = desk.document;
    QUndoStack& history = document.history();
    const auto andShow = [&desk](void (QUndoStack::*step)()) {
        return [&desk, step] {
            const Document::SharedNotes before = desk.document.selection();
            (desk.document.history().*step)();
            if (const Notes& notes = *desk.document.selection(); !notes.empty() && notes != *before)
                desk.viewport.revealNote(notes.front().onset, notes.front().pitch);
        };
    };
    QAction* undo = desk.addCommand(
        menu, QObject::tr("&Undo"), "Ctrl+Z", [&history] { return history.canUndo(); },
        andShow(&QUndoStack::undo));
    QAction* redo = desk.addCommand(
        menu, QObject::tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", [&history] { return history.canRedo(); },
        andShow(&QUndoStack::redo));
    QObject::connect(&history, &QUndoStack::indexChanged, undo, [=, &desk, &history] {
        undo->setText(QObject::tr("&Undo %1").arg(history.undoText()).trimmed());
        redo->setText(QObject::tr("&Redo %1").arg(history.redoText()).trimmed());
        desk.enableCommands();
    });
    menu->addSeparator();

    const auto clipboard = std::make_shared<Notes>();
    desk.addCommand(menu, QObject::tr("Cu&t"), "Ctrl+X", desk.withNotes(), [&desk, clipboard] {
        *clipboard = *desk.document.selection();
        replaceSelection(desk, QObject::tr("Cut"), {});
    });
    desk.addCommand(menu, QObject::tr("&Copy"), "Ctrl+C", desk.withNotes(), [&desk, clipboard] {
        *clipboard = *desk.document.selection();
        desk.enableCommands();
    });
    desk.addCommand(
        menu, QObject::tr("&Paste at the Cursor"), "Ctrl+V", [clipboard] { return !clipboard->empty(); },
        [&desk, clipboard] { paste(desk, *clipboard); });
    desk.addCommand(menu, QObject::tr("&Delete"), "Del; Backspace", desk.withNotes(),
                    [&desk] { replaceSelection(desk, QObject::tr("Delete"), {}); });
}

void addNoteCommands(Desk& desk, QMenu* menu) {
    Document& document = desk.document;
    desk.addCommand(menu, QObject::tr("&Add at the Cursor"), "A", {}, [&desk, &document] {
        const Notes& selected = *document.selection();
        const double pitch = selected.empty() ? desk.viewport.pitch().at(0.5) : selected.back().pitch;
        addNoteAt(desk, desk.viewport.cursor(), keyOf({.pitch = pitch}, document.tuning()));
    });
    desk.addCommand(menu, QObject::tr("&Keep"), "K", desk.withNotes(),
                    [&document] {
                        document.edit(QObject::tr("Keep"), {*document.selection(), *document.selection()});
                    })
        ->setToolTip(
            QObject::tr("Accept a candidate, or confirm a note, so that no threshold can take it away"));
    desk.addCommand(menu, QObject::tr("&Split at the Cursor"), "S", desk.withNotes(), [&desk, &document] {
        const Notes& notes = *document.selection();
        const double cursor = desk.snapped(desk.viewport.cursor());
        Notes pieces = splitAt(notes, cursor);
        if (pieces.size() == notes.size())
            Q_EMIT desk.said(QObject::tr("Put the cursor inside the note to split it"));
        replaceSelection(desk, QObject::tr("Split"), std::move(pieces));
    });
    desk.addCommand(
        menu, QObject::tr("&Merge"), "J", [&document] { return document.selection()->size() > 1; },
        [&desk, &document] {
            replaceSelection(desk, QObject::tr("Merge"), merged(*document.selection(), document.tuning()));
        });
    addMoveCommands(desk, desk.addMenu(menu, QObject::tr("Mo&ve")));
    for (const int step : {velocityStep, -velocityStep})
        desk.addCommand(menu, step > 0 ? QObject::tr("Lou&der") : QObject::tr("So&fter"),
                        step > 0 ? "V" : "Shift+V", desk.withNotes(), [&desk, step] {
                            changeEach(desk, QObject::tr("Velocity"), [step](Note& note) {
                                note.velocity = std::clamp(note.playedVelocity() + step, 1, 127);
                            });
                        });
    desk.addCommand(
        menu, QObject::tr("To the Next &Part"), "G",
        [&document] { return !document.selection()->empty() && document.marks().parts.size() > 1; },
        [&desk, &document] {
            const int part = (document.selection()->front().part + 1) % std::ssize(document.marks().parts);
            changeEach(desk, QObject::tr("Part"), [part](Note& note) { note.part = part; });
        });
}

void changeEach(Desk& desk, const QString& name, const std::function<void(Note&)>& change) {
    Notes notes = *desk.document.selection();
    std::ranges::for_each(notes, change);
    replaceSelection(desk, name, std::move(notes));
}

void replaceSelection(Desk& desk, const QString& name, Notes others) {
    if (others != *desk.document.selection())
        desk.document.edit(name, {*desk.document.selection(), std::move(others)});
}

void addNoteAt(Desk& desk, double onset, int key) {
    const Notes& selected = *desk.document.selection();
    const Note like = selected.empty() ? Note{.offset = usualDuration} : selected.back();
    onset = std::max(0.0, std::min(desk.snapped(onset), desk.viewport.duration() - shortestEditedNote));
    double offset = desk.snapped(onset + like.duration());
    if (offset < onset + shortestEditedNote)
        offset = onset + nudge(desk, onset, 1);
    offset = std::max(onset + shortestEditedNote, std::min(offset, desk.viewport.duration()));
    desk.document.edit(QObject::tr("Add"), {{},
                                            {{.onset = onset,
                                              .offset = offset,
                                              .pitch = key + desk.document.tuning(),
                                              .velocity = like.playedVelocity(),
                                              .part = like.part}}});
    Q_EMIT desk.auditionWanted(*desk.document.selection());
}

} // namespace pitchlens
