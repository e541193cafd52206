#include "transcribe/exporting/export_dialogs.h"

#include "timeline/axes.h"
#include "transcribe/editing/grid_fields.h"

#include "support/error.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QLineEdit>

namespace pitchlens {
namespace {

enum Grid { NoGrid, Steady, Marked };

/// The passages that can be exported, under the field's name.
class ScopeBox : public QComboBox {
public:
    void offer(const QString& text, std::optional<Range> passage) {
        addItem(
            passage
                ? QString("%1, %2 – %3").arg(text, formatTime(passage->from, 1), formatTime(passage->to, 1))
                : text);
        m_passages.push_back(passage);
    }

    std::optional<Range> passage() const { return m_passages[currentIndex()]; }

private:
    std::vector<std::optional<Range>> m_passages;
};

ScopeBox* addScopes(FormDialog& dialog, const Viewport& viewport) {
    auto* box = new ScopeBox;
    box->offer(QObject::tr("The whole recording"), {});
    if (viewport.selection())
        box->offer(QObject::tr("The selected passage"), viewport.selection());
    dialog.addField(QObject::tr("What"), box);
    return box;
}

QDoubleSpinBox* addNumber(FormDialog& dialog, const QString& name, Range range, int decimals,
                          const QString& unit, double value) {
    QDoubleSpinBox* box = numberBox(name, range, decimals, unit);
    box->setKeyboardTracking(true);
    box->setValue(value);
    dialog.addField(name, box);
    return box;
}

QComboBox* addBending(FormDialog& dialog, Bending bending) {
    QComboBox* box = comboBox({});
    box->addItems({QObject::tr("None: only keys"), QObject::tr("For notes that sound alone"),
                   QObject::tr("For all notes, by MPE")});
    box->setCurrentIndex(static_cast<int>(bending));
    dialog.addField(QObject::tr("MIDI bends"), box);
    return box;
}

} // namespace

bool askHowToExport(const Desk& desk, const QString& title, Beats& beats, ExportOptions& options) {
    FormDialog dialog(desk.workspace, title,
                      QObject::tr("The grid only says where a DAW draws its bars: notes keep their times in "
                                  "seconds at any tempo, unless you quantise them."),
                      QObject::tr("Export…"));
    const ScopeBox* scope = addScopes(dialog, desk.viewport);
    auto* fromZero = new QCheckBox(QObject::tr("Count time from the passage's start"));
    fromZero->setChecked(options.startsAtZero);
    dialog.addField({}, fromZero);

    QComboBox* grid = comboBox({});
    grid->addItems({QObject::tr("None (MIDI then says 120 a minute)"), QObject::tr("A steady tempo")});
    if (beats.hasTempo())
        grid->addItem(QObject::tr("The beats, as a tempo map"));
    grid->setCurrentIndex(options.tempo ? Steady : beats.hasTempo() ? Marked : NoGrid);
    dialog.addField(QObject::tr("Grid"), grid);
    QDoubleSpinBox* tempo =
        addNumber(dialog, QObject::tr("Tempo"), ExportOptions::tempos, 2, QObject::tr("beats a minute"),
                  options.tempo.value_or(beats.hasTempo() ? beats.usualTempo() : 120));
    QComboBox* metre = comboBox({});
    showMetre(metre, beats.metre);
    dialog.addField(QObject::tr("Metre"), metre);
    QComboBox* divisions = divisionBox({}, QObject::tr("No")); // never remembered, as it changes the notes
    dialog.addField(QObject::tr("Quantise"), divisions);

    const QComboBox* bending = addBending(dialog, options.midi.bending);
    QDoubleSpinBox* range = addNumber(dialog, QObject::tr("Bend range"), {0, MidiOptions::widestRange}, 0,
                                      QObject::tr("semitones"), options.midi.bendRange);
    range->setSpecialValueText(QObject::tr("Automatic"));

    const auto enableFields = [&] {
        fromZero->setEnabled(scope->passage().has_value());
        tempo->setEnabled(grid->currentIndex() == Steady);
        for (QWidget* field : {metre, divisions})
            field->setEnabled(grid->currentIndex() != NoGrid);
        range->setEnabled(bending->currentIndex() > 0);
    };
    for (const QComboBox* box : std::initializer_list<const QComboBox*>{scope, grid, bending})
        QObject::connect(box, &QComboBox::currentIndexChanged, &dialog, enableFields);
    enableFields();
    if (!dialog.ask())
        return false;
    options = {scope->passage(),
               fromZero->isChecked(),
               tempo->isEnabled() ? std::optional(tempo->value()) : std::nullopt,
               divisions->isEnabled() ? divisions->currentData().toInt() : 0,
               {static_cast<Bending>(bending->currentIndex()), qRound(range->value())}};
    beats = grid->currentIndex() == NoGrid
                ? Beats()
                : Beats{beats.times, parseMetre(metre->currentText().toStdString()), beats.downbeat};
    return true;
}

bool askForPassage(const Desk& desk, const QString& title, std::optional<Range>& passage) {
    FormDialog dialog(desk.workspace, title, QObject::tr("A passage is selected."), QObject::tr("Export…"));
    const ScopeBox* scope = addScopes(dialog, desk.viewport);
    if (scope->count() > 1 && !dialog.ask())
        return false;
    passage = scope->passage();
    return true;
}

bool askForPage(const Desk& desk, std::optional<Range>& time, PageSize& size) {
    FormDialog dialog(desk.workspace, QObject::tr("Export a Figure"),
                      QObject::tr("It shows the layers and the keys that are in view, on white. Its text is "
                                  "8 points high at any size."),
                      QObject::tr("Export…"));
    ScopeBox* scope = addScopes(dialog, desk.viewport);
    scope->offer(QObject::tr("What is in view"), desk.viewport.time());
    scope->setCurrentIndex(1);
    const QDoubleSpinBox* width =
        addNumber(dialog, QObject::tr("Width"), PageSize::millimetres, 0, QObject::tr("mm"), size.width);
    const QDoubleSpinBox* height =
        addNumber(dialog, QObject::tr("Height"), PageSize::millimetres, 0, QObject::tr("mm"), size.height);
    const QDoubleSpinBox* dpi =
        addNumber(dialog, QObject::tr("Resolution"), PageSize::resolutions, 0, QObject::tr("dpi"), size.dpi);
    if (!dialog.ask())
        return false;
    time = scope->passage();
    size = {width->value(), height->value(), qRound(dpi->value())};
    return true;
}

bool askForFolders(QWidget* parent, const QString& model, FolderOrder& order) {
    FormDialog dialog(parent, QObject::tr("Transcribe a Folder"),
                      QObject::tr("Each recording in it, and in the folders below it, is transcribed by %1 "
                                  "at the present thresholds. Files that exist are left as they are.")
                          .arg(model),
                      QObject::tr("Transcribe"));
    const QLineEdit* recordings = dialog.addFolderField(QObject::tr("Recordings"), order.recordings);
    QLineEdit* output = dialog.addFolderField(QObject::tr("Save into"), order.output);
    output->setPlaceholderText(QObject::tr("Beside the recordings"));
    QComboBox* formats = comboBox({});
    for (const FileType& type : noteTypes())
        formats->addItem(type.name);
    formats->setCurrentIndex(static_cast<int>(order.format));
    dialog.addField(QObject::tr("Format"), formats);
    QComboBox* bending = addBending(dialog, order.bending);
    const auto enableBending = [=] {
        bending->setEnabled(static_cast<NoteFormat>(formats->currentIndex()) == NoteFormat::Midi);
    };
    QObject::connect(formats, &QComboBox::currentIndexChanged, bending, enableBending);
    enableBending();
    return dialog.ask([&] {
        if (!QFileInfo(recordings->text()).isDir())
            throw Error("choose the folder that holds the recordings");
        order = {recordings->text(), output->text(), static_cast<NoteFormat>(formats->currentIndex()),
                 static_cast<Bending>(bending->currentIndex())};
    });
}

QList<FileType> noteTypes() {
    QList<FileType> types;
    for (const NoteFormatNames& names : noteFormats)
        types.append({QString::fromUtf8(names.title), {QString::fromUtf8(names.ending)}});
    types[static_cast<int>(NoteFormat::Midi)].endings << ".midi";
    for (const NoteFormat format : {NoteFormat::Csv, NoteFormat::SonicVisualiser})
        types[static_cast<int>(format)].endings << ".csv";
    return types;
}

} // namespace pitchlens
