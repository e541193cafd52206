#include "transcribe/editing/edit_panel.h"

#include "timeline/axes.h"
#include "transcribe/editing/grid_fields.h"
#include "transcribe/editing/note_commands.h"

#include "music/tuning.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPushButton>

namespace pitchlens {
namespace {

constexpr std::pair<const char*, int> instruments[] = {
    {"Piano", 0},     {"Electric piano", 4}, {"Harpsichord", 6}, {"Vibraphone", 11},
    {"Organ", 19},    {"Accordion", 21},     {"Guitar", 24},     {"Electric guitar", 27},
    {"Bass", 32},     {"Violin", 40},        {"Viola", 41},      {"Cello", 42},
    {"Harp", 46},     {"Voice", 53},         {"Trumpet", 56},    {"Trombone", 57},
    {"Horn", 60},     {"Saxophone", 65},     {"Oboe", 68},       {"Bassoon", 70},
    {"Clarinet", 71}, {"Flute", 73},         {"Sitar", 104}};

} // namespace

EditPanel::EditPanel(Desk& desk, QAction* estimateBeats, QAction* fineTune)
    : m_desk(desk),
      m_column(panelColumn(this)),
      m_velocity(numberBox(tr("Velocity"), {1, 127}, 0)),
      m_label(new QLineEdit),
      m_parts(comboBox(tr("Part"))),
      m_concertPitch(numberBox(tr("A4"), concertPitches, 1, tr("Hz"))),
      m_estimateTuning(withRole(new QPushButton(tr("Use the estimate")), "link")),
      m_metre(comboBox(tr("Metre"))),
      m_snap(divisionBox(tr("Snap to"), tr("Nothing"))),
      m_checked(wrappedLabel({}, "muted")) {
    addNoteFields();
    addTuningField();
    addBeatFields(estimateBeats);
    QPushButton* tune = actionButton(fineTune, "link");
    tune->setText(tr("Fine-tune…"));
    m_column->addLayout(heading(tr("Checked"), tune));
    m_column->addWidget(m_checked);

    connect(&desk.document, &Document::selectionChanged, this, &EditPanel::showSelection);
    connect(&desk.document, &Document::marksChanged, this, &EditPanel::showMarks);
    connect(&desk.document, &Document::notesChanged, this, [this] {
        const QSignalBlocker quiet(m_concertPitch);
        m_concertPitch->setValue(concertPitchOf(m_desk.document.tuning()));
    });
    showMarks();
}

void EditPanel::focusLabel() {
    m_label->setFocus();
    m_label->selectAll();
}

void EditPanel::addNoteFields() {
    auto* describe = withRole(new QPushButton(tr("Name the part…")), "link");
    m_label->setAccessibleName(tr("Label"));
    m_label->setMaxLength(200);
    QBoxLayout* fields = panelColumn(m_noteFields);
    for (QWidget* field : std::initializer_list<QWidget*>{m_velocity, m_label, m_parts})
        fields->addLayout(labelled(field));
    m_column->addLayout(heading(tr("Notes"), describe));
    m_column->addWidget(m_selected);
    m_column->addWidget(m_noteFields);

    connect(m_velocity, &QDoubleSpinBox::valueChanged, this, [this](double value) {
        changeEach(m_desk, tr("Velocity"), [value](Note& note) { note.velocity = qRound(value); });
    });
    connect(m_label, &QLineEdit::editingFinished, this, [this] {
        const std::string label = m_label->text().trimmed().toStdString();
        const bool wasTyped = m_label->isModified();
        m_label->setModified(false);
        m_label->clearFocus();
        if (wasTyped)
            changeEach(m_desk, tr("Label"), [&](Note& note) { note.label = label; });
    });
    connect(m_parts, &QComboBox::activated, this, &EditPanel::choosePart);
    connect(describe, &QPushButton::clicked, this,
            [this] { describePart(std::max(0, m_parts->currentIndex())); });
}

void EditPanel::addTuningField() {
    m_concertPitch->setToolTip(tr("Note names, cents and MIDI keys follow it."));
    m_column->addLayout(heading(tr("Tuning"), m_estimateTuning));
    m_column->addLayout(labelled(m_concertPitch));
    const auto tune = [this](std::optional<double> tuning) {
        m_desk.document.mark(tr("Tuning"), [&](Marks& marks) { marks.tuning = tuning; });
    };
    connect(m_concertPitch, &QDoubleSpinBox::valueChanged, this,
            [tune](double hz) { tune(tuningOfConcertPitch(hz)); });
    connect(m_estimateTuning, &QPushButton::clicked, this, [tune] { tune({}); });
}

void EditPanel::addBeatFields(QAction* estimate) {
    m_column->addLayout(heading(tr("Beats"), actionButton(estimate, "link")));
    m_column->addWidget(m_tempo);
    m_column->addLayout(labelled(m_metre));
    m_column->addLayout(labelled(m_snap));
    m_snap->setToolTip(tr("Where notes land when you add, move or resize them."));
    connect(m_metre, &QComboBox::textActivated, this, [this](const QString& text) {
        m_desk.document.mark(tr("Metre"),
                             [&](Marks& marks) { marks.beats.metre = parseMetre(text.toStdString()); });
    });
    connect(m_snap, &QComboBox::activated, this,
            [this] { m_desk.snapDivisions = m_snap->currentData().toInt(); });
}

/// The item after the parts makes a new one.
void EditPanel::choosePart(int part) {
    if (part == std::ssize(m_desk.document.marks().parts))
        describePart(part);
    if (part < std::ssize(m_desk.document.marks().parts))
        changeEach(m_desk, tr("Part"), [part](Note& note) { note.part = part; });
    showSelection();
}

void EditPanel::describePart(int part) {
    std::vector<NamedPart> parts = m_desk.document.marks().parts;
    if (part == std::ssize(parts))
        parts.push_back({tr("Part %1").arg(part + 1).toStdString()});
    FormDialog dialog(this, tr("Name the Part"),
                      tr("Each part has its own colour, and its own track in MIDI."), tr("OK"));
    auto* name = new QLineEdit(QString::fromStdString(parts[part].name));
    QComboBox* programs = comboBox({});
    for (const auto& [instrument, program] : instruments)
        programs->addItem(instrument, program);
    if (programs->findData(parts[part].program) < 0)
        programs->addItem(tr("Program %1").arg(parts[part].program + 1), parts[part].program);
    programs->setCurrentIndex(programs->findData(parts[part].program));
    dialog.addField(tr("Name"), name);
    dialog.addField(tr("Played by"), programs);
    name->setFocus();
    name->selectAll();
    if (!dialog.ask())
        return;
    parts[part] = {name->text().trimmed().toStdString(), programs->currentData().toInt()};
    m_desk.document.mark(tr("Name a Part"), [&](Marks& marks) { marks.parts = parts; });
}

void EditPanel::showSelection() {
    const Notes& notes = *m_desk.document.selection();
    const Note first = notes.empty() ? Note() : notes.front();
    const auto share = [&](auto field) {
        return std::ranges::all_of(notes, [&](const Note& note) { return note.*field == first.*field; });
    };
    m_selected->setText(notes.empty()      ? tr("Click a note, or press N")
                        : notes.size() > 1 ? tr("%1 selected").arg(countOfNotes(notes.size()))
                                           : tr("%1  ·  %2 ms")
                                                 .arg(formatPitch(first.pitch, m_desk.document.tuning()))
                                                 .arg(qRound(1000 * first.duration())));
    const QSignalBlocker quiet(m_velocity);
    m_velocity->setValue(first.playedVelocity());
    if (!m_label->hasFocus()) // the model may bring new notes during typing
        m_label->setText(share(&Note::label) ? QString::fromStdString(first.label) : QString());
    m_parts->setCurrentIndex(share(&Note::part) ? first.part : -1);
    m_noteFields->setEnabled(!notes.empty());
}

void EditPanel::showMarks() {
    const Marks& marks = m_desk.document.marks();
    m_parts->clear();
    for (const NamedPart& part : marks.parts)
        m_parts->addItem(QString::fromStdString(part.name));
    if (marks.parts.size() < NamedPart::most)
        m_parts->addItem(tr("A new part…"));
    showSelection();
    m_estimateTuning->setEnabled(marks.tuning.has_value());
    m_tempo->setText(marks.beats.hasTempo() ? tr("About %1 a minute").arg(qRound(marks.beats.usualTempo()))
                                            : tr("None yet; T taps one"));
    showMetre(m_metre, marks.beats.metre);
    m_snap->setEnabled(marks.beats.hasTempo());
    double seconds = 0;
    for (const Range passage : marks.checked)
        seconds += passage.length();
    m_checked->setText(seconds > 0 ? tr("%1 of music").arg(formatTime(seconds, 0))
                                   : tr("Select a passage whose notes are right, and press Ctrl+K."));
}

} // namespace pitchlens
