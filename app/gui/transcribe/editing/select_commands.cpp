#include "transcribe/editing/select_commands.h"

#include "timeline/axes.h"

#include <QMenu>

namespace pitchlens {
namespace {

void goTo(Desk& desk, const Note* note, bool extends, const QString& otherwise) {
    if (!note) {
        Q_EMIT desk.said(otherwise);
        return;
    }
    Notes selected = extends ? *desk.document.selection() : Notes();
    selected.push_back(*note);
    desk.document.select(std::move(selected));
    desk.viewport.revealNote(note->onset, note->pitch);
    desk.viewport.seek(note->onset);
    Q_EMIT desk.auditionWanted({*note});
    Q_EMIT desk.said(QObject::tr("%1 at %2  ·  confidence %3")
                         .arg(formatPitch(note->pitch, desk.document.tuning()), formatTime(note->onset, 2))
                         .arg(note->confidence, 0, 'f', 2));
}

/// From the selection, or else from the cursor.
const Note* neighbourIn(const Notes& notes, const Desk& desk, int direction) {
    const Notes& selected = *desk.document.selection();
    const auto start = selected.empty() ? std::pair(desk.viewport.cursor(), -1.0)
                                        : placeOf(direction > 0 ? selected.back() : selected.front());
    const auto [first, last] = std::ranges::equal_range(notes, start, {}, placeOf);
    return direction > 0 ? (last == notes.end() ? nullptr : &*last)
                         : (first == notes.begin() ? nullptr : &first[-1]);
}

auto doubtOf(const Note& note) {
    return std::pair(note.confidence, placeOf(note));
}

/// The least confident of the model's notes in the passage that comes after `last` in that order.
const Note* nextDoubt(const Desk& desk, const std::optional<Note>& last) {
    const Note* next = nullptr;
    for (const Note& note : *desk.document.notes())
        if (!note.isCorrected && desk.passage().contains(note.onset) &&
            (!last || doubtOf(note) > doubtOf(*last)) && (!next || doubtOf(note) < doubtOf(*next)))
            next = &note;
    return next;
}

} // namespace

void addSelectCommands(Desk& desk, QMenu* menu) {
    Document& document = desk.document;
    desk.addCommand(menu, QObject::tr("Select &All, or the Passage's Notes"), "Ctrl+A", {},
                    [&desk, &document] { document.select(notesStartingIn(document, desk.passage())); });
    const auto addStep = [&](const QString& text, const char* keys, int direction, bool extends) {
        desk.addCommand(menu, text, keys, {}, [=, &desk, &document] {
            goTo(desk, neighbourIn(*document.notes(), desk, direction), extends,
                 direction > 0 ? QObject::tr("No later note") : QObject::tr("No earlier note"));
        });
    };
    addStep(QObject::tr("&Next Note"), "N", 1, false);
    addStep(QObject::tr("Pre&vious Note"), "P", -1, false);
    addStep(QObject::tr("Select the Next Too"), "Shift+N", 1, true);
    addStep(QObject::tr("Select the Previous Too"), "Shift+P", -1, true);

    const auto last = std::make_shared<std::optional<Note>>(); // kept while that note is being corrected
    QObject::connect(&desk.viewport, &Viewport::selectionChanged, &desk, [last] { last->reset(); });
    desk.addCommand(menu, QObject::tr("Next &Least Confident Note"), "Q", {}, [&desk, last] {
        const Note* next = nextDoubt(desk, *last);
        *last = next ? std::optional(*next) : std::nullopt;
        goTo(desk, next, false, QObject::tr("No other note is left to check"));
    });
    desk.addCommand(
        menu, QObject::tr("Next Cand&idate"), "C", [&document] { return !document.candidates()->empty(); },
        [&desk, &document] {
            goTo(desk, neighbourIn(*document.candidates(), desk, 1), false,
                 QObject::tr("No later candidate"));
        });
}

void addCursorCommands(Desk& desk, QMenu* menu) {
    constexpr double step = 0.01; // of the time in view
    Viewport& viewport = desk.viewport;
    for (const bool selects : {false, true}) {
        for (const int direction : {-1, 1}) {
            const QString text =
                selects ? (direction < 0 ? QObject::tr("Select Backwards") : QObject::tr("Select Onwards"))
                        : (direction < 0 ? QObject::tr("Step &Back") : QObject::tr("Step &On"));
            desk.addCommand(menu, text,
                            QString(selects ? "Shift+" : "Ctrl+") + (direction < 0 ? "Left" : "Right"), {},
                            [=, &viewport] {
                                const double from = viewport.cursor();
                                const Range before = viewport.selection().value_or(Range{from, from});
                                const double anchor = from == before.to     ? before.from
                                                      : from == before.from ? before.to
                                                                            : from;
                                viewport.seek(from + direction * step * viewport.time().length());
                                viewport.reveal(viewport.cursor());
                                if (selects)
                                    viewport.select(Range::between(anchor, viewport.cursor()));
                            });
        }
    }
    desk.addCommand(menu, QObject::tr("Select the Passage of the &Notes"), "R", desk.withNotes(),
                    [&desk, &viewport] {
                        const Notes& notes = *desk.document.selection();
                        viewport.select(Range{notes.front().onset,
                                              std::ranges::max_element(notes, {}, &Note::offset)->offset});
                        viewport.seek(notes.front().onset);
                    });
    desk.addCommand(menu, QObject::tr("&Clear the Selection"), "Esc", {}, [&desk, &viewport] {
        desk.document.select({});
        if (viewport.selection())
            viewport.select({});
    });
}

Notes notesStartingIn(const Document& document, Range passage) {
    const Notes& notes = *document.notes();
    return {std::ranges::lower_bound(notes, passage.from, {}, &Note::onset),
            std::ranges::upper_bound(notes, passage.to, {}, &Note::onset)};
}

} // namespace pitchlens
