#include "transcribe/editing/beat_editor.h"

#include "measuring/beat_tracking.h"
#include "project/exports.h"

#include <QMenu>

namespace pitchlens {

BeatEditor::BeatEditor(Desk& desk, Layers& layers, TaskBar& tasks, QMenu* menu, std::function<double()> heard)
    : m_desk(desk),
      m_layers(layers),
      m_tasks(tasks),
      m_estimate(desk.addCommand(menu, QObject::tr("&Estimate"), "Ctrl+B", {}, [this] { estimate({}); })) {
    const auto withBeats = [this] { return !beats().times.empty(); };
    for (const double factor : {2.0, 0.5})
        desk.addCommand(
            menu,
            factor > 1 ? QObject::tr("Estimate at &Twice the Tempo")
                       : QObject::tr("Estimate at &Half the Tempo"),
            {},
            [this, factor] {
                return beats().hasTempo() && ExportOptions::tempos.contains(factor * beats().usualTempo());
            },
            [this, factor] { estimate(factor * beats().usualTempo()); });
    menu->addSeparator();
    desk.addCommand(menu, QObject::tr("T&ap a Beat"), "T", {},
                    [this, heard = std::move(heard)] { tap(heard()); })
        ->setAutoRepeat(false);
    desk.addCommand(menu, QObject::tr("&Bar Starts at the Nearest Beat"), "B", withBeats, [this] {
        m_desk.document.mark(QObject::tr("Bar Line"), [&](Marks& marks) {
            marks.beats.downbeat = marks.beats.nearest(m_desk.viewport.cursor());
        });
    });
    desk.addCommand(menu, QObject::tr("&Move the Nearest Beat to the Cursor"), "Shift+B", withBeats, [this] {
        const double cursor = m_desk.viewport.cursor();
        m_desk.document.mark(QObject::tr("Move a Beat"), [&](Marks& marks) {
            moveBeat(marks.beats, marks.beats.nearest(cursor), cursor);
        });
    });
    desk.addCommand(menu, QObject::tr("&Remove the Nearest, or the Passage's"), "Shift+T", withBeats, [this] {
        const double nearest = beats().times[beats().nearest(m_desk.viewport.cursor())];
        change(QObject::tr("Remove Beats"), m_desk.viewport.selection().value_or(Range{nearest, nearest}),
               {});
    });
    desk.addCommand(menu, QObject::tr("Remove A&ll"), {}, withBeats,
                    [this] { change(QObject::tr("Remove Beats"), {0, HUGE_VAL}, {}); });
    QObject::connect(&desk.viewport, &Viewport::sought, menu, [this] { m_lastTap.reset(); });
}

void BeatEditor::change(const QString& name, Range passage, const std::vector<double>& times) {
    m_desk.document.mark(name, [&](Marks& marks) { marks.beats.replace(passage.from, passage.to, times); });
}

void BeatEditor::estimate(std::optional<double> tempo) {
    const Project project = m_desk.snapshot();
    const Range passage = m_desk.passage();
    m_tasks.start(
        QObject::tr("Finding the beats"),
        [audio = project.audio, channel = project.channel, passage, tempo](const Job& job) {
            return estimateBeats(audio, channel, passage, tempo, job);
        },
        [this, passage](const std::vector<double>& times) {
            if (times.size() < 2)
                return m_desk.tell(QObject::tr("No beats were found. Press T during playback to tap them."));
            change(QObject::tr("Estimate Beats"), passage, times);
        });
}

/// Taps in a row take the place of the beats between them, and each of the one that it was meant for.
void BeatEditor::tap(double moment) {
    constexpr double longestPause = 3; // seconds
    const std::optional<double> last = std::exchange(m_lastTap, moment);
    const bool follows = last && Range{Beats::closest, longestPause}.contains(moment - *last);
    const double reach = follows ? 0.4 * (moment - *last) : Beats::closest;
    change(QObject::tr("Tap"), {follows ? *last + 1e-6 : moment - reach, moment + reach}, {moment});
}

void BeatEditor::moveBeat(Beats& beats, int beat, double moment) const {
    std::vector<double>& times = beats.times;
    const double earliest = beat > 0 ? times[beat - 1] + Beats::closest : 0;
    const double latest =
        beat + 1 < std::ssize(times) ? times[beat + 1] - Beats::closest : m_desk.viewport.duration();
    if (earliest <= latest)
        times[beat] = std::clamp(moment, earliest, latest);
}

std::optional<int> BeatEditor::beatAt(const Mapping& mapping, QPointF point) const {
    if (beats().times.empty())
        return {};
    const int beat = beats().nearest(mapping.timeAt(point.x()));
    return std::abs(mapping.xOf(beats().times[beat]) - point.x()) <= slack + 1 ? std::optional(beat)
                                                                               : std::nullopt;
}

Qt::CursorShape BeatEditor::shapeAt(const Mapping& mapping, QPointF point) const {
    return beatAt(mapping, point) ? Qt::SizeHorCursor : Qt::ArrowCursor;
}

void BeatEditor::press(const Mapping& mapping, QPointF point, Qt::KeyboardModifiers /*keys*/) {
    m_held = beatAt(mapping, point);
    m_pressedX = point.x();
    m_isDragging = false;
}

void BeatEditor::drag(const Mapping& mapping, QPointF point) {
    m_isDragging = m_held && *m_held < std::ssize(beats().times) &&
                   (m_isDragging || std::abs(point.x() - m_pressedX) > 1);
    if (!m_isDragging)
        return;
    Marks marks = m_desk.document.marks();
    moveBeat(marks.beats, m_held.value_or(0), mapping.timeAt(point.x()));
    m_layers.setMarks(marks);
}

void BeatEditor::release(const Mapping& mapping, QPointF point) {
    m_layers.setMarks(m_desk.document.marks());
    const double moment = mapping.timeAt(point.x());
    if (!m_held || *m_held >= std::ssize(beats().times))
        m_desk.viewport.seek(moment);
    else if (m_isDragging)
        m_desk.document.mark(QObject::tr("Move a Beat"),
                             [&, beat = *m_held](Marks& marks) { moveBeat(marks.beats, beat, moment); });
    else
        m_desk.viewport.seek(beats().times[*m_held]);
}

bool BeatEditor::doubleClick(const Mapping& mapping, QPointF point) {
    if (const auto beat = beatAt(mapping, point))
        change(QObject::tr("Remove a Beat"), {beats().times[*beat], beats().times[*beat]}, {});
    else if (const double moment = mapping.timeAt(point.x()); moment <= m_desk.viewport.duration())
        change(QObject::tr("Add a Beat"), {moment, moment}, {moment});
    return true;
}

} // namespace pitchlens
