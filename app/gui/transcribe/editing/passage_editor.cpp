#include "transcribe/editing/passage_editor.h"

#include "forms.h"
#include "transcribe/editing/select_commands.h"
#include "transcribe/threshold_sliders.h"

#include "audio/audio_writer.h"
#include "inference/transcription.h"
#include "project/edits.h"
#include "support/error.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QTemporaryDir>

namespace pitchlens {
namespace {

/// The model hears only the passage and its surroundings, so a quiet one is brought to its own level.
Notes transcribePassage(const Project& project, Range passage, const NoteModel& model,
                        const std::optional<Thresholds>& thresholds, const Job& job) {
    const Range heard{std::max(0.0, passage.from - 2), std::min(project.duration, passage.to + 8)};
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw Error(folder.errorString().toStdString());
    const std::filesystem::path file = folder.filePath("passage.wav").toStdString();
    copyPassage(file, project.audio, project.channel, heard);
    Notes notes = moved(transcribe(file, model, {}, thresholds, job).notes, heard.from, 0, HUGE_VAL);
    std::erase_if(notes, [&](const Note& note) { return !passage.contains(note.onset); });
    return notes;
}

} // namespace

PassageEditor::PassageEditor(Desk& desk, ModelSource models, TaskBar& tasks, QMenu* menu)
    : m_desk(desk), m_models(std::move(models)), m_tasks(tasks) {
    const auto atCursor = [this] { return sectionAt(m_desk.viewport.cursor()); };
    const auto withSections = [this] { return !m_desk.document.marks().sections.empty(); };
    desk.addCommand(menu, QObject::tr("Mark as a &Section…"), "Ctrl+M", desk.withPassage(), [this] {
        const auto& sections = m_desk.document.marks().sections;
        const auto same = std::ranges::find(sections, m_desk.passage(), &Section::time);
        nameSection(same == sections.end() ? Section{m_desk.passage(), {}} : *same);
    });
    desk.addCommand(menu, QObject::tr("Go to the &Next Section"), "]", withSections, [this] {
        const auto& sections = m_desk.document.marks().sections;
        const auto present = std::ranges::find(sections, m_desk.passage(), &Section::time);
        const auto next =
            present != sections.end()
                ? present + 1
                : std::ranges::lower_bound(sections, m_desk.viewport.cursor(), {},
                                           [](const Section& section) { return section.time.from; });
        const Range time = (next == sections.end() ? sections.front() : *next).time;
        m_desk.viewport.select(time);
        m_desk.viewport.seek(time.from);
        m_desk.viewport.reveal(time.from);
    });
    desk.addCommand(menu, QObject::tr("Re&move the Section at the Cursor"), "Ctrl+Shift+M", withSections,
                    [this, atCursor] {
                        m_desk.document.mark(QObject::tr("Remove a Section"),
                                             [&](Marks& marks) { std::erase(marks.sections, atCursor()); });
                    });
    menu->addSeparator();
    desk.addCommand(menu, QObject::tr("Mark as &Checked"), "Ctrl+K", desk.withPassage(),
                    [this] { setChecked(true); });
    desk.addCommand(menu, QObject::tr("Mark as N&ot Checked"), "Ctrl+Shift+K", desk.withPassage(),
                    [this] { setChecked(false); });
    desk.addCommand(menu, QObject::tr("&Transcribe Again…"), "Ctrl+T", desk.withPassage(),
                    [this] { retake(); });
    addCurveCommands(desk.addMenu(menu, QObject::tr("&Pitch Curve")));
}

void PassageEditor::addCurveCommands(QMenu* menu) {
    const auto add = [&](const QString& text, const char* keys, CurveRepair repair) {
        m_desk.addCommand(
            menu, text, keys,
            [this] { return m_desk.viewport.selection() && !m_desk.document.curve()->empty(); },
            [this, repair] {
                const auto patch = std::make_shared<const F0Track>(
                    repaired(*m_desk.document.curve(), m_desk.passage(), repair));
                if (!patch->empty())
                    m_desk.document.mark(QObject::tr("Correct the Curve"),
                                         [&](Marks& marks) { marks.curvePatches.push_back(patch); });
            });
    };
    add(QObject::tr("&Mend Octave Jumps"), "Ctrl+J", CurveRepair::MendOctaves);
    add(QObject::tr("An Octave &Up"), "Ctrl+PgUp", CurveRepair::OctaveUp);
    add(QObject::tr("An Octave &Down"), "Ctrl+PgDown", CurveRepair::OctaveDown);
    add(QObject::tr("&Erase"), "Ctrl+Del", CurveRepair::Erase);
}

std::optional<Section> PassageEditor::sectionAt(double seconds) const {
    std::optional<Section> found;
    for (const Section& section : m_desk.document.marks().sections)
        if (section.time.contains(seconds) && (!found || section.time.length() <= found->time.length()))
            found = section;
    return found;
}

void PassageEditor::nameSection(const Section& section) {
    FormDialog dialog(m_desk.workspace, QObject::tr("Name the Section"),
                      QObject::tr("It becomes a marker in MIDI, and a segment in JAMS."),
                      QObject::tr("Mark"));
    auto* name = new QLineEdit(QString::fromStdString(section.name));
    dialog.addField(QObject::tr("Name"), name);
    name->setFocus();
    name->selectAll();
    if (!dialog.ask())
        return;
    m_desk.document.mark(QObject::tr("Section"), [&](Marks& marks) {
        std::erase(marks.sections, section);
        marks.sections.push_back({section.time, name->text().trimmed().toStdString()});
        std::ranges::stable_sort(marks.sections, {}, [](const Section& other) { return other.time.from; });
    });
}

void PassageEditor::setChecked(bool checked) {
    const Range passage = m_desk.passage();
    Notes notes = checked ? notesStartingIn(m_desk.document, passage) : Notes();
    std::erase_if(notes, [](const Note& note) { return note.isCorrected; });
    m_desk.document.mark(checked ? QObject::tr("Mark as Checked") : QObject::tr("Mark as Not Checked"),
                         [&](Marks& marks) { marks.setChecked(passage, checked); }, {notes, notes});
}

void PassageEditor::retake() {
    const Project project = m_desk.snapshot();
    const Range passage = m_desk.passage();
    FormDialog dialog(
        m_desk.workspace, QObject::tr("Transcribe the Passage Again"),
        QObject::tr(
            "Its notes are found anew, and then no longer follow the inspector. Your corrections stay."),
        QObject::tr("Transcribe"));
    const QString present = QString::fromStdString(project.analysis.model);
    QComboBox* models = comboBox({});
    for (const std::string& name : m_models.names())
        models->addItem(QString::fromStdString(name));
    if (!present.isEmpty() && models->findText(present) < 0)
        models->addItem(present);
    models->setCurrentText(present);
    auto* sliders = new ThresholdSliders;
    sliders->setThresholds(project.analysis.thresholds.value_or(Thresholds()));
    const auto offerSliders = [&] {
        sliders->setEnabled(project.analysis.thresholds && models->currentText() == present);
    };
    QObject::connect(models, &QComboBox::currentIndexChanged, sliders,
                     offerSliders); // another model brings its own
    offerSliders();
    dialog.addField(QObject::tr("Model"), models);
    dialog.addField({}, sliders);
    if (!dialog.ask())
        return;
    m_tasks.start(
        QObject::tr("Transcribing the passage"),
        [project, passage, load = m_models.load, name = models->currentText().toStdString(),
         thresholds =
             sliders->isEnabled() ? std::optional(sliders->thresholds()) : std::nullopt](const Job& job) {
            return std::make_shared<const Notes>(
                transcribePassage(project, passage, *load(name), thresholds, job));
        },
        [this, passage](const std::shared_ptr<const Notes>& notes) {
            m_desk.document.mark(QObject::tr("Transcribe Again"),
                                 [&](Marks& marks) { marks.retakes.push_back({passage, notes}); });
            Q_EMIT m_desk.said(QObject::tr("The passage now has %1")
                                   .arg(countOfNotes(notesStartingIn(m_desk.document, passage).size())));
        });
}

Qt::CursorShape PassageEditor::shapeAt(const Mapping& mapping, QPointF point) const {
    return sectionAt(mapping.timeAt(point.x())) ? Qt::PointingHandCursor : Qt::ArrowCursor;
}

void PassageEditor::release(const Mapping& mapping, QPointF point) {
    if (const auto section = sectionAt(mapping.timeAt(point.x()))) {
        m_desk.viewport.select(section->time);
        m_desk.viewport.seek(section->time.from);
    }
}

bool PassageEditor::doubleClick(const Mapping& mapping, QPointF point) {
    if (const auto section = sectionAt(mapping.timeAt(point.x())))
        nameSection(*section);
    return true;
}

} // namespace pitchlens
